"""Which app wrote a table, and which column holds what."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from hyrox_coach.core.files.tables import Table
from hyrox_coach.imports.readers.measures import UNITS, fold

Columns = dict[str, list[int]]
"""By field, the positions that hold it: Strava and Oura repeat headings."""

_BRACKETS = re.compile(r"[(\[].*")
# An HTML tag, or what pandas adds to a repeated heading.
_NOISE = re.compile(r"<[^>]*>|\.\d$")
_SET_WORD = "(?:set|satz|serie|s)"
_SET_PART = "(?:(?P<reps>reps?|wdh)|(?P<weight>weight|wt|load|gewicht|kg|lbs?))"
_SET_COLUMNS = [
    re.compile(pattern)
    for pattern in (
        rf"{_SET_WORD}(?P<n>\d\d?){_SET_PART}?",
        rf"(?P<n>\d\d?)(?:st|nd|rd|th)?{_SET_WORD}{_SET_PART}?",
        rf"{_SET_PART}{_SET_WORD}?(?P<n>\d\d?)",
    )
]
_STRONG = "date title workout_duration exercise set_type weight reps distance duration notes"
_GARMIN = "sport date favourite title distance calories duration avg_hr max_hr"
_STRAVA = "id date title sport notes elapsed distance"
_WHOOP_WORKOUTS = "cycle - zone date end duration sport - calories max_hr avg_hr"
_WHOOP_CYCLES = "- - - - resting_hr hrv - - - - - - onset date - - sleep"


@dataclass(frozen=True)
class Heading:
    names: tuple[str, ...]
    """As written, then without its unit or remark."""
    unit: str | None


@dataclass(frozen=True)
class _Layout:
    needs: Sequence[Sequence[str]]
    fields: Mapping[str, str]


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    plain = _NOISE.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:400]))
    words, bare = _words(plain), _words(_BRACKETS.sub("", fold(plain)))
    unit = next((UNITS[word] for word in words[len(bare) :] if word in UNITS), None)
    if ":" in plain or "/" in plain:
        unit = None  # A notation such as (min:s), or a rate.
    if bare and bare[-1] in UNITS and bare[-1] != "hr":
        unit = UNITS[bare[-1]]
        bare = bare[: -2 if bare[-2:-1] in (["in"], ["en"]) else -1]
    return Heading(("".join(words), "".join(bare)), unit)


def set_column(heading: Heading) -> tuple[int, str] | None:
    """For "Set 1" or "Reps 2": the set's number, and `reps`, `weight` or `both`."""
    for name, pattern in product(heading.names, _SET_COLUMNS):
        if found := pattern.fullmatch(name):
            return int(found["n"]), next((k for k in ("reps", "weight") if found[k]), "both")
    return None


def match_layout(header: Sequence[str]) -> tuple[str, Columns] | None:
    headings = [read_heading(cell) for cell in header[:500]]
    for name, layout in _layouts().items():
        columns: Columns = {}
        for index, heading in enumerate(headings):
            if name == "spreadsheet" and set_column(heading):
                columns.setdefault("each_set", []).append(index)
            elif field := next(filter(None, map(layout.fields.get, heading.names)), None):
                columns.setdefault(field, []).append(index)
        if "date" not in columns and (field := _stand_in_for_date(columns)):
            columns["date"] = columns.pop(field)
        if all(any(field in columns for field in either) for either in layout.needs):
            return name, columns
    return None


def recognise(table: Table) -> tuple[str, Columns] | None:
    named = match_layout(table.header)
    if named and named[0].startswith("whoop"):
        # Some of its headings may be translated as listed, and others not.
        name, columns = _by_position(table) or named
        return named[0], (columns | named[1] if name == named[0] else named[1])
    if named and named[0] != "spreadsheet":
        return named
    return _by_position(table) or named


def _stand_in_for_date(columns: Columns) -> str | None:
    """Beside a date, "Day" is the weekday and "Start" the time of day."""
    return next((field for field in ("start", "day") if field in columns), None)


def _by_position(table: Table) -> tuple[str, Columns] | None:
    """The apps translate their headings into more languages than are listed, but keep the order."""
    header, rows = table.header, [row.cells for row in table.rows[:20]]

    def holds(index: int, pattern: str) -> bool:
        cells = (row[index] if index < len(row) else "" for row in rows)
        return bool(rows) and all(re.fullmatch(pattern, cell, re.IGNORECASE) for cell in cells)

    stamp = r"\d[\d/.-]{5,9} \d\d?:\d\d.*"
    if len(header) == 12 and header[11] == "RPE" and holds(0, stamp) and holds(8, r"[\d.,]+"):
        return "strong", _in_order(f"{_STRONG} workout_notes rpe")
    if len(header) > 8 and holds(1, stamp) and holds(2, "true|false") and holds(6, r"\d+:.+|--"):
        return "garmin", _in_order(_GARMIN)
    if len(header) > 10 and holds(0, stamp) and holds(2, "UTC.+"):
        if holds(3, stamp) and holds(6, r"\D+"):
            return "whoop_workouts", _in_order(_WHOOP_WORKOUTS)
        if len(header) > 24 and holds(13, f"({stamp})?") and holds(16, r"\d*"):
            return "whoop_sleep", _in_order(_WHOOP_CYCLES)
    if len(header) > 15 and holds(0, r"\d+") and header[5] and header[5] in header[7:-2]:
        again = header.index(header[5], 7)
        if header[again + 2] == header[6]:
            detailed = {"duration": [again + 1], "distance": [6, again + 2]}
            return "strava", _in_order(_STRAVA) | detailed
    return None


def _in_order(fields: str) -> Columns:
    return {field: [index] for index, field in enumerate(fields.split()) if field != "-"}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


@cache
def _layouts() -> dict[str, _Layout]:
    listed = tomllib.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
    return {
        name: _Layout(
            [either.split("|") for either in layout["needs"]],
            {
                "".join(_words(spelling)): field
                for field, spellings in layout["columns"].items()
                for spelling in spellings.split("|")
            },
        )
        for name, layout in listed.items()
    }
