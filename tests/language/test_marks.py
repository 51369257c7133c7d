import pytest

from hyrox_coach.language.marks import mark
from hyrox_coach.language.quantities import quantities_in
from hyrox_coach.language.sayings import Sayings


def marked(text, quality):
    marks = mark(text)
    return [
        w.text
        for w, has in zip(marks.words, getattr(marks, quality), strict=True)
        if has is not None and has is not False
    ]


def test_words_are_plain_and_keep_their_place_in_the_text():
    text = "I CAN’T breathe, my chset's sooo tíght"
    words = mark(text).words

    assert [word.text for word in words] == ["i", "cant", "breathe", "my", "chest", "soo", "tight"]
    assert text[words[4].start : words[4].end] == "chset's"


def test_clauses_have_their_own_figures_and_mood():
    marks = mark("Ran 5k in 25:10 but I felt flat. Should I rest 2 days?")

    assert [marks.typed(clause.words) for clause in marks.clauses] == [
        "Ran 5k in 25:10",
        "but I felt flat",
        "Should I rest 2 days",
    ]
    assert [[(q.value, q.unit) for q in marks.quantities(clause)] for clause in marks.clauses] == [
        [(5, "km"), (1510, "s")],
        [],
        [(2, "day")],
    ]
    assert [clause.is_question for clause in marks.clauses] == [False, False, True]


@pytest.mark.parametrize(
    ("text", "tenses"),
    [
        ("I fell", ["now"]),
        ("I fell 3 days ago", ["now"]),
        ("I fell 3 weeks ago", ["past"]),
        ("Twenty years ago, I fell", ["long_ago", "long_ago"]),
        ("I fell in 2019 and it still hurts", ["long_ago", "now"]),
        ("I will run tomorrow, I am tired", ["future", "now"]),
    ],
)
def test_tense(text, tenses):
    assert [clause.tense for clause in mark(text).clauses] == tenses


@pytest.mark.parametrize(
    ("text", "quality", "expected"),
    [
        ("my mother's knee hurts but mine is fine", "someone_else", "mother knee hurts but"),
        ("I ran with my wife and fell", "someone_else", ""),
        ("She fell. Knee hurts", "someone_else", "she fell"),
        ("no cough, fever or chills but tired", "denied_by", "cough fever chills"),
        ("not having any pain, just tired", "denied_by", "pain"),
        ("never had pain like this", "denied_by", ""),
        ("what if I cramp, I always do", "imagined", "i cramp"),
        ("not sure if I cramped", "imagined", ""),
    ],
)
def test_who_is_meant_and_what_is_denied_or_imagined(text, quality, expected):
    assert marked(text, quality) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,000 m", (1000, None, "m")),
        ("22,5kg", (22.5, None, "kg")),
        ("60–70 lbs", (60, 70, "lb")),
        ("1:02:03", (3723, None, "s")),
        ("two weeks", (2, None, "week")),
    ],
)
def test_quantities(text, expected):
    (found,) = quantities_in(text)
    assert (found.value, found.high, found.unit) == expected


@pytest.mark.parametrize(
    ("line", "said", "not_said"),
    [
        ("red (hot) shin/calf", "a red calf", "red, calf"),
        ("swell* THEN {leg}", "swelling in my calf", "my calf is swelling"),
        ("swell* NEAR {leg}", "my calf is swelling", "my calf is fine but swelling elsewhere"),
        ("temp THEN 38-42", "temp of 39.5", "temp of 37.9"),
        ("{leg} WITH flight", "Long flight. My calf.", "No flight. My calf."),
        ("{leg} UNLESS raises", "I did raises. My calf.", "my calf, after raises"),
        ("{leg}", "my shin", "my shin pads"),
    ],
)
def test_a_line_says_one_thing_and_not_its_neighbour(line, said, not_said):
    lists = {"leg": "shin, calf", "barriers": "but", "innocent": "shin pads"}
    sayings = Sayings({"sign": line}, lists)

    assert [mention.name for mention in sayings.mentions(mark(said))] == ["sign"]
    assert sayings.mentions(mark(not_said)) == []
