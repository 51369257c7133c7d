"""Entries that are possible but look like slips of the thumb. They are saved, with a warning."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median_low

from hyrox_coach.core.units import KG_PER_LB, format_weight, from_kg, to_kg
from hyrox_coach.core.vocabulary import DistanceUnit, WeightUnit
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.workouts.engine.measures import Measures, pace_s
from hyrox_coach.workouts.engine.wording import (
    format_day,
    format_distance,
    format_minutes,
    format_pace,
)
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

# Each is beyond nearly every competitor in the sport concerned.
_HEAVIEST_KG = {"dumbbell": 120, "kettlebell": 100, "wall_ball": 30, "machine": 800, "sled": 600}
_HEAVIEST_OTHER_KG = 400
_HEAVIEST_ADDED_KG = 150
_MOST_REPS_UNDER_LOAD = 100
_FASTEST_PACE_S = {"run": 130, "row": 70, "skierg": 72}
_FASTEST_SPRINT_PACE_S = {"run": 92, "row": 58, "skierg": 60}
_SLOWEST_PACE_S = {"run": 1500, "row": 400, "skierg": 400}
_LONGEST_M = dict.fromkeys(("run", "row", "skierg", "walk"), 100_000) | {
    "ride": 400_000,
    "swim": 20_000,
}
_FASTEST_M_PER_S = {"ride": 17, "swim": 2.2, "walk": 4.5}
_LONGEST_S = 6 * 3600
# A jump is doubtful when it is both this many times the usual weight and this far above it.
_JUMP, _JUMP_KG = 1.6, 25


@dataclass(frozen=True)
class EntryWarning:
    field: str
    code: str
    detail: str
    suggested_kg: float | None = None
    """The weight that was probably meant"""


def check_entry(
    workout: Workout, recent_kg: Mapping[str, Sequence[float]], measures: Measures, today: date
) -> list[EntryWarning]:
    """`recent_kg` has, by exercise key, the heaviest set of each of its other recent workouts."""
    unit = measures.distance_units
    warnings = list(_check_totals(workout, today, unit))
    for index, done in enumerate(workout.sets):
        usual_kg = usual_top_kg(recent_kg.get(done.exercise_key, ()))
        at = f"sets.{index}."
        if warning := _check_weight(done, usual_kg, workout.sets, measures, at):
            warnings.append(warning)
        if _too_many_reps(done, measures):
            detail = f"{done.exercise}: {done.reps} reps is a great many. Is that a slip?"
            warnings.append(EntryWarning(f"{at}reps", "implausible_reps", detail))
        warnings += _check_pace(measures.sport(done), done.distance_m, done.duration_s, at, unit)
    return warnings


def beyond_belief(done: WorkoutSet, measures: Measures) -> bool:
    """Whatever the athlete's history. Such a set makes no record."""
    return (
        too_heavy(measures.exercise(done), done.net_kg)
        or _too_many_reps(done, measures)
        or _too_fast(measures.sport(done), done.distance_m, done.duration_s)
    )


def usual_top_kg(tops_kg: Sequence[float]) -> float | None:
    """The heaviest of them, leaving out earlier slips."""
    if not tops_kg:
        return None
    middle = median_low(tops_kg)
    return max(top for top in tops_kg if top <= middle * 3)


def too_heavy(exercise: Exercise, weight_kg: float) -> bool:
    limit = _HEAVIEST_KG.get(exercise.implement, _HEAVIEST_OTHER_KG)
    if exercise.load != "external":
        limit = _HEAVIEST_ADDED_KG
    return abs(weight_kg) > limit


def _too_many_reps(done: WorkoutSet, measures: Measures) -> bool:
    heavy = measures.net_kg(done) >= 40 and measures.exercise(done).measure == "reps"
    return (done.reps or 0) > (_MOST_REPS_UNDER_LOAD if heavy else 1000)


def _too_fast(sport: str, distance_m: float | None, duration_s: int | None) -> bool:
    pace = pace_s(sport, distance_m, duration_s)
    limits = _FASTEST_PACE_S if (distance_m or 0) >= 1000 else _FASTEST_SPRINT_PACE_S
    return pace is not None and pace < limits[sport]


def _check_weight(
    done: WorkoutSet,
    usual_kg: float | None,
    sets: Sequence[WorkoutSet],
    measures: Measures,
    at: str,
) -> EntryWarning | None:
    weight_kg, unit = abs(done.net_kg), done.weight_entered_unit or "kg"
    beside = [
        other.weight_kg
        for other in sets
        if other.exercise_key == done.exercise_key and other.is_work and other.weight_kg
    ]
    near_kg = usual_kg or (median_low(beside) if len(beside) > 1 else None)
    # Within one workout weights climb steeply on purpose, so that needs a larger jump.
    jump = _JUMP if usual_kg else 4
    if near_kg and done.weight_kg and weight_kg > max(near_kg * jump, near_kg + _JUMP_KG):
        known = "your recent best" if usual_kg else "your other sets"
        problem = f"is far above {known} of {format_weight(near_kg, unit)}"
    elif too_heavy(measures.exercise(done), done.net_kg):
        problem = "is more than almost anyone uses"
    elif (
        usual_kg and done.set_type in ("normal", "top") and 0 < (done.weight_kg or 0) < usual_kg / 7
    ):
        problem = f"is far below your recent best of {format_weight(usual_kg, unit)}"
    else:
        return None
    meant_kg = _probably_meant_kg(weight_kg, near_kg, unit) if near_kg else None
    ask = f"Did you mean {format_weight(meant_kg, unit)}?" if meant_kg else "Is that a slip?"
    detail = f"{done.exercise}: {format_weight(weight_kg, unit)} {problem}. {ask}"
    return EntryWarning(f"{at}weight_{unit}", "implausible_weight", detail, meant_kg)


def _probably_meant_kg(weight_kg: float, near_kg: float, unit: WeightUnit) -> float | None:
    """The closest weight that a stray digit, a lost decimal point or the wrong unit explains."""
    typed = from_kg(weight_kg, unit)
    digits = f"{typed:.3f}".rstrip("0").rstrip(".")
    shorter = (digits[:n] + digits[n + 1 :] for n in range(len(digits)))
    options = [float(text) for text in shorter if text.strip(".")]
    options += [typed / 10, typed / 100, typed * 10]
    options += [typed * KG_PER_LB] if unit == "kg" else []
    near = from_kg(near_kg, unit)
    close = [option for option in options if abs(option - near) <= 0.25 * near]
    # What can be put on a bar is likelier than what cannot: 86 before 84.6.
    best = min(close, key=lambda option: (option % 0.25 != 0, abs(option - near)), default=None)
    return best and round(to_kg(best, unit), 3)


def _check_pace(
    sport: str, distance_m: float | None, duration_s: int | None, at: str, unit: DistanceUnit
) -> Iterator[EntryWarning]:
    pace = pace_s(sport, distance_m, duration_s)
    if pace is not None and (
        _too_fast(sport, distance_m, duration_s) or pace > _SLOWEST_PACE_S[sport]
    ):
        problem = f"a pace of {format_pace(sport, pace, unit)}"
    elif duration_s and (distance_m or 0) / duration_s > _FASTEST_M_PER_S.get(sport, math.inf):
        problem = f"faster than almost any {sport}"
    else:
        return
    detail = f"That is {problem}. Check the distance and the time."
    yield EntryWarning(f"{at}duration_s", "implausible_pace", detail)


def _check_totals(workout: Workout, today: date, unit: DistanceUnit) -> Iterator[EntryWarning]:
    distance_m, duration_s = workout.distance_m or 0, workout.duration_s or 0
    if workout.completed and workout.local_date > today:
        detail = f"It is marked completed, but {format_day(workout.local_date)} is still to come."
        yield EntryWarning("started_at", "completed_in_future", detail)
    if (
        workout.type in _LONGEST_M
        and distance_m
        and not 50 <= distance_m <= _LONGEST_M[workout.type]
    ):
        length = format_distance(distance_m, workout.type, unit)
        detail = f"The distance is {length}. Was it meant in another unit?"
        yield EntryWarning("distance_m", "implausible_distance", detail)
    elif paces := list(_check_pace(workout.type, distance_m, duration_s, "", unit)):
        yield from paces
    elif duration_s > _LONGEST_S:
        detail = f"It lasted {format_minutes(duration_s)}. Was the timer left running?"
        yield EntryWarning("duration_s", "implausible_duration", detail)
    elif 0 < duration_s <= 120 and not distance_m:
        detail = f"It lasted {duration_s} seconds. Did you mean {duration_s} minutes?"
        yield EntryWarning("duration_s", "implausible_duration", detail)
