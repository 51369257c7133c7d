"""A labelled set in BEIR's layout, gzipped or not."""

import csv
import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hyrox_coach.knowledge.ingestion.ready_made import ReadyMadeChunk


@dataclass(frozen=True)
class LabelledSet:
    name: str
    # One for each document, with the document's id as its source.
    chunks: list[ReadyMadeChunk]
    # Only those that have a relevant document.
    queries: dict[str, str]
    grades: dict[str, dict[str, int]]


def read_set(folder: Path, split: str = "test") -> LabelledSet:
    grades: dict[str, dict[str, int]] = {}
    for row in csv.reader(read_lines(folder, f"qrels/{split}.tsv", "qrels.tsv"), delimiter="\t"):
        if row[-1].isdigit() and int(row[-1]) > 0:
            grades.setdefault(row[0], {})[row[-2]] = int(row[-1])
    chunks = [
        ReadyMadeChunk(content=text, source_document=row["_id"], section_title=row.get("title"))
        for row in _records(folder, "corpus.jsonl")
        if (text := row["text"].strip() or row.get("title"))
    ]
    asked = {str(row["_id"]): row["text"] for row in _records(folder, "queries.jsonl")}
    queries = {key: text for key, text in asked.items() if key in grades}
    return LabelledSet(folder.resolve().name, chunks, queries, grades)


def _records(folder: Path, name: str) -> Iterator[dict[str, Any]]:
    return map(json.loads, read_lines(folder, name))


def read_lines(folder: Path, *names: str) -> Iterator[str]:
    for path in (folder / f"{name}{ending}" for name in names for ending in ("", ".gz")):
        if path.is_file():
            with (gzip.open if path.suffix == ".gz" else open)(
                path, "rt", encoding="utf-8"
            ) as file:
                yield from (line for line in file if line.strip())
            return
    raise SystemExit(f"{folder} has no {' or '.join(names)}.")
