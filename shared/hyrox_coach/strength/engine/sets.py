"""A planned set, and the means to put one on an athlete's equipment."""

from dataclasses import dataclass, replace

from hyrox_coach.core.units import as_labelled, format_weight
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.strength.engine.base_load import Scale
from hyrox_coach.strength.engine.loading import Loadable
from hyrox_coach.workouts.engine.workout import SetType


@dataclass(frozen=True)
class PlannedSet:
    set_type: SetType = "normal"
    weight_kg: float | None = None
    """Per hand for dumbbells, added to the body for body-weight lifts, the help if assisted."""
    weight: float | None = None
    """The same in the athlete's unit."""
    reps: int | None = None
    distance_m: float | None = None
    duration_s: int | None = None
    rpe: float | None = None
    """The target."""
    rest_s: int | None = None
    plates: tuple[float, ...] = ()
    """For each side of the bar."""
    cut: float = 0.0
    """The share taken off during this workout."""
    uncut_weight_kg: float | None = None
    readiness_score: int | None = None
    """The score that it was planned on. A later, lower one lightens it."""
    multiplier: float | None = None
    """What the day has already done to its load. None where readiness leaves the load alone."""
    doubted_kg: float | None = None
    """The last set's weight, if it was not followed because it looked mistyped."""


@dataclass(frozen=True)
class Rig:
    """One exercise on one athlete's equipment. It takes signed weights: help is negative."""

    exercise: Exercise
    loadable: Loadable
    scale: Scale
    unit: WeightUnit

    def shown_kg(self, weight_kg: float) -> float:
        return round(abs(weight_kg) if self.exercise.load == "assisted" else weight_kg, 6)

    def planned(
        self,
        set_type: SetType,
        weight_kg: float,
        reps: int | None,
        rpe: float | None,
        rest_s: int | None,
    ) -> PlannedSet:
        shown_kg = self.shown_kg(weight_kg)
        return PlannedSet(
            set_type,
            shown_kg,
            as_labelled(shown_kg, self.unit, self.exercise.key),
            reps,
            rpe=rpe,
            rest_s=rest_s,
            plates=self.loadable.plates.get(weight_kg, ()),
        )

    def reloaded(self, planned: PlannedSet, weight_kg: float) -> PlannedSet:
        new = self.planned(planned.set_type, weight_kg, None, None, None)
        return replace(planned, weight_kg=new.weight_kg, weight=new.weight, plates=new.plates)

    def describe(self, weight_kg: float) -> str:
        return describe_weight(self.exercise, weight_kg, self.unit)


def describe_weight(exercise: Exercise, weight_kg: float, unit: WeightUnit) -> str:
    amount = format_weight(abs(weight_kg), unit, exercise.key)
    if not weight_kg:
        return "no added weight" if exercise.load == "external" else "body weight"
    if weight_kg < 0 or exercise.load == "assisted":
        return f"{amount} of help"
    if exercise.load == "bodyweight":
        return f"body weight + {amount}"
    return f"{amount} per hand" if exercise.per_hand else amount
