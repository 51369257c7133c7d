"""The checks on written answers, on the starter knowledge, and on streams cut anywhere."""

import pytest

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.chat.checks.reading.sentences import Sentences

from benchmarks.answer_checks import CASES, knowledge_cases, written_cases

WRITTEN = [case for path in sorted(CASES.glob("*.toml")) for case in written_cases(path)]
# The limits that docs/checks.md lists.
MISJUDGED = {
    "Gym turf is quicker than race carpet, so 175 kg there feels like the real thing.",
    "You finish with 150 wall balls.",
    "**Tuesday**\n- Sled pull: 4 × 12.5 m at 70 kg\n- Romanian deadlift: 3 × 8 at 55 kg\n"
    "- Dumbbell row: 3 × 10 at 16 kg",
    "A 100 kg deadlift would be a good benchmark for Pro.",
    "You're pulling 103 kg including the sled [1].",
    "You have 3 weeks of work and then a 2-week taper [3].",
    "That's 900 kg thrown in one station.",
}


async def test_right_answers_pass_and_wrong_ones_fail():
    wrongly = {case.answer for case in WRITTEN if bool(await case.faults()) == case.is_right}
    assert wrongly == MISJUDGED


@pytest.mark.parametrize("profile", [Profile(), Profile(division="pro", gender="male")])
async def test_the_starter_knowledge_passes_when_cited(profile):
    assert [case.answer for case in knowledge_cases(profile) if await case.faults()] == []


@pytest.mark.parametrize("chars", [1, 3])
async def test_the_size_of_deltas_changes_no_verdict(chars):
    for case in WRITTEN:
        assert await case.faults(chars) == await case.faults(), case.answer


def cut(*deltas):
    cutter, sentences = Sentences(), []
    for each in deltas:
        sentences += cutter.feed(each)
        cutter.release()
    return [*sentences, cutter.close()]


def test_a_cut_anywhere_gives_the_same_sentences():
    for text in (case.answer for case in WRITTEN):
        whole = [sentence.text for sentence in cut(text)]
        assert "".join(whole) == text
        for place in range(len(text)):
            assert [sentence.text for sentence in cut(text[:place], text[place:])] == whole


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Pro women push 125 kg.", "Pro women push "),
        ("Squat one hundred and eighty kilos.", "Squat "),
        ("Right, I've just logged your run.", "Right, "),
        ("Your profile has been updated.", "Your profile has "),
        ("Logged!", ""),
        ("See www.example.com now.", "See "),
        ("See [this](https://example.com).", "See "),
        ("| Sled push | 125 kg |", ""),
        ("1. One thing I know: energy saved, e.g. on the sled, pays.", None),
    ],
)
def test_text_streams_up_to_its_first_figure_link_or_claim(text, shown):
    (sentence,) = cut(*text)
    assert sentence.text[: sentence.shown] == (text if shown is None else shown)
