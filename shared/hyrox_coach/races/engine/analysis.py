"""Where a race's time went, against finishers of the same time, division and category."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.vocabulary import STATIONS, Division, RaceCategory, Station
from hyrox_coach.races.engine.model import Field
from hyrox_coach.races.engine.result import RaceResult
from hyrox_coach.races.engine.segments import (
    COMPARABLE_RUNS,
    RUNS,
    SEGMENTS,
    Segment,
    Splits,
    floor_s,
    in_order,
    list_names,
    whole_seconds,
)

NOTABLE_S = 10
_MOST_STATIONS = 3


@dataclass(frozen=True)
class SegmentResult:
    segment: Segment
    time_s: int
    expected_s: int
    lost_s: int
    """Negative where time was gained."""
    comparable: bool
    """False for runs 1 and 8, whose lengths vary by venue, and for a timing fault."""


@dataclass(frozen=True)
class Fade:
    """Runs 5 to 7 against runs 2 to 4, in seconds a kilometre. Positive is slowing down."""

    fade_s: int
    expected_s: int


@dataclass(frozen=True)
class Analysis:
    division: Division
    gender: RaceCategory | None
    total_s: int | None
    percentile: float | None
    """The percentage of finishers who were slower: 90 is the quickest tenth."""
    compared_with: str
    compared_at_s: int
    """The finish time, or with none, the one that the known splits point to."""
    has_own_data: bool
    segments: tuple[SegmentResult, ...]
    priorities: tuple[Segment, ...]
    """Largest loss first: up to three stations, the Roxzone and the worst of runs 2 to 7."""
    running_lost_s: int | None
    """Over runs 2 to 7 together."""
    fade: Fade | None
    missing: tuple[Segment, ...]
    notes: tuple[str, ...]

    @property
    def losses_s(self) -> dict[Segment, int]:
        return {each.segment: each.lost_s for each in self.segments}

    @property
    def weak_stations(self) -> tuple[Station, ...]:
        return tuple(s for priority in self.priorities for s in STATIONS if s == priority)


def analyse(field: Field, race: RaceResult) -> Analysis:
    splits, total_s = in_order(race.splits), race.finish_s
    if not splits and total_s is None:
        raise Invalid("There is nothing to analyse. Give a pasted result, or splits, or a total.")
    faults = [segment for segment, time_s in splits.items() if time_s < floor_s(segment)]
    level_s = total_s or round(field.level_for(splits, sum(splits.values())))
    expected = _expected(field, race, level_s)
    ratio = field.old_wall_ball_ratio if race.before_100_wall_balls else 1
    todays_level_s = level_s + splits.get("wall_balls", expected["wall_balls"]) * (ratio - 1)
    unlike = {"run1", "run8", *faults}
    segments = tuple(
        SegmentResult(each, time_s, expected[each], time_s - expected[each], each not in unlike)
        for each, time_s in splits.items()
    )
    runs = [each for each in segments if each.segment in RUNS and each.comparable]
    missing = tuple(segment for segment in expected if segment not in splits)
    return Analysis(
        division=field.division,
        gender=field.gender,
        total_s=total_s,
        percentile=field.percentile(todays_level_s) if total_s else None,
        compared_with=field.compared_with,
        compared_at_s=level_s,
        has_own_data=field.has_own_data,
        segments=segments,
        priorities=_priorities(segments),
        running_lost_s=sum(each.lost_s for each in runs) if runs else None,
        fade=_fade({each.segment: each.time_s for each in runs}, expected),
        missing=missing,
        notes=(*field.notes, *_notes(race, level_s, missing, faults, ratio != 1)),
    )


def _expected(field: Field, race: RaceResult, total_s: int) -> dict[Segment, int]:
    expected = field.expected(total_s, old_rules=race.before_100_wall_balls)
    if race.roxzone_is_in_runs:
        each_s = expected.pop("roxzone") / len(RUNS[1:])
        for run in RUNS[1:]:
            expected[run] += each_s
    return whole_seconds(expected, total_s)


def _priorities(segments: Sequence[SegmentResult]) -> tuple[Segment, ...]:
    losses = (each for each in segments if each.comparable and each.lost_s >= NOTABLE_S)
    ranked = [each.segment for each in sorted(losses, key=lambda each: -each.lost_s)]
    stations = [segment for segment in ranked if segment in STATIONS][:_MOST_STATIONS]
    worst_run = [segment for segment in ranked if segment in RUNS][:1]
    return tuple(segment for segment in ranked if segment in (*stations, *worst_run, "roxzone"))


def _fade(runs: Splits, expected: Splits) -> Fade | None:
    early = [run for run in COMPARABLE_RUNS[:3] if run in runs]
    late = [run for run in COMPARABLE_RUNS[3:] if run in runs]
    if min(len(early), len(late)) < 2:
        return None

    def slowing_s(times: Splits) -> int:
        return round(fmean(times[run] for run in late) - fmean(times[run] for run in early))

    return Fade(slowing_s(runs), slowing_s(expected))


def _notes(
    race: RaceResult,
    level_s: int,
    missing: Sequence[Segment],
    faults: Sequence[Segment],
    had_75_wall_balls: bool,
) -> list[str]:
    notes = []
    if race.finish_s is None:
        why = "The race was not finished" if race.did_not_finish else "The finish time is missing"
        notes.append(
            f"{why}, so the splits are compared with the {format_duration(level_s)} finish that "
            "they point to."
        )
    if len(missing) == len(SEGMENTS):
        notes.append("All the splits are missing, so only the finish time is compared.")
    elif missing:
        notes.append(f"Missing, and left out: {list_names(missing)}.")
    if race.roxzone_is_in_runs:
        notes.append("The Roxzone is missing as a split of its own, and counts within the runs.")
    if faults:
        notes.append(f"Too quick to be true, and probably a timing fault: {list_names(faults)}.")
    if race.penalty_s:
        notes.append(
            f"The result includes {format_duration(race.penalty_s)} of penalties, which count as "
            "time lost in any split that holds them."
        )
    if had_75_wall_balls:
        notes.append("Women did 75 wall balls then, which the comparison allows for.")
    return notes
