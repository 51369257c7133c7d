"""Answers to questions that point into the athlete's own files: by name, or by week and day."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from hyrox_coach.chat.offline.passages import quote_passage
from hyrox_coach.chat.offline.reading.enquiries import OWN_DOCUMENTS
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.passage import Passage
from hyrox_coach.knowledge.engine.assessment import WEAK_AREA_KEY
from hyrox_coach.knowledge.ingestion.cues import day_in_full, day_of, week_of
from hyrox_coach.knowledge.retrieval.query import SearchQuery
from hyrox_coach.knowledge.retrieval.search import searcher_of
from hyrox_coach.language.excerpts import Unit, choose_units, keywords, split_units
from hyrox_coach.language.number_words import NUMBER_WORD, read_count
from hyrox_coach.language.wording import Part

_FILE = r"documents?|docs?|pdf|files?|uploads?|letter|(?:spread)?sheet|csv|excel|handout"
_NAMES_A_FILE = (
    rf"(?:my|the|that) (?:[\w']+ ){{0,2}}(?:{_FILE})|i (?:just |have )?uploaded"
    r"|(?:my|the) (?:physio\w*|doctor|dietitian|nutritionist)(?:'s)? "
    r"(?:say|said|tell|told|give|gave|write|wrote|recommend\w*|advi[sc]e\w*)"
    r"|physio(?= appointment)"
)
_WANTS_ALL = r"summar\w+|overview|what is in|about\W*$|say\W*$"
_POINTING = keywords(
    "document doc pdf file upload letter spreadsheet sheet csv excel handout plan programme "
    "program schedule training session workout week said told gave write wrote recommend advise "
    "summarise summarize summary overview wrong"
)
_WEEK = re.compile(rf"\b(?:week|wk)\.? ?(\d{{1,2}}|{NUMBER_WORD})\b")
_DAY = re.compile(
    r"\b((?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs)?|fri)s?\b"
)
_SEARCH_LIMIT = 30
_MOST_WORDS = 150
_MOST_PASSAGES = 3


@dataclass(frozen=True)
class _Place:
    # None is for a plan that has no weeks.
    week: int | None
    day: str | None


@dataclass(frozen=True)
class _Line:
    passage: Passage
    unit: Unit
    # The header of its table, if it is a row.
    header: str


async def answer_named_file(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    """Before the other skills, which would take "my pacing sheet" as a request for splits."""
    replies = []
    for part in parts:
        if part.has(_NAMES_A_FILE) and (part.is_question or part.has(_WANTS_ALL)):
            lines = await _in_plan(turn, part) or await _in_file(turn, part)
            replies += [_reply(turn, part, lines)] if lines else []
    return replies


async def answer_uploaded_plan(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    """Before today's workout, which would take the day for one of this week."""
    found = [(part, await _in_plan(turn, part)) for part in parts if part.is_question]
    return [_reply(turn, part, lines) for part, lines in found if lines]


async def _in_plan(turn: Turn, part: Part) -> list[_Line]:
    if (place := _place(part)) is None:
        return []
    lines = await _search(turn, f"Week {place.week or ''} {place.day or ''} {part.text}")
    lines = [line for line in lines if place.week in (_weeks_of(line) or {None})]
    if place.day:
        return _of_one_file([line for line in lines if place.day in _days_of(line)])
    lines = _of_one_file(lines)
    words = _subject(_WEEK.sub("", part.plain))
    return _best(lines, words) if words else lines


async def _in_file(turn: Turn, part: Part) -> list[_Line]:
    lines = await _search(turn, part.text)
    words = _subject(part.plain)
    if words or not part.has(_WANTS_ALL):
        return _best(lines, words)
    return _of_one_file(lines)


def _of_one_file(lines: Sequence[_Line]) -> list[_Line]:
    return [line for line in lines if line.passage.source == lines[0].passage.source]


def _subject(plain: str) -> frozenset[str]:
    return keywords(re.sub(rf"\b(?:{_NAMES_A_FILE})\b", "", plain)) - _POINTING


async def _search(turn: Turn, text: str) -> list[_Line]:
    """Weak matches too: a table's rows are like no question."""
    searcher = searcher_of(turn.runtime)
    query = SearchQuery(text, turn.caller.id, _SEARCH_LIMIT, "mine", relevant_only=False)
    lines, header = [], ""
    for passage in await searcher.search(turn.caller.sql, query, await searcher.embed_query(text)):
        # The assessment is private knowledge, but no file.
        if WEAK_AREA_KEY in passage.metadata:
            continue
        for unit in split_units(passage.text):
            header = unit.text if unit.kind == "header" else header
            if unit.kind != "header":
                lines.append(_Line(passage, unit, header if unit.kind == "row" else ""))
    return lines


def _place(part: Part) -> _Place | None:
    """A follow-up, such as "and Thursday?", changes the week or the day and keeps the other."""
    week, day = _week_in(part.plain), _day_in(part.plain)
    is_follow_up = part.is_elliptical and (week or day)
    if is_follow_up and part.previous and (before := _place(part.previous)):
        return _Place(week or before.week, day or before.day)
    names_one = part.has(OWN_DOCUMENTS) or part.has(_NAMES_A_FILE)
    return _Place(week, day) if week or (day and names_one) else None


def _week_in(plain: str) -> int | None:
    if not (found := _WEEK.search(plain)):
        return None
    return read_count(found[1])


def _day_in(plain: str) -> str | None:
    return day_in_full(found[1]) if (found := _DAY.search(plain)) else None


def _labels(line: _Line) -> list[str]:
    """What may say when a line is: the headings above it, and its own cells or start."""
    return [*(line.passage.section or "").split(" > "), *line.unit.text.split("|")]


def _weeks_of(line: _Line) -> set[int | None]:
    cells = zip(line.header.split("|"), line.unit.text.split("|"), strict=False)
    weeks: set[int | None] = set()
    for label in (*_labels(line), *(f"{name.strip()} {cell.strip()}" for name, cell in cells)):
        if named := week_of(label):
            numbers = [int(n) for n in re.findall(r"\d+", named)] or [_week_in(named.lower()) or 0]
            weeks.update(range(numbers[0], numbers[-1] + 1))
    return weeks


def _days_of(line: _Line) -> set[str]:
    """A line that names no day is in the last one that its passage named."""
    days: set[str] = set()
    for unit in split_units(line.passage.text):
        labels = _labels(_Line(line.passage, unit, ""))
        days = {day_in_full(day) for label in labels if (day := day_of(label))} or days
        if unit == line.unit:
            break
    return days


def _best(lines: Sequence[_Line], words: frozenset[str]) -> list[_Line]:
    """The lines that hold the most of the words, if that is half or more. Rare ones count most."""
    held = [
        words & keywords(f"{line.passage.section or ''} {line.header} {line.unit.text}")
        for line in lines
    ]
    weights = {
        word: math.log(1 + len(lines) / (1 + sum(word in each for each in held))) for word in words
    }
    scores = [sum(weights[word] for word in each) for each in held]
    top = max(scores, default=0)
    return [
        line
        for line, score, each in zip(lines, scores, held, strict=True)
        if score > 0.9 * top and 2 * len(each) >= len(words)
    ]


def _reply(turn: Turn, part: Part, lines: Sequence[_Line]) -> Reply:
    groups = [list(group) for _, group in groupby(lines, key=lambda line: line.passage.id)]
    groups = sorted(groups[:_MOST_PASSAGES], key=lambda group: _order(group[0].passage))
    quotes = []
    for group in groups:
        passage, wanted = group[0].passage, {line.unit for line in group}
        units = split_units(passage.text)
        scores = [float(unit in wanted) for unit in units]
        quotes.append(quote_passage(turn, passage, choose_units(units, scores, _MOST_WORDS)))
    return Reply("\n\n".join(quotes), [part])


def _order(passage: Passage) -> tuple[str, int, int]:
    return passage.source, passage.page or 0, int(passage.id.rpartition("-")[2])
