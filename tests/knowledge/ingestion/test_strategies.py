import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyrox_coach.knowledge.ingestion.chunker import indexed_text
from hyrox_coach.knowledge.ingestion.content_types import SIZES

from tests.knowledge.ingestion.reading import EMBEDDER, WideEmbedder, chunks

FAQ = "Q: Can I use chalk?\nA: At the rig.\nQ: Is there water?\nA: Yes.\n\nWhere to?\n\nOutside."
RULES = (
    "HYROX Pro Women rules, season 2026/27\n\n"
    "4.1 Athletes must stay in their lane, or a judge gives a penalty.\n"
    "4.2 Outside help is prohibited.\n\nSled pull: the rope must stay in the box."
)
GUIDE = (
    "On the SkiErg, hinge at the hips and keep your arms long.\n\nThe torso drives it.\n\n"
    "Wall balls need a wide stance, with the chest up and the elbows in."
)
FOOD = "Eat carbs at breakfast, and drink with sodium. A gel has no protein."
SPLITS = "| Goal | Run |\n|---|---|\n| 1:10:00 | 4:20 |\n| 1:20:00 | 4:55 |"


def week(number, sentences=1):
    days = (f"{day}: " + f"Run {number} km easy. " * sentences for day in ("Monday", "Friday"))
    return "\n".join([f"Week {number}", *(day.strip() for day in days)])


def wide(text, name="a.txt", **options):
    return chunks(text, name, embedder=WideEmbedder, **options)


@pytest.mark.parametrize(
    ("text", "content_type"),
    [
        (FAQ, "faq"),
        (RULES, "race_rules"),
        (GUIDE, "technique_guide"),
        (FOOD, "nutrition"),
        (SPLITS, "pacing_table"),
        (week(1), "training_plan"),
        ("Monday is when the gym opens. Why so late? We must ask.", "general"),
    ],
)
def test_the_type_is_detected(text, content_type):
    assert {chunk.content_type for chunk in wide(text)} == {content_type}


def test_an_uploads_metadata_overrules_front_matter_which_overrules_detection():
    text = f"---\ncontent_type: FAQ\ndivision: open\n---\n{FOOD}"
    assert wide(text, metadata={"content_type": "text/markdown"})[0].content_type == "faq"
    (chunk,) = wide(text, metadata={"content_type": "general", "division": "pro", "name": "x"})
    assert (chunk.content_type, chunk.metadata) == ("general", {"division": "pro"})


def test_a_plan_splits_by_week_and_a_long_week_by_day():
    found = wide(f"{week(1)}\n{week(2, 70)}")
    assert [c.section_title for c in found] == ["Week 1", "Week 2 > Monday", "Week 2 > Friday"]
    assert found[0].content == "Monday: Run 1 km easy.\n\nFriday: Run 1 km easy."


def test_days_that_are_headings_stay_with_their_week():
    found = wide("# Week 1\n# Monday\nRun.\n# Friday\n- Row\n# Week 2\n# Monday\nRest.", "plan.md")
    assert [(c.title, c.section_title, c.content) for c in found] == [
        ("plan", "Week 1", "Monday: Run.\n\nFriday:\n\n- Row"),
        ("plan", "Week 2 > Monday", "Rest."),
    ]


def test_a_plan_in_a_table_splits_by_week():
    found = wide("Spring\nWeek,Day,Session\n1.0,Mon,Run\n,Fri,Row\n2,Mon,Ski\n2,Fri,Rest", "a.csv")
    assert [chunk.section_title for chunk in found] == ["Week 1", "Week 2"]
    assert all(chunk.content.startswith("| Week | Day |") for chunk in found)
    assert (found[0].title, "Row" in found[0].content) == ("Spring", True)


def test_each_question_goes_with_its_answer():
    assert [chunk.content for chunk in wide(FAQ)] == [
        "Q: Can I use chalk?\nA: At the rig.",
        "Q: Is there water?\nA: Yes.",
        "Where to?\n\nOutside.",
    ]
    assert len(wide("Question,Answer\nChalk?,Yes\nWater?,No", "a.csv")) == 2


def test_each_rule_or_station_is_a_chunk_with_its_labels():
    found = wide(RULES, "pro-women-rules.txt")
    assert [chunk.section_title for chunk in found] == [None, "4.1", "4.2", "Sled pull"]
    assert found[3].metadata == {"station": "sled_pull", "division": "pro", "season": "26/27"}
    assert wide("Stay calm.", "open gym weeks 25-26.txt")[0].metadata == {}


def test_a_numbered_station_heads_its_rules():
    found = wide("1. SkiErg\n\n1.1 Stay on the platform.\n\n2. Sled push\n\nIn lane.", "rules.txt")
    assert [chunk.section_title for chunk in found] == ["1. SkiErg > 1.1", "2. Sled push"]


def test_a_guide_splits_where_the_topic_shifts():
    assert [chunk.metadata["station"] for chunk in wide(GUIDE)] == ["skierg", "wall_balls"]

    breathing = "Breathe out slowly and keep breathing calm. " * 25
    feet = "Plant your feet flat with wide toes. " * 35
    first, second = wide(breathing + feet, metadata={"content_type": "technique_guide"})
    assert first.content == breathing.strip()
    assert second.content.endswith(feet.strip())


def test_a_pacing_table_stays_whole_with_its_introduction():
    found = wide(f"Men:\n\n{SPLITS}\n\nWomen:\n\n{SPLITS}")
    assert [chunk.content for chunk in found] == [f"Men:\n\n{SPLITS}", f"Women:\n\n{SPLITS}"]


@pytest.mark.parametrize("content_type", SIZES)
def test_each_type_has_its_size_and_overlap(content_type):
    sentences = [f"This is sentence {n} here." for n in range(400)]
    text = "\n\n".join(" ".join(sentences[n : n + 8]) for n in range(0, 400, 8))
    found = wide(text, metadata={"content_type": content_type})
    size = SIZES[content_type]

    assert 0.8 < max(EMBEDDER.count_tokens(indexed_text(c)) for c in found) / size.tokens <= 1
    for before, after in pairwise(found):
        shared = [s for s in sentences if s in before.content and s in after.content]
        assert size.overlap - 8 < EMBEDDER.count_tokens(" ".join(shared)) <= size.overlap


starts = st.sampled_from(
    ["", "Week 2", "Week 3: ", "Monday", "Tue - ", "Q: ", "4.2 ", "Sled push: ", "## ", "- ", "1. "]
)
ends = st.sampled_from(["", ".", "?", ":"])
lines = st.tuples(
    starts, st.sampled_from([0, 1, 3, 12, 300]), ends, st.sampled_from(["\n", "\n\n"])
)


@settings(max_examples=60, deadline=None, database=None, derandomize=True)
@given(
    st.sampled_from(list(SIZES)),
    st.sampled_from([EMBEDDER, WideEmbedder]),
    st.sampled_from(["a.md", "a.txt"]),
    st.lists(lines, min_size=1, max_size=12),
    st.integers(0, 90),
)
def test_no_strategy_oversteps_its_size_loses_text_or_splits_a_row(kind, embedder, name, body, n):
    numbers = iter(range(10_000))
    text = "".join(
        f"{start} {' '.join(f'W{next(numbers)}x' for _ in range(length))}{end}".strip() + gap
        for start, length, end, gap in body
    )
    rows = [f"| {row // 3} | R{row}x, easy. Then lift |" for row in range(n + 1)]
    text += "\n\n| Week | Session |\n|---|---|\n" + "\n".join(rows)
    found = chunks(text, name, embedder=embedder, metadata={"content_type": kind})

    size = min(SIZES[kind].tokens, embedder.window)
    assert max(embedder.count_tokens(indexed_text(chunk)) for chunk in found) <= size
    kept = "\n".join(f"{c.title} {c.section_title}\n{c.content}" for c in found)
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", kept))
    assert [line for line in kept.split("\n") if re.search(r"R\d+x", line)] == rows
