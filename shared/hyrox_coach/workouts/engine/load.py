"""Training load of any sport: minutes times RPE (Foster et al. 2001)."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.workouts.engine.measures import type_of_sport
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

HARD_RPE = 7

# What stands in for a missing value: RPE, and minutes.
_TYPICAL: dict[WorkoutType, tuple[float, float]] = {
    "hyrox_simulation": (8, 75),
    "run": (5, 40),
    "strength": (6, 50),
    "hybrid": (7, 50),
    "skierg": (6, 30),
    "row": (6, 30),
    "ride": (4, 60),
    "swim": (5, 35),
    "walk": (2, 40),
    "technique": (4, 40),
    "recovery": (2, 30),
    "race": (9, 90),
    "other": (5, 45),
}
_MINUTES_PER_KM: dict[WorkoutType, float] = {
    "run": 6,
    "skierg": 4.5,
    "row": 4.3,
    "ride": 2.4,
    "swim": 22,
    "walk": 12,
}
_MINUTES_PER_SET = 3
# Beyond this, a gym session's timer was left running.
_LONGEST_GYM_MINUTES = 240


@dataclass(frozen=True)
class WorkoutLoad:
    load: float
    minutes: float
    rpe: float
    estimated: bool
    """The RPE or the duration was not logged, and a typical value stands in."""


@dataclass(frozen=True)
class DailyLoad:
    date: date
    load: float
    estimated: bool = False


def workout_load(workout: Workout) -> WorkoutLoad:
    minutes = (workout.duration_s or 0) / 60
    timed = minutes > 0 and (workout.type != "strength" or minutes <= _LONGEST_GYM_MINUTES)
    if not timed:
        minutes = _likely_minutes(workout)
    rpe = _likely_rpe(workout) if workout.rpe is None else workout.rpe
    return WorkoutLoad(minutes * rpe, minutes, rpe, estimated=not timed or workout.rpe is None)


def loads_by_day(workouts: Iterable[Workout]) -> list[DailyLoad]:
    """The days with a completed workout, oldest first."""
    days: defaultdict[date, list[WorkoutLoad]] = defaultdict(list)
    for workout in workouts:
        if workout.completed:
            days[workout.local_date].append(workout_load(workout))
    return [
        DailyLoad(day, sum(each.load for each in loads), any(each.estimated for each in loads))
        for day, loads in sorted(days.items())
    ]


def _likely_minutes(workout: Workout) -> float:
    per_km = _MINUTES_PER_KM.get(workout.type)
    if per_km and workout.distance_m:
        return workout.distance_m / 1000 * per_km
    if workout.sets:
        return min(sum(map(_set_minutes, workout.sets)), _LONGEST_GYM_MINUTES)
    return _TYPICAL[workout.type][1]


def _set_minutes(done: WorkoutSet) -> float:
    per_km = _MINUTES_PER_KM[type_of_sport(done.exercise_key) or "run"]
    moving = (done.duration_s or 0) / 60 or (done.distance_m or 0) / 1000 * per_km
    return max(moving, _MINUTES_PER_SET)


def _likely_rpe(workout: Workout) -> float:
    rated = [each.rpe for each in workout.work_sets if each.rpe is not None]
    return fmean(rated) if rated else _TYPICAL[workout.type][0]
