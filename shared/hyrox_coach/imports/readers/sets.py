"""One set, from whichever file, within what the log can hold."""

from functools import lru_cache

from hyrox_coach.core.units import to_kg
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.imports.engine.records import FURTHEST_M, LONGEST_S, BadRow
from hyrox_coach.workouts.engine.workout import SetType, WorkoutSet

_HEAVIEST_KG = 10_000
_MOST_REPS = 10_000


@lru_cache(maxsize=4096)
def exercise_named(name: str) -> Exercise:
    return load_catalogue().resolve(name)


def make_set(
    name: str,
    set_type: SetType = "normal",
    *,
    weight: tuple[float, WeightUnit] | None = None,
    reps: float | None = None,
    distance_m: float | None = None,
    duration_s: float | None = None,
    rpe: float | None = None,
    notes: str | None = None,
) -> WorkoutSet:
    """Assistance is a negative weight in some apps, and a positive one in others."""
    if not (name := " ".join(name[:200].split())):
        raise BadRow("The row names no exercise.")
    exercise = exercise_named(name)
    kg = to_kg(abs(weight[0]), weight[1]) if weight else None
    for what, value, most in (
        ("weight", kg, _HEAVIEST_KG),
        ("number of reps", reps, _MOST_REPS),
        ("distance", distance_m, FURTHEST_M),
        ("time", duration_s, LONGEST_S),
        ("RPE", rpe, 10),
    ):
        if value is not None and not 0 <= value <= most:
            raise BadRow(f"The {what}, {value:.10g}, cannot be right.")
    assisted = weight is not None and (exercise.load == "assisted" or weight[0] < 0)
    return WorkoutSet(
        exercise=name,
        exercise_key=exercise.key[:400],
        set_type=set_type,
        weight_kg=None if assisted else kg,
        assistance_kg=kg if assisted else None,
        weight_entered=weight[0] if weight else None,
        weight_entered_unit=weight[1] if weight else None,
        reps=None if reps is None else int(reps),
        distance_m=distance_m,
        duration_s=None if duration_s is None else round(duration_s),
        rpe=rpe,
        notes=notes[:4000] if notes else None,
    )
