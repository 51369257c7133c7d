"""One exercise over time: each workout's best set, records and the estimated maximum."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from hyrox_coach.core.units import as_labelled, from_kg
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.exercises.engine.exercise import Exercise, LoadKind
from hyrox_coach.exercises.engine.maximum import MAX_REPS
from hyrox_coach.progress.engine.records import Record, best_records, without_slips
from hyrox_coach.workouts.engine.measures import PACE_METRES, Measures, pace_s
from hyrox_coach.workouts.engine.plausibility import beyond_belief
from hyrox_coach.workouts.engine.wording import format_day, format_estimate, format_set
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

_CURRENT_DAYS = 60


@dataclass(frozen=True)
class ExerciseDay:
    """The figures are those of the best set, except for the tonnage."""

    date: date
    workout_id: UUID
    best_set: str
    weight_kg: float | None
    """Negative for assistance"""
    weight: float | None
    """In the athlete's units, as is every weight with no unit in its name"""
    reps: int | None
    distance_m: float | None
    duration_s: int | None
    pace_s: float | None
    """Seconds a kilometre for runs, and for 500 m on an erg"""
    pace_m: int | None
    """The metres that `pace_s` refers to"""
    estimated_max_kg: float | None
    """The highest from any of the day's sets"""
    estimated_max: float | None
    tonnage_kg: float
    tonnage: float
    sets: tuple[str, ...]
    """The work sets, in words"""


@dataclass(frozen=True)
class ExerciseProgress:
    exercise: str
    exercise_key: str
    load: LoadKind
    units: WeightUnit
    workouts: int
    estimated_max_kg: float | None
    """The highest within 60 days of the last estimate"""
    estimated_max: float | None
    trend: str | None
    """The best estimate of the last four weeks against that of the eight before"""
    records: list[Record]
    history: list[ExerciseDay]
    """Oldest first"""
    notes: list[str]


def review_exercise(
    exercise: Exercise, workouts: Sequence[Workout], since: date, measures: Measures
) -> ExerciseProgress:
    """`workouts` hold only this exercise. Records use them all; the history starts at `since`."""
    believed = without_slips(workouts, measures)
    days = [_day(workout, efforts, measures) for workout, efforts in believed if efforts]
    estimates = [(day.date, day.estimated_max_kg) for day in days if day.estimated_max_kg]
    current_kg = max(
        (kg for day, kg in estimates if (estimates[-1][0] - day).days <= _CURRENT_DAYS),
        default=None,
    )
    notes = [
        f"{format_set(effort, measures)} on {format_day(workout.local_date)} looks like a slip, "
        "and is left out of plots, records and totals until it is corrected"
        f"{'' if beyond_belief(effort, measures) else ' or repeated'}."
        for workout, efforts in believed
        for effort in measures.efforts(workout)
        if effort not in efforts
    ]
    last = next((efforts for _, efforts in reversed(believed) if efforts), [])
    if days and not days[-1].estimated_max_kg and (why := _why_no_estimate(last, measures)):
        notes.append(f"There is no estimated maximum for the last workout: {why}.")
    return ExerciseProgress(
        exercise=exercise.name,
        exercise_key=exercise.key,
        load=exercise.load,
        units=measures.units,
        workouts=len(workouts),
        estimated_max_kg=current_kg,
        estimated_max=current_kg and round(from_kg(current_kg, measures.units), 1),
        trend=_trend(estimates, measures.units),
        records=best_records(workouts, measures),
        history=[day for day in days if day.date >= since],
        notes=notes,
    )


def _trend(estimates: Sequence[tuple[date, float]], units: WeightUnit) -> str | None:
    aged = [((estimates[-1][0] - day).days, kg) for day, kg in estimates]
    now = max((kg for days, kg in aged if days < 28), default=0)
    before = max((kg for days, kg in aged if 28 <= days < 84), default=0)
    if not before:
        return None
    change, was = now / before - 1, format_estimate(before, units)
    moved = (
        "level with"
        if abs(change) < 0.01
        else f"{abs(change):.0%} {'above' if change > 0 else 'below'}"
    )
    return (
        f"Your estimated maximum over its last four weeks is {format_estimate(now, units)}, "
        f"{moved} the {was} of the eight weeks before."
    )


def _day(workout: Workout, efforts: Sequence[WorkoutSet], measures: Measures) -> ExerciseDay:
    def merit(done: WorkoutSet) -> tuple[float, ...]:
        seconds = done.duration_s or 0
        raced = done.distance_m or done.reps
        time = (-seconds or -float("inf")) if raced else seconds
        return done.reps != 0, measures.net_kg(done), done.reps or 0, done.distance_m or 0, time

    best = max(efforts, key=merit)
    estimate_kg = max(measures.estimated_max_kg(each) or 0 for each in efforts) or None
    tonnage_kg, net_kg = sum(map(measures.tonnage_kg, efforts)), measures.net_kg(best)
    return ExerciseDay(
        date=workout.local_date,
        workout_id=workout.id,
        best_set=format_set(best, measures),
        weight_kg=round(net_kg, 3) or None,
        weight=as_labelled(net_kg, measures.units, best.exercise_key) or None,
        reps=best.reps,
        distance_m=best.distance_m,
        duration_s=best.duration_s,
        pace_s=pace_s(measures.sport(best), best.distance_m, best.duration_s),
        pace_m=PACE_METRES.get(measures.sport(best)),
        estimated_max_kg=estimate_kg,
        estimated_max=estimate_kg and round(from_kg(estimate_kg, measures.units), 1),
        tonnage_kg=round(tonnage_kg, 3),
        tonnage=from_kg(tonnage_kg, measures.units),
        sets=tuple(format_set(each, measures) for each in efforts),
    )


def _why_no_estimate(efforts: Sequence[WorkoutSet], measures: Measures) -> str | None:
    lifts = [each for each in efforts if each.reps and not measures.exercise(each).station]
    if any(measures.moved_kg(each) is None for each in lifts):
        return "it needs your body weight, which your profile lacks"
    if any(measures.moved_kg(each) for each in lifts):
        return f"the formula holds only up to {MAX_REPS[measures.formula]} reps"
    return None


@dataclass(frozen=True)
class LoggedExercise:
    exercise: str
    exercise_key: str
    workouts: int
    last_date: date
