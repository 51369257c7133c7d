"""Rewrites the times in the starter knowledge from the race model, leaving the words alone.

Run `python -m benchmarks.races.tables` after fitting.
"""

import re
from collections.abc import Iterable
from statistics import fmean

from hyrox_coach.content.files import BUILT_IN
from hyrox_coach.core.durations import format_duration, parse_finish_time
from hyrox_coach.core.vocabulary import STATIONS, Division, RaceCategory
from hyrox_coach.races.content import load_race_model
from hyrox_coach.races.engine.model import STATION_LEVELS, Field
from hyrox_coach.races.engine.segments import RUNS, SEGMENTS

FOLDER = BUILT_IN / "knowledge" / "racing"

_TIME = re.compile(r"\b\d{1,2}:\d\d\b")
_GENDERS: tuple[RaceCategory, ...] = ("male", "female")


def _fill(text: str, start: str, times: Iterable[str], keep: int = 0) -> str:
    """Replace the times in the line that starts so, after the first `keep` of them."""
    (line,) = (line for line in text.splitlines() if line.startswith(start))
    new = [*_TIME.findall(line)[:keep], *times]
    if len(new) != len(_TIME.findall(line)):
        raise ValueError(f"Expected {len(new)} times in: {line}")
    return text.replace(line, _TIME.sub(lambda _: new.pop(0), line))


def _hours(field: Field, level: int) -> str:
    return "{}:{:02}".format(*divmod(round(field.finish_at(level) / 60), 60))


def _column(field: Field, finish: str) -> list[str]:
    splits = field.typical(parse_finish_time(finish))
    rest = (splits[segment] for segment in SEGMENTS if segment not in RUNS)
    return [format_duration(time_s) for time_s in (fmean(splits[run] for run in RUNS), *rest)]


def _splits(text: str, division: Division) -> str:
    fields = [load_race_model().field(division, gender) for gender in _GENDERS]
    for field, table in zip(fields, re.findall(r"(?:^\|.*\n)+", text, re.M), strict=True):
        header, rule, *rows = table.splitlines()
        finishes = _TIME.findall(header)
        cells = zip(*(_column(field, finish) for finish in finishes), strict=True)
        rows = [_fill(row, "|", times) for row, times in zip(rows, cells, strict=True)]
        text = text.replace(table, "\n".join([header, rule, *rows, ""]))
        run, *_, roxzone = _column(field, "1:30")
        text = _fill(text, f"{field.name} who finish in 1:30", (run, roxzone), keep=1)
    for finish in finishes:
        paces = (_column(field, finish)[0] for field in fields)
        text = _fill(text, f"- For a {finish} finish", paces, keep=1)
    return text


def _finish_times(text: str) -> str:
    model = load_race_model()
    for cohort in model.cohorts:
        field = model.field(cohort.division, cohort.gender)
        text = _fill(text, f"| {field.name} |", (_hours(field, at) for at in (10, 25, 50, 75)))
    headline = (_hours(model.field("open", each), at) for at in (50, 25) for each in _GENDERS)
    return _fill(text, "The average (median) HYROX time", headline)


def _station_times(text: str) -> str:
    order: tuple[tuple[Division, int], ...] = (("open", 25), ("open", 50), ("pro", 50), ("pro", 25))
    lines = [line for line in text.splitlines() if line.startswith("A good ")]
    for station, line in zip(STATIONS, lines, strict=True):
        quantiles_s = (
            cohort.station_quantiles_s[station][STATION_LEVELS.index(level)]
            for division, level in order
            for gender in _GENDERS
            for cohort in load_race_model().field(division, gender).cohorts[:1]
        )
        text = _fill(text, line, map(format_duration, quantiles_s))
    return text


def _open_or_pro(text: str) -> str:
    medians = (_hours(load_race_model().field("pro", gender), 50) for gender in _GENDERS)
    return _fill(text, "The Pro field is also stronger", medians)


def documents() -> dict[str, str]:
    """Each document by file name, as it should read."""

    def read(name: str) -> str:
        return (FOLDER / name).read_text(encoding="utf-8")

    return {
        "open-splits.md": _splits(read("open-splits.md"), "open"),
        "pro-splits.md": _splits(read("pro-splits.md"), "pro"),
        "finish-times.md": _finish_times(read("finish-times.md")),
        "station-times.md": _station_times(read("station-times.md")),
        "open-or-pro.md": _open_or_pro(read("open-or-pro.md")),
    }


if __name__ == "__main__":
    for file_name, markdown in documents().items():
        (FOLDER / file_name).write_text(markdown, encoding="utf-8")
