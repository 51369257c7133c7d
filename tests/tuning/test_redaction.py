from importlib.resources import files

import pytest

from hyrox_coach.tuning.dataset.contacts import without_contacts
from hyrox_coach.tuning.dataset.injuries import InjuryNotes
from hyrox_coach.tuning.dataset.names import Names, introduced_names

PHONES = """07700 900123|07700900123|+44 7700 900123|+44 (0)20 7946 0958|+447700900123|0161 496 0000
(415) 555-0132|415-555-2671|415.555.2671|415 555 2671|1-800-555-0199|+1 (415) 555-0100|4155552671
06 12 34 56 78|06.12.34.56.78|+33 6 12 34 56 78|030/12345678|0412 345 678|+49 151 2345 6789
0044 7700 900123|98765 43210|(02) 5550 1234"""
FIGURES = """4:35 4:40 4:52 5:01|01:24:30|00:04:35 00:04:12|04.35 04.40 04.52|100 120 140 160 kg
102 152 202|200-400-1000|400 800 1200 m|2026-12-25|01.02.2026|01/02/2026 100 reps|5x5 @ 102.5 kg
3x8@82.5kg|5@8.5rpe|21-15-9|50-40-30-20-10|+2.5 5 7.5 10 12.5|275 281 290 288 301 295 310 322
2026-12-25T06:30:00+01:00|doi:10.1186/s12970-017-0177-8|doi:10.1371/journal.pone.0282838
01234567-1234-4234-8234-123456789012|0.8333333333333334|0 20 40 60 80 100|1,000-1,200|25/26"""


def cases(text):
    return text.replace("\n", "|").split("|")


@pytest.mark.parametrize("phone", cases(PHONES))
def test_phone_numbers_go(phone):
    for frame in ("It is {}.", "{}", "tel:{}, thanks", "Use {}. 152 kg is next", "Me ({}) today"):
        assert without_contacts(frame.format(phone)) == frame.format("[phone]")


@pytest.mark.parametrize("figures", cases(FIGURES))
def test_figures_stay(figures):
    assert without_contacts(f"I did {figures} today.") == f"I did {figures} today."


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Mail a.b+c@mail.example.co.uk.", "Mail [email]."),
        ("zoë_9 [at] example [dot] org", "[email]"),
        ("zq at example dot com, ok", "[email], ok"),
        ("Call me on 555-0132 at 6:30", "Call me on [phone] at 6:30"),
    ],
)
def test_other_spellings_go(said, left):
    assert without_contacts(said) == left


@pytest.mark.parametrize(
    ("name", "said", "left"),
    [
        ("Zephyr O'Quill", "zephyr's PB, says O'Quill", "[name]'s PB, says [name]"),
        ("Max Power", "Max effort, max power? Go, Max!", "Max effort, [name]? Go, [name]!"),
        ("Will", "Will I race? I will. Thanks Will.", "Will I race? I will. Thanks [name]."),
        ("May", "May, you race on 3 May.", "[name], you race on 3 May."),
        ("Al", "Always wall balls, Al", "Always wall balls, [name]"),
        ("sled_dog99", "Hi sled_dog99, the sled", "Hi [name], the sled"),
        ("王小明", "你好王小明加油", "你好[name]加油"),
        ("", "Ask Sarah Quillon about Sled Push", "Ask [name] about Sled Push"),
        ("", "my name is zephyr quillon, hi Zephyr", "my name is [name], hi [name]"),
        ("", "Name\tQuillon, Zephyr\nRunning 1\t04:35", "Name\t[name], [name]\nRunning 1\t04:35"),
        ("", "Athlete: Best shoes? Thanks, Great tip", "Athlete: Best shoes? Thanks, Great tip"),
        ("", "Bexley and I saw Dr. Orrin", "[name] and I saw Dr. [name]"),
        ("", "I'm Open, raced on Sunday and I won", "I'm Open, raced on Sunday and I won"),
        ("", "I raced in London and I was slow", "I raced in London and I was slow"),
    ],
)
def test_names_go_and_words_stay(name, said, left):
    assert Names([name, *introduced_names(said)]).without_names(said) == left


@pytest.mark.parametrize(
    ("said", "by_athlete", "left"),
    [
        ("Ran 5.2 km in 24:30, my knee hurts.", True, "Ran 5.2 km in 24:30, [injury note: knee]."),
        ("I had surgery in May. Squat 80 kg?", True, "[injury note]. Squat 80 kg?"),
        ("Note: flares  up on STAIRS.", False, "Note: [injury note]."),
        ("As stairs make it flare, row 2,000 m.", False, "[injury note], row 2,000 m."),
        ("Mind your torn ACL. Row 5 km.", False, "[injury note]. Row 5 km."),
        ("You may need an MRI, so ask.", False, "You may need an MRI, so ask."),
        ("If your knee hurts, stop.", False, "If your knee hurts, stop."),
        ("Take the stairs on your left.", False, "Take the stairs on your left."),
    ],
)
def test_injury_notes_go_with_what_repeats_them(said, by_athlete, left):
    notes = InjuryNotes(["Flares up on stairs.", "left"])
    assert notes.without_notes(said, by_athlete=by_athlete) == left


def test_the_starter_knowledge_holds_no_contact():
    pages = [
        page.read_text() for page in (files("hyrox_coach.content") / "knowledge").rglob("*.md")
    ]
    lines = [line for page in pages for line in page.splitlines()]
    assert len(lines) > 1000
    assert [line for line in lines if without_contacts(line) != line] == []
