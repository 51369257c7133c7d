"""The starter knowledge is complete, labelled, and cut to a size that can be quoted."""

import re
from collections import Counter

import pytest
import yaml

from hyrox_coach.content.files import BUILT_IN
from hyrox_coach.core.durations import parse_duration
from hyrox_coach.core.vocabulary import DIVISIONS, STATIONS
from hyrox_coach.knowledge.content import load_intents
from hyrox_coach.rules.content import load_rulebook

KNOWLEDGE = BUILT_IN / "knowledge"
REQUIRED = {"title", "content_type", "sources", "notice"}
OPTIONAL = {"station": STATIONS, "division": DIVISIONS, "season": tuple(load_rulebook().seasons)}
CONTENT_TYPES = {
    "training_plan",
    "technique_guide",
    "race_rules",
    "nutrition",
    "general",
    "faq",
    "pacing_table",
}
FRONT, BODY = {}, {}
for path in sorted(KNOWLEDGE.rglob("*.md")):
    key = path.relative_to(KNOWLEDGE).as_posix()
    _, front_matter, BODY[key] = path.read_text(encoding="utf-8").split("---\n", 2)
    FRONT[key] = yaml.safe_load(front_matter)


def sections(name):
    return re.findall(r"^#+ (.+)\n([^#]*)", BODY[name], re.MULTILINE)


def count_words(text):
    return sum(any(character.isalnum() for character in word) for word in text.split())


def test_there_is_enough_to_read():
    assert len(BODY) >= 45
    assert sum(map(count_words, BODY.values())) >= 22_000


def test_every_domain_and_content_type_is_covered():
    documents = Counter(name.rpartition("/")[0] for name in BODY)
    assert set(documents) == set(load_intents().domains)
    assert min(documents.values()) >= 5
    assert {front["content_type"] for front in FRONT.values()} == CONTENT_TYPES


@pytest.mark.parametrize("station", STATIONS)
def test_every_station_has_standards_pacing_faults_and_drills(station):
    names = [name for name, front in FRONT.items() if front.get("station") == station]
    assert {name.partition("/")[0] for name in names} == {"rules", "technique"}
    headings = " ".join(heading for name in names for heading, _ in sections(name)).lower()
    for subject in ("standard", "pacing", "mistakes|no-reps", "drills"):
        assert re.search(subject, headings), subject


def test_titles_and_headings_are_not_repeated():
    titles = Counter(front["title"] for front in FRONT.values())
    headings = Counter(heading for name in BODY for heading, _ in sections(name))
    assert [text for text, uses in (*titles.items(), *headings.items()) if uses > 1] == []


@pytest.mark.parametrize("name", BODY)
def test_front_matter_labels_and_credits_the_document(name):
    front = FRONT[name]
    assert REQUIRED <= set(front) <= REQUIRED | set(OPTIONAL)
    assert front["notice"] == "Model-written. Not reviewed by a certified coach."
    assert isinstance(front["sources"], list)
    assert {type(source) for source in front["sources"]} == {str}
    for field in front.keys() & OPTIONAL:
        assert front[field] in OPTIONAL[field]
    for author in re.findall(r"(\w+) and colleagues", BODY[name]):
        assert any(author in source for source in front["sources"]), author


@pytest.mark.parametrize("name", BODY)
def test_each_section_can_be_quoted_alone(name):
    assert BODY[name].lstrip().startswith("## ")
    for heading, text in sections(name):
        assert 50 <= count_words(text) <= 170, heading
        assert not re.match(r"\s*(It|This|That|These|They)\b", text), heading
        assert not re.search(r"\b(see|described|shown) (above|below)\b", text, re.I), heading
        assert heading.endswith("?") == (FRONT[name]["content_type"] == "faq"), heading


@pytest.mark.parametrize("name", ["racing/open-splits.md", "racing/pro-splits.md"])
def test_typical_splits_add_up_to_their_finish_time(name):
    tables = re.findall(r"(?:^\|.*\n)+", BODY[name], re.MULTILINE)
    assert len(tables) == 2
    for table in tables:
        rows = [
            line.strip("| ").split(" | ")[1:] for line in table.splitlines() if "--" not in line
        ]
        for finish, run, *rest in zip(*rows, strict=True):
            total_s = 8 * parse_duration(run) + sum(map(parse_duration, rest))
            assert total_s == pytest.approx(parse_duration(f"{finish}:00"), abs=20)
