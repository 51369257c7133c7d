"""A workout as it is shown: what was logged, and what follows from it."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import cast
from uuid import UUID

from hyrox_coach.core.units import from_kg
from hyrox_coach.core.vocabulary import WeightUnit, WorkoutType
from hyrox_coach.workouts.engine.load import WorkoutLoad, workout_load
from hyrox_coach.workouts.engine.measures import Measures, pace_s
from hyrox_coach.workouts.engine.prescribed import Prescribed
from hyrox_coach.workouts.engine.wording import format_pace, format_set
from hyrox_coach.workouts.engine.workout import SetType, Workout, WorkoutSet


@dataclass(frozen=True)
class LoggedSet:
    id: UUID
    step: str | None
    exercise: str
    exercise_key: str
    set_type: SetType
    weight_kg: float | None
    """With the sign that it was sent with"""
    weight_lb: float | None
    weight_unit: WeightUnit | None
    """The unit in which it was entered"""
    assistance_kg: float | None
    reps: int | None
    distance_m: float | None
    duration_s: int | None
    rpe: float | None
    notes: str | None
    pace_s: float | None
    text: str
    """The set in words, in the athlete's units"""


@dataclass(frozen=True)
class LoggedWorkout:
    id: UUID
    version: int
    """The value of its ETag"""
    started_at: datetime
    """On the clock of the place where it happened"""
    local_date: date
    type: WorkoutType
    title: str | None
    completed: bool
    duration_s: int | None
    distance_m: float | None
    rpe: float | None
    avg_hr: int | None
    max_hr: int | None
    calories: int | None
    notes: str | None
    sets: list[LoggedSet]
    prescribed: Prescribed | None
    message_id: str | None
    load: WorkoutLoad | None
    """Minutes × RPE, once it is completed"""
    tonnage_kg: float
    pace_s: float | None
    """Seconds a kilometre for runs, and for 500 m on an erg"""
    pace: str | None


def show_workout(workout: Workout, measures: Measures) -> LoggedWorkout:
    load = workout_load(workout)
    rounded = WorkoutLoad(
        round(load.load, 1), round(load.minutes, 1), round(load.rpe, 1), load.estimated
    )
    pace = pace_s(workout.type, workout.distance_m, workout.duration_s)
    return LoggedWorkout(
        **{**vars(workout), "sets": [_show_set(each, measures) for each in workout.sets]},
        load=rounded if workout.completed else None,
        tonnage_kg=round(sum(map(measures.tonnage_kg, workout.work_sets)), 3),
        pace_s=pace,
        pace=format_pace(workout.type, pace, measures.distance_units) if pace else None,
    )


def _show_set(done: WorkoutSet, measures: Measures) -> LoggedSet:
    weighed = done.weight_kg is not None or done.assistance_kg is not None
    # On an assisted machine people log the help as a plain weight, and expect to read it so.
    plain = (done.weight_entered or 0) > 0 and measures.exercise(done).load == "assisted"
    weight_kg = abs(done.net_kg) if plain else done.net_kg
    return LoggedSet(
        id=cast(UUID, done.id),
        step=done.step,
        exercise=done.exercise,
        exercise_key=done.exercise_key,
        set_type=done.set_type,
        weight_kg=from_kg(weight_kg, "kg") if weighed else None,
        weight_lb=from_kg(weight_kg, "lb") if weighed else None,
        weight_unit=(done.weight_entered_unit or "kg") if weighed else None,
        assistance_kg=round(max(-measures.net_kg(done), 0), 3) or None,
        reps=done.reps,
        distance_m=done.distance_m,
        duration_s=done.duration_s,
        rpe=done.rpe,
        notes=done.notes,
        pace_s=pace_s(measures.sport(done), done.distance_m, done.duration_s),
        text=format_set(done, measures),
    )
