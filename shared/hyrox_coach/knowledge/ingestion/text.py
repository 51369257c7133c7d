"""Plain text to blocks, and values that Postgres can store."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from pydantic_core import to_jsonable_python

from hyrox_coach.core.files.text import decode
from hyrox_coach.core.text import storable as storable_text
from hyrox_coach.knowledge.ingestion.blocks import Block, Outline, lines_block
from hyrox_coach.knowledge.ingestion.cues import BULLET, begins_a_unit, could_be_heading

# Lines between these lengths were broken by a margin, and not by their writer.
_WRAPPED = range(38, 160)
_SHORT_FORMS = (" Dr.", " Mr.", " Mrs.", " Ms.", " e.g.", " i.e.", " vs.")
_UNDERLINE = re.compile(r"\s*(?:={3,}|-{3,})")
_COLUMNS = re.compile(r"\S(?:\t| {3,})\S|\|")
_KEEPS_ITS_HYPHEN = re.compile(r"(?:ups?|downs?|offs?|outs?|in|on|reps?|based|free|leg|arm)\b")


def storable(value: Any) -> Any:
    """The value as JSON that Postgres takes: no NUL, lone surrogate or infinity."""
    if isinstance(value, str):
        return storable_text(value)
    if isinstance(value, dict):
        return {storable(str(key)): storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [storable(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return to_jsonable_python(value, bytes_mode="base64")


def read_text(content: bytes) -> Outline:
    paragraphs = (text.split("\n") for text in re.split(r"\n\s*\n", decode(content)))
    return Outline(tuple(block for lines in paragraphs for block in _blocks(lines)))


def _blocks(lines: list[str]) -> Iterator[Block]:
    lines = [line.rstrip() for line in lines if line.strip()]
    if len(lines) > 1 and _UNDERLINE.fullmatch(lines[1]) and could_be_heading(lines[0]):
        yield Block("heading", lines[0].strip(), level=1 if "=" in lines[1] else 2)
        lines = lines[2:]
    elif len(lines) == 1 and _is_shouted_heading(lines[0].strip()):
        yield Block("heading", lines.pop().strip(), level=2)
    if lines:
        yield lines_block(unwrapped(lines))


def _is_shouted_heading(line: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]{3}[\w &'-]+", line)) and line.isupper() and len(line) < 60


def unwrapped(lines: Sequence[str]) -> list[str]:
    """One paragraph's lines, with those that only continue a sentence joined to it."""
    full = 0.7 * max(map(len, lines))
    joined = [[lines[0].strip()]]
    for above, line in pairwise(lines):
        text = line.strip()
        if not _continues(above, text, full):
            joined.append([line])
        elif re.search(r"[^\W\d][-\xad]$", above) and text[0].islower():
            if above[-1] == "\xad" or not _KEEPS_ITS_HYPHEN.match(text):
                joined[-1][-1] = joined[-1][-1][:-1]
            joined[-1].append(text)
        else:
            joined[-1] += [" ", text]
    return ["".join(pieces).replace("\xad", "") for pieces in joined]


def _continues(above: str, line: str, full: float) -> bool:
    if len(above) < full or len(above) not in _WRAPPED or _COLUMNS.search(above):
        return False
    if BULLET.match(line) or begins_a_unit(line) or above[-1] in "?:":
        return False
    is_open = above[-1].islower() or above[-1] in ",;" or above.endswith(_SHORT_FORMS)
    return line[0].islower() or is_open
