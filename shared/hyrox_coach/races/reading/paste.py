"""Reads a result copied from the results site, from HyResult, or typed by hand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from hyrox_coach.core.durations import format_duration, parse_duration, parse_finish_time
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.vocabulary import Division, RaceCategory
from hyrox_coach.races.engine.result import FINISH_RANGE_S, RaceResult
from hyrox_coach.races.engine.segments import COURSE, RUNS, SEGMENTS, Segment, in_order, name_of
from hyrox_coach.races.reading.labels import PENALTY_NOTE, Row, rows_in, tidy
from hyrox_coach.races.reading.replay import Passing, read_replay

_FEWEST_IN_A_COLUMN = 4
_CELL = r"[\s:,;|\"]"
_DIVISION = re.compile(
    rf"(?:division|wettbewerb){_CELL}+(.{{1,60}})"
    r"|^[^\w\n]*+(hyrox (?:- \w|pro|doubles|team|relay|elite|adaptive|mixed|women|men).{0,50})",
    re.I | re.M,
)
_DIVISION_WORDS: tuple[tuple[Division, str], ...] = (
    ("relay", "relay|staffel"),
    ("pro_doubles", "(?:pro|elite).*doubles?|doubles?.*(?:pro|elite)"),
    ("doubles", "doubles?"),
    ("pro", "pro|elite"),
    ("open", "hyrox|open|adaptive"),
)
_CATEGORY_WORDS: tuple[tuple[RaceCategory, str], ...] = (
    ("mixed", "mixed"),
    ("female", "women|womens|female|frauen"),
    ("male", "men|mens|male|männer"),
)
_PLACE = r"[^\W\d_][^\d\t\n,;|\":]{1,60}?"
_EVENT = re.compile(
    rf"^[^\w\n]*+(?:(?:race|event|rennen){_CELL}+)?(?:hyrox )?(?:(20[1-9]\d) ({_PLACE})"
    rf"|({_PLACE}) (20[1-9]\d))[\s,;|\"]*$",
    re.I | re.M,
)
_RANK = rf"(?:rank|platz|rang) ?\((?:{{}})\){_CELL}*([1-9]\d{{{{0,2}}}}(?:[,.]?\d\d\d)?)(?![\d:])"
_MAY_BE_A_TIME = re.compile(r"\d ?(?:[:']|min|m) ?\d\d", re.I)
_OFFICIAL_TIME = re.compile(r"\b0[01]:\d\d:\d\d")
_DID_NOT_FINISH = re.compile(r"\b(?:dnf|did not finish)\b", re.I)


def holds_splits(text: str, fewest: int = 4) -> bool:
    return _count_splits(text) >= fewest


# Several skills ask, of the message and of each one before it.
@lru_cache(maxsize=64)
def _count_splits(text: str) -> int:
    tidied = tidy(text)
    rows = rows_in(tidied) if _MAY_BE_A_TIME.search(tidied) else []
    labels = sum(row.label in (*SEGMENTS, "run") for row in rows)
    return min(labels, sum(len(row.times) for row in rows))


def is_result(race: RaceResult, text: str) -> bool:
    """Whether the text is a race that is over, or a part of one, and not the splits so far."""
    is_whole = race.total_s or race.did_not_finish or len(race.splits) >= len(COURSE)
    return len(race.splits) >= 3 and bool(is_whole or _OFFICIAL_TIME.search(text))


def read_paste(text: str) -> RaceResult:
    tidied = tidy(text)
    rows = list(_beside_their_times(rows_in(tidied)))
    replay, summary = _two_tables(rows)
    splits, total_s = read_replay(
        [Passing(row.label, row.gate, [_seconds(time) for time in row.times]) for row in replay]
    )
    splits |= _summary_splits(summary)
    totals_s = [_finish(row.times[0]) for row in summary if row.label == "total" and row.times]
    total_s = next((each for each in totals_s if each >= FINISH_RANGE_S[0]), total_s)
    if not splits and total_s is None:
        raise Invalid(
            "No splits were found in the text. Copy the Workout summary table from the results "
            "page, or write each split beside its name, like: Run 1 4:32, SkiErg 4:20.",
            field="text",
            code="unreadable_result",
        )
    penalties_s = [int(seconds) for seconds in PENALTY_NOTE.findall(tidied)] or [
        _seconds(row.times[0]) for row in summary if row.label == "penalty" and row.times
    ]
    return replace(
        _heading(tidied),
        total_s=total_s,
        splits=in_order(splits),
        penalty_s=min(sum(penalties_s), FINISH_RANGE_S[1]) or None,
        did_not_finish=total_s is None and bool(_DID_NOT_FINISH.search(tidied)),
    )


def _heading(tidied: str) -> RaceResult:
    """Values are known by their own shape, as they do not always stand beside their labels."""
    named = " ".join(map("".join, _DIVISION.findall(tidied))).lower()
    event = _EVENT.search(tidied)

    def rank(kinds: str) -> int | None:
        found = re.search(_RANK.format(kinds), tidied, re.I)
        return int(re.sub(r"\D", "", found[1])) if found else None

    return RaceResult(
        division=next((d for d, words in _DIVISION_WORDS if _says(words, named)), None),
        gender=next((c for c, words in _CATEGORY_WORDS if _says(words, named)), None),
        race_year=int(event[1] or event[4]) if event else None,
        location=(event[2] or event[3]) if event else None,
        overall_rank=rank("m/w|m/f|overall"),
        division_rank=rank("ag|ak"),
    )


def _says(words: str, text: str) -> bool:
    return re.search(rf"\b(?:{words})\b", text) is not None


def _beside_their_times(rows: Sequence[Row]) -> Iterator[Row]:
    """Text from a screenshot lists a column of labels, and then a column of times."""
    waiting: list[Row] = []
    for row in rows:
        waiting.append(row)
        if len(waiting) >= _FEWEST_IN_A_COLUMN and len(row.times) >= _FEWEST_IN_A_COLUMN:
            yield from _paired(waiting, row.times)
            waiting = []
        elif row.times or row.is_empty:
            yield from waiting
            waiting = []
    yield from waiting


def _paired(labels: Sequence[Row], times: Sequence[str]) -> list[Row]:
    first = next((n for n, row in enumerate(labels) if row.label in (*SEGMENTS, "run")), 0)
    table, above = list(labels[first:]), labels[:first]
    while (
        len(table) > 1
        and table[-1].label in SEGMENTS
        and table[-1].label
        in [row.label for row in table[:-1] if not row.gate and not table[-1].gate]
    ):
        # A repeat after the table is a word from the values, such as a surname.
        table.pop()
    # Above the table, "Overall Time" is also a heading, and a penalty usually has no time.
    total, penalty = ([r for r in above if r.label == name][:1] for name in ("total", "penalty"))
    without_summaries = [row for row in table if row.label != "other"]
    heads: tuple[list[Row], ...] = ([], total, penalty + total)
    starts_with_total = _seconds(times[0]) >= FINISH_RANGE_S[0]
    for rows in (head + body for body in (table, without_summaries) for head in heads):
        fits = rows and (rows[0].gate or (rows[0].label == "total") == starts_with_total)
        if fits and len(times) % len(rows) == 0:
            return [replace(row, times=list(times[n :: len(rows)])) for n, row in enumerate(rows)]
    raise Invalid(
        f"The text lists {len(table)} labels and then {len(times)} times, so they cannot be "
        "matched. Copy it again with each time beside its label.",
        field="text",
        code="unreadable_result",
    )


def _two_tables(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of the Race replay, and the rest."""
    if not any(row.gate == "out" for row in rows):
        # "In" was a word in a sentence.
        return [], list(rows)
    replay: list[Row] = []
    summary: list[Row] = []
    follows_gate = False
    for row in rows:
        ends_replay = follows_gate and row.label == "total" and bool(row.times)
        (replay if row.gate or ends_replay else summary).append(row)
        follows_gate = row.gate is not None
    return replay, summary


def _summary_splits(rows: Sequence[Row]) -> dict[Segment, int]:
    splits: dict[Segment, int] = {}
    next_run = 0
    for row in rows:
        label = RUNS[next_run] if row.label == "run" and next_run < len(RUNS) else row.label
        segment = next((each for each in SEGMENTS if each == label), None)
        if segment is None or not row.times:
            continue
        if segment in COURSE:
            next_run = COURSE.index(segment) // 2 + 1
        time_s = _split(row.times[0])
        if time_s and abs(splits.setdefault(segment, time_s) - time_s) > 1:
            raise Invalid(
                f"The text gives two times for {name_of(segment)}: "
                f"{format_duration(splits[segment])} and {format_duration(time_s)}. "
                "Paste one result at a time.",
                field="text",
                code="unreadable_result",
            )
    return splits


def _seconds(typed: str) -> int:
    """A spreadsheet shows 00:04:32 as 12:04:32 AM."""
    if not typed.endswith(("am", "pm")):
        return parse_duration(typed)
    clock = typed[:-2].strip()
    half_day_s = 12 * 3600
    seconds = parse_duration(clock if clock.count(":") == 2 else f"{clock}:00")
    return seconds % half_day_s + half_day_s * typed.endswith("pm")


def _split(typed: str) -> int:
    """A spreadsheet also takes 4:32 for hours and minutes, and saves it as 04:32:00."""
    seconds = _seconds(typed)
    return seconds // 60 if seconds >= 3600 and seconds % 60 == 0 else seconds


def _finish(typed: str) -> int:
    return _seconds(typed) if typed.endswith(("am", "pm")) else parse_finish_time(typed)
