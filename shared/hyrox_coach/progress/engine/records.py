"""Personal records. Weights are compared in kilograms, and less assistance is better."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, get_args
from uuid import UUID

from hyrox_coach.core.units import from_kg
from hyrox_coach.workouts.engine.measures import PACE_METRES, Measures
from hyrox_coach.workouts.engine.plausibility import beyond_belief
from hyrox_coach.workouts.engine.wording import format_estimate, format_set
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

RecordKind = Literal["heaviest", "estimated_max", "most_reps", "fastest", "longest"]
Score = tuple[float, ...]
Contest = tuple[str, RecordKind, tuple[float, ...]]
"""An exercise, a kind of record, and the distance, reps and load that a time must share."""

_ORDER = get_args(RecordKind)
_ERG_M = (500, 1000, 2000, 5000, 10_000)
_BENCHMARKS_M = {"run": (400, 1000, 1609, 3000, 5000, 10_000, 21_097, 42_195)}
# Watches rarely stop on the metre, so a slightly longer effort counts at its average pace.
_OVERRUN = 1.05
_SLIP_FACTOR, _SLIP_KG = 3, 50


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
    best = _best_marks(workouts, (), measures)
    return [_record(contest, mark, measures) for contest, mark in _worth_showing(best)]


def new_records(
    workouts: Sequence[Workout], earlier: Sequence[WorkoutSet], measures: Measures
) -> list[Record]:
    """Records that beat an earlier best, newest first. A first attempt beats nothing."""
    standing = _best_of(earlier, None, measures)
    for workout in workouts:
        standing = _best_of(measures.efforts(workout), None, measures) | standing
    best = _best_marks(workouts, earlier, measures)
    records = [
        replace(
            _record(contest, mark, measures),
            previous=_text(contest[1], standing[contest].effort, measures),
        )
        for contest, mark in _worth_showing(best)
        if mark.score > standing[contest].score
    ]
    return sorted(records, key=lambda record: record.date, reverse=True)


def without_slips(
    workouts: Sequence[Workout], measures: Measures, earlier: Sequence[WorkoutSet] = ()
) -> list[tuple[Workout, list[WorkoutSet]]]:
    """Each workout's efforts, less any one weight that is three times all the exercise's others."""
    efforts = [
        (workout, [e for e in measures.efforts(workout) if not beyond_belief(e, measures)])
        for workout in workouts
    ]
    weights: defaultdict[str, list[float]] = defaultdict(list)
    for effort in (*earlier, *(e for _, each in efforts for e in each)):
        if measures.net_kg(effort) > 0:
            weights[effort.exercise_key].append(effort.net_kg)
    slips = set()
    for key, found in weights.items():
        *_, second, first = sorted([0.0, *found])
        if second and first > max(second * _SLIP_FACTOR, second + _SLIP_KG):
            slips.add((key, first))
    return [
        (workout, [e for e in each if (e.exercise_key, e.net_kg) not in slips])
        for workout, each in efforts
    ]


def _best_marks(
    workouts: Sequence[Workout], earlier: Sequence[WorkoutSet], measures: Measures
) -> dict[Contest, _Mark]:
    best: dict[Contest, _Mark] = {}
    for workout, efforts in without_slips(workouts, measures, earlier):
        for contest, mark in _best_of(efforts, workout, measures).items():
            if contest not in best or mark.score > best[contest].score:
                best[contest] = mark
    return best


def _best_of(
    efforts: Iterable[WorkoutSet], workout: Workout | None, measures: Measures
) -> dict[Contest, _Mark]:
    best: dict[Contest, _Mark] = {}
    for effort in efforts:
        if effort.reps == 0 or beyond_belief(effort, measures):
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
        weight=from_kg(net_kg, measures.units) or None,
        reps=effort.reps,
        distance_m=effort.distance_m,
        duration_s=effort.duration_s,
        estimated_max_kg=measures.estimated_max_kg(effort),
    )
