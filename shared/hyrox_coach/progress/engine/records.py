"""Personal records. Weights are compared in kilograms, and less assistance is better."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, get_args
from uuid import UUID

from hyrox_coach.core.units import as_labelled
from hyrox_coach.strength.engine.slips import lone_leaps, ordinary_kg
from hyrox_coach.workouts.engine.measures import PACE_METRES, Measures
from hyrox_coach.workouts.engine.plausibility import beyond_belief
from hyrox_coach.workouts.engine.wording import format_estimate, format_set
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

RecordKind = Literal["heaviest", "estimated_max", "most_reps", "fastest", "longest"]
Score = tuple[float, ...]
Contest = tuple[str, RecordKind, tuple[float, ...]]
"""An exercise, a kind of record, and the distance, reps and load that a time must share."""
DatedSet = tuple[date, WorkoutSet]
Believed = list[tuple[Workout, list[WorkoutSet]]]
"""Workouts, each with those of its efforts that do not look like slips."""

_ORDER = get_args(RecordKind)
_ERG_M = (500, 1000, 2000, 5000, 10_000)
_BENCHMARKS_M = {"run": (400, 1000, 1609, 3000, 5000, 10_000, 21_097, 42_195)}
# Watches rarely stop on the metre, so a slightly longer effort counts at its average pace.
_OVERRUN = 1.05
# A record puts no weight on the bar, so it is believed further than a prescription would.
_TIMES_ORDINARY = 2


@dataclass(frozen=True)
class Record:
    exercise: str
    exercise_key: str
    kind: RecordKind
    date: date
    workout_id: UUID
    text: str
    """In the athlete's units"""
    weight_kg: float | None
    """Negative for assistance"""
    weight: float | None
    """In the athlete's units"""
    reps: int | None
    distance_m: float | None
    duration_s: int | None
    estimated_max_kg: float | None
    previous: str | None = None
    """The record that this one beat"""


@dataclass(frozen=True)
class _Mark:
    score: Score
    effort: WorkoutSet
    workout: Workout | None = None


def best_records(workouts: Sequence[Workout], measures: Measures) -> list[Record]:
    """The standing records in these workouts, which come oldest first. A tie is no record."""
    best = _best_marks(without_slips(workouts, measures), measures)
    return [_record(contest, mark, measures) for contest, mark in _worth_showing(best)]


def new_records(
    workouts: Sequence[Workout], earlier: Sequence[DatedSet], measures: Measures
) -> list[Record]:
    """Records that beat an earlier best, newest first. A first attempt beats nothing."""
    believed = _belief([*earlier, *_dated(workouts, measures)], measures)
    done = [(each, list(filter(believed, measures.efforts(each)))) for each in workouts]
    standing = _best_of((each for _, each in earlier if believed(each)), None, measures)
    for _, efforts in done:
        standing = _best_of(efforts, None, measures) | standing
    best = _best_marks(done, measures)
    records = [
        replace(
            _record(contest, mark, measures),
            previous=_text(contest[1], standing[contest].effort, measures),
        )
        for contest, mark in _worth_showing(best)
        if mark.score > standing[contest].score
    ]
    return sorted(records, key=lambda record: record.date, reverse=True)


def without_slips(workouts: Sequence[Workout], measures: Measures) -> Believed:
    believed = _belief(_dated(workouts, measures), measures)
    return [(each, list(filter(believed, measures.efforts(each)))) for each in workouts]


def as_counted(
    workouts: Sequence[Workout], earlier: Sequence[DatedSet], since: date, measures: Measures
) -> list[Workout]:
    """For totals: a slip keeps its time, and loses its weight, reps and distance."""
    done = [each for each in workouts if each.completed and each.local_date >= since]
    believed = _belief([*earlier, *_dated(done, measures)], measures)

    def counted(workout: Workout) -> Workout:
        sets = tuple(
            each
            if believed(each)
            else replace(each, weight_kg=None, assistance_kg=None, reps=None, distance_m=None)
            for each in workout.sets
        )
        whole = measures.whole(workout)
        distance_m = None if whole and not believed(whole) else workout.distance_m
        return replace(workout, sets=sets, distance_m=distance_m)

    return [counted(each) if each.completed else each for each in workouts]


def _dated(workouts: Sequence[Workout], measures: Measures) -> list[DatedSet]:
    return [(each.local_date, effort) for each in workouts for effort in measures.efforts(each)]


def _belief(log: Sequence[DatedSet], measures: Measures) -> Callable[[WorkoutSet], bool]:
    """Doubts the impossible, and a weight far above the others that no other day comes near."""
    lifted: defaultdict[str, list[tuple[date, float]]] = defaultdict(list)
    likely_kg = {}
    for day, effort in log:
        if measures.net_kg(effort) > 0 and not beyond_belief(effort, measures):
            lifted[effort.exercise_key].append((day, effort.net_kg))
            likely_kg[effort.exercise_key] = (
                ordinary_kg(measures.exercise(effort)) * _TIMES_ORDINARY
            )
    slips = {(key, kg) for key, found in lifted.items() for kg in lone_leaps(found, likely_kg[key])}
    return lambda it: not (beyond_belief(it, measures) or (it.exercise_key, it.net_kg) in slips)


def _best_marks(believed: Believed, measures: Measures) -> dict[Contest, _Mark]:
    best: dict[Contest, _Mark] = {}
    for workout, efforts in believed:
        for contest, mark in _best_of(efforts, workout, measures).items():
            if contest not in best or mark.score > best[contest].score:
                best[contest] = mark
    return best


def _best_of(
    efforts: Iterable[WorkoutSet], workout: Workout | None, measures: Measures
) -> dict[Contest, _Mark]:
    best: dict[Contest, _Mark] = {}
    for effort in efforts:
        if effort.reps == 0:
            continue
        for kind, terms, score, counted_as in _entries(effort, measures):
            contest = (measures.sport(effort), kind, terms)
            if contest not in best or score > best[contest].score:
                best[contest] = _Mark(score, counted_as, workout)
    return best


def _entries(
    done: WorkoutSet, measures: Measures
) -> Iterator[tuple[RecordKind, tuple[float, ...], Score, WorkoutSet]]:
    exercise, sport = measures.exercise(done), measures.sport(done)
    net_kg = round(measures.net_kg(done), 3)
    reps, distance_m, duration_s = done.reps or 0, done.distance_m or 0, done.duration_s or 0
    if sport in PACE_METRES or exercise.pattern == "endurance":
        if distance_m:
            yield "longest", (), (distance_m,), done
        for metres in _BENCHMARKS_M.get(sport, _ERG_M) if sport in PACE_METRES else ():
            if duration_s and metres <= distance_m <= metres * _OVERRUN:
                time_s = round(duration_s * metres / distance_m)
                scaled = replace(done, distance_m=metres, duration_s=time_s)
                yield "fastest", (metres,), (-time_s,), scaled
        return
    if (reps or distance_m or duration_s) and (net_kg or measures.lifts_body(done)):
        yield "heaviest", (), (net_kg, reps, distance_m), done
    if net_kg and (estimate := measures.estimated_max_kg(done)):
        yield "estimated_max", (), (estimate,), done
    if reps and (net_kg == 0 or exercise.station):
        yield "most_reps", (), (reps, net_kg), done
    if duration_s and (distance_m or (reps and exercise.station)):
        yield "fastest", (distance_m, reps, net_kg), (-duration_s,), done
    elif duration_s and not reps:
        yield "longest", (), (duration_s, net_kg), done


def _worth_showing(best: dict[Contest, _Mark]) -> list[tuple[Contest, _Mark]]:
    """With no load, the heaviest set would only repeat the one with most reps."""
    return [
        (contest, best[contest])
        for contest in sorted(best, key=lambda it: (it[0], _ORDER.index(it[1]), it[2]))
        if contest[1] != "heaviest" or best[contest].score[0]
    ]


def _text(kind: RecordKind, effort: WorkoutSet, measures: Measures) -> str:
    text = format_set(effort, measures)
    if kind != "estimated_max":
        return text
    estimate = format_estimate(measures.estimated_max_kg(effort) or 0, measures.units)
    return f"{estimate}{' with body weight' if measures.lifts_body(effort) else ''}, from {text}"


def _record(contest: Contest, mark: _Mark, measures: Measures) -> Record:
    assert mark.workout is not None
    (key, kind, _), effort = contest, mark.effort
    net_kg = measures.net_kg(effort)
    return Record(
        exercise="Run" if key == "run" else measures.exercise(effort).name,
        exercise_key=key,
        kind=kind,
        date=mark.workout.local_date,
        workout_id=mark.workout.id,
        text=_text(kind, effort, measures),
        weight_kg=round(net_kg, 3) or None,
        weight=as_labelled(net_kg, measures.units, key) or None,
        reps=effort.reps,
        distance_m=effort.distance_m,
        duration_s=effort.duration_s,
        estimated_max_kg=measures.estimated_max_kg(effort),
    )
