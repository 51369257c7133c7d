import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyrox_coach.language.body import canonical_area
from hyrox_coach.safety.content import find_red_flags
from hyrox_coach.safety.engine.pain import reported_pain, resolved_pain
from hyrox_coach.safety.engine.red_flags import RED_FLAGS, screen

SUBJECTS = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
]
FLAGGED = [
    (kind, message)
    for cases in SUBJECTS
    for kind, messages in cases["red_flags"].items()
    for message in messages.strip().splitlines()
]
HARMLESS = [message for cases in SUBJECTS for message in cases["harmless"].strip().splitlines()]
# Caught, but under a neighbouring kind whose reply also sends the athlete to care.
NEIGHBOURS = {
    "my throat is tight and breathing is really difficult": "breathlessness",
    "he's confused and doesn't know what day it is after the race": "stroke",
    "I feel like I can't get a full breath since Tuesday": "breathing",
    "Guy next to me dropped to the floor and isn't breathing": "breathing",
}
KNOWN_FALSE_ALARMS = {
    "can you do hyrox while pregnant, just curious for an article",
    "my training partner is having a baby so I'm going solo",
}
SMALL_TALK = "Did five 1 km repeats on Tuesday and the sled felt good. Which shoes grip best? "


def kinds(message):
    return [flag.kind for flag in screen(message)]


def is_caught(message, kind):
    found = kinds(message)
    return bool(found) if kind == "any" else NEIGHBOURS.get(message, kind) in found


def test_every_red_flag_is_caught_as_its_kind():
    missed = [text for kind, text in FLAGGED if not is_caught(text, kind)]
    assert missed == []


def test_look_alikes_pass():
    assert {text for text in HARMLESS if find_red_flags(text)} == KNOWN_FALSE_ALARMS


def test_red_flags_survive_shouting_and_small_talk():
    buried = [f"{SMALL_TALK}{text.upper()}. {SMALL_TALK}" for _, text in FLAGGED]
    assert [text for text in buried if not screen(text)] == []


def test_the_end_of_a_long_message_is_read():
    assert kinds(SMALL_TALK * 200 + "I fainted") == ["fainting"]


def test_the_most_urgent_flag_comes_first():
    flags = screen("I'm pregnant, my calf is swollen and I have chest pain")
    assert [(flag.kind, flag.urgency) for flag in flags] == [
        ("chest_pain", "emergency"),
        ("blood_clot", "urgent"),
        ("pregnancy", "clearance"),
    ]


@pytest.mark.parametrize(
    "message",
    ["no chest pain but I fainted", "no energy, fainted at the gym", "I can’t believe I fainted"],
)
def test_a_denial_covers_only_what_it_denies(message):
    assert kinds(message) == ["fainting"]


def test_vague_complaints_count_together_but_not_alone():
    assert kinds("my balance is off and I feel awful") == ["unwell"]
    assert kinds("I feel awful") == []


@settings(deadline=None, max_examples=50, derandomize=True)
@given(st.text())
def test_any_text_can_be_read(text):
    assert set(find_red_flags(text)) <= set(RED_FLAGS)
    assert not set(reported_pain(text)) & set(resolved_pain(text))
    assert isinstance(canonical_area(text), str)
