"""Chunks that arrive already split, one JSON object a line."""

import json
from collections.abc import Iterator
from typing import IO, Annotated, Any

from pydantic import BaseModel, Field, ValidationError, model_validator

from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.files.text import lines_of
from hyrox_coach.knowledge.ingestion.text import storable
from hyrox_coach.knowledge.store.chunks import Chunk

# Postgres refuses a term list of a megabyte.
LONGEST_CONTENT = 100_000

_Text = Annotated[str, Field(pattern=r"\S")]


class ReadyMadeChunk(BaseModel, coerce_numbers_to_str=True):
    content: _Text = Field(max_length=LONGEST_CONTENT)
    source_document: _Text = Field(max_length=500)
    section_title: str | None = Field(None, max_length=1000)
    content_type: str | None = Field(None, max_length=100)
    metadata: dict[str, Any] | None = None

    @model_validator(mode="before")
    @classmethod
    def _storable(cls, row: Any) -> Any:
        return storable(row)

    def as_chunk(self) -> Chunk:
        return Chunk(
            source_document=self.source_document,
            title=self.source_document,
            section_title=self.section_title or None,
            content=self.content,
            content_type=self.content_type or "general",
            metadata=self.metadata or {},
        )


def read_ready_made(stream: IO[bytes]) -> Iterator[Chunk]:
    """Each row, until an error names the first bad line."""
    lines = enumerate(lines_of(stream), start=1)
    return (_row(number, line) for number, line in lines if line.strip())


def _row(number: int, line: str) -> Chunk:
    try:
        return ReadyMadeChunk.model_validate(json.loads(line)).as_chunk()
    except ValidationError as error:
        problem = error.errors()[0]
        if not problem["loc"]:
            raise Unreadable(f"Line {number} must be one JSON object.") from None
        blank = problem["type"] == "string_pattern_mismatch"
        reason = "Must not be empty" if blank else problem["msg"]
        raise Unreadable(f"Line {number}, {problem['loc'][0]}: {reason}.") from None
    except (ValueError, RecursionError):
        raise Unreadable(f"Line {number} is not valid JSON. Write one object a line.") from None
