import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.knowledge.ingestion.chunker import indexed_text

from tests.knowledge.ingestion.reading import EMBEDDER, chunks
from tests.support.knowledge import jsonl

HEADER = "| Week | Session |\n|---|---|"


def test_chunks_follow_headings_and_keep_their_markdown():
    steps = "Do this:\n\n1. Lean **in**\n   - arms long\n2. Drive"
    first, second = chunks(
        "---\ntitle: Sleds\ncontent_type: faq\nchecked: 2026-01-02\nnotice: Unreviewed\n---\n"
        f"# Sleds\n\nHeavy.\n\n## The *sled* push\n\n### Steps\n\n{steps}\n",
        "technique/sleds.md",
    )

    assert (first.title, first.section_title, first.content) == ("Sleds", None, "Heavy.")
    assert (second.section_title, second.content) == ("The sled push > Steps", steps)
    assert second.content_type == "faq"
    assert second.metadata == {
        "domain": "technique",
        "station": "sled_push",
        "checked": "2026-01-02",
        "notice": "Unreviewed",
    }
    assert indexed_text(second) == f"Sleds > The sled push > Steps\n{steps}"


def test_what_only_looks_like_a_heading_or_front_matter_is_text():
    (chunk,) = chunks(
        "---\n\nJust a rule above.\n\n```\n# a comment\n```\n\n[a]: https://a.example"
    )
    assert chunk.section_title is None
    assert chunk.content == "Just a rule above.\n\n```\n# a comment\n```\n\n[a]: https://a.example"


def test_a_long_table_repeats_its_header():
    rows = [f"| {week} | Run {week} km easy, then lift |" for week in range(120)]
    parts = chunks("\n".join([HEADER, *rows]))

    assert len(parts) > 3
    assert all(part.content.startswith(HEADER) for part in parts)
    assert [row for part in parts for row in part.content.split("\n")[2:]] == rows


def test_a_long_paragraph_breaks_between_sentences():
    parts = chunks("Push with long arms and short steps. " * 150, "notes.txt")
    assert len(parts) > 3
    assert all(re.fullmatch(r"(Push [a-z ]+\. ?)+", part.content) for part in parts)


word = st.sampled_from(["sled", "BBJ", "run.", "152kg", "größe", "漢字", "x" * 90, "<|endoftext|>"])
phrase = st.lists(word, min_size=1, max_size=6).map(" ".join)
prose = st.builds(lambda text, times: " ".join([text] * times), phrase, st.integers(1, 90))
block = st.one_of(
    prose,
    st.builds(lambda text, times: re.sub(r"\s", "", text) * times, phrase, st.integers(1, 60)),
    st.builds(lambda level, text: f"{'#' * level} {text}", st.integers(1, 4), phrase),
    st.lists(prose, min_size=1, max_size=4).map(lambda items: "\n".join(f"- {i}" for i in items)),
    st.lists(st.sampled_from(["| 1 | sled |", "| 2 | BBJ 漢 |"]), min_size=1, max_size=80).map(
        lambda rows: "\n".join([HEADER, *rows])
    ),
)


@settings(max_examples=30, deadline=None, database=None, derandomize=True)
@given(st.lists(block, min_size=1, max_size=6))
def test_no_chunk_is_too_long_no_text_is_lost_and_no_row_is_split(blocks):
    parts = chunks("---\ntitle: T\n---\n" + "\n\n".join(blocks))
    body = "\n".join(part.content for part in parts)

    assert max(EMBEDDER.count_tokens(indexed_text(part)) for part in parts) <= EMBEDDER.window
    remaining = iter(re.sub(r"\s", "", body))
    for text in blocks:
        heading = text.lstrip("# ")
        if text.startswith("#"):
            assert heading in body or any(heading in (p.section_title or "") for p in parts)
        else:
            assert all(character in remaining for character in re.sub(r"\s", "", text))
    assert all(line.endswith("|") for line in body.split("\n") if line.startswith("| "))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_files_are_read_as_people_save_them(encoding):
    (chunk,) = chunks("---\r\ntitle: Café\r\n---\r\nIt’s sled\0 push\r\nday".encode(encoding))
    assert (chunk.title, chunk.content) == ("Café", "It’s sled push\nday")


def test_ready_made_rows_are_stored_whole():
    row = {"content": "sled\u2028 " * 2000, "source_document": 7, "metadata": {"a": "b\0\ud800"}}
    (chunk,) = chunks(jsonl(row) + "\n\n", "rows.jsonl")
    assert (chunk.content, chunk.source_document) == (row["content"], "7")
    assert chunk.metadata == {"a": "b"}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.md", " \n", "no text"),
        ("a.md", "---\ntitle: Only\n---\n", "no text"),
        ("a.md", "---\nseason: x\ntitle: Sleds: a guide\n---\nText", "YAML at line 3"),
        ("a.md", "---\na: &a [1]\nb: *a\n---\nText", "alias"),
        ("a.txt", bytes(range(256)), "not a text file"),
        ("a.pdf", "text", "not a PDF file"),
        ("a.jsonl", '{"content": "a", "source_document": "b"}\n{', "Line 2 is not valid JSON"),
        ("a.jsonl", '{"content": "a"}', "Line 1, source_document"),
        ("a.jsonl", '{"content": " ", "source_document": "b"}', "content: Must not be empty"),
        ("a.jsonl", "[]", "one JSON object"),
    ],
    ids=range(10),
)
def test_a_bad_file_says_what_is_wrong(name, content, reason):
    with pytest.raises(Unreadable, match=reason):
        chunks(content, name)
