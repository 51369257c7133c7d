"""The 17 timed parts of a race."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from hyrox_coach.core.text import join_words
from hyrox_coach.core.vocabulary import STATION_NAMES, STATIONS, Station

Run = Literal["run1", "run2", "run3", "run4", "run5", "run6", "run7", "run8"]
Segment = Literal[Run, Station, "roxzone"]
Splits = Mapping[Segment, int]
"""Seconds by segment. What is not known is absent."""

RUNS: tuple[Run, ...] = get_args(Run)
# Venues shorten the first run and make it up in the last, so only these are like for like.
COMPARABLE_RUNS = RUNS[1:7]
COURSE: tuple[Segment, ...] = tuple(
    segment for lap in zip(RUNS, STATIONS, strict=True) for segment in lap
)
SEGMENTS: tuple[Segment, ...] = (*COURSE, "roxzone")

SEGMENT_NAMES: dict[Segment, str] = {
    **{run: f"Run {number}" for number, run in enumerate(RUNS, 1)},
    **{station: STATION_NAMES[station] for station in STATIONS},
    "roxzone": "Roxzone",
}

# Official splits add up to as much as five seconds over the total.
SUM_TOLERANCE_S = 10
_FLOORS_S = {"skierg": 150, "row": 150, "sled_push": 40, "farmers_carry": 40, "wall_balls": 90}


def floor_s(segment: Segment) -> int:
    """Anything quicker is a timing fault or a typing slip."""
    return 90 if segment in RUNS else _FLOORS_S.get(segment, 60)


def name_of(segment: Segment) -> str:
    """As it reads inside a sentence."""
    name = SEGMENT_NAMES[segment]
    if segment in RUNS:
        return name.lower()
    return f"the {name if segment in ('skierg', 'roxzone') else name.lower()}"


def list_names(segments: Iterable[Segment]) -> str:
    return join_words(map(name_of, segments))


def in_order(splits: Splits) -> dict[Segment, int]:
    return {segment: splits[segment] for segment in SEGMENTS if segment in splits}


def splits_from(
    runs_s: Iterable[int | None], stations_s: Mapping[Station, int], roxzone_s: int | None
) -> dict[Segment, int]:
    times: dict[str, int | None] = {"roxzone": roxzone_s}
    times.update((*zip(RUNS, runs_s, strict=False), *stations_s.items()))
    return {segment: time_s for segment in SEGMENTS if (time_s := times.get(segment))}


def runs_of(splits: Splits) -> list[int | None]:
    """Up to the last known run, with None for a gap."""
    runs = [splits.get(run) for run in RUNS]
    while runs and runs[-1] is None:
        runs.pop()
    return runs


def stations_of(splits: Splits) -> dict[Station, int]:
    return {station: splits[station] for station in STATIONS if station in splits}


def whole_seconds(times_s: Mapping[Segment, float], total_s: int) -> dict[Segment, int]:
    """Scale and round so that the sum is exact: the largest remainders get the spare seconds."""
    scale = total_s / sum(times_s.values())
    exact = {segment: time_s * scale for segment, time_s in times_s.items()}
    whole = {segment: int(time_s) for segment, time_s in exact.items()}
    by_remainder = sorted(exact, key=lambda segment: whole[segment] - exact[segment])
    for segment in by_remainder[: total_s - sum(whole.values())]:
        whole[segment] += 1
    return whole
