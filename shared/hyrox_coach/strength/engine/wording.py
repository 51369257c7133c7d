"""A prescription in words, in the athlete's unit."""

from collections.abc import Sequence
from itertools import groupby

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.units import format_weight
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.strength.engine.prescription import Prescription
from hyrox_coach.strength.engine.sets import PlannedSet, describe_weight
from hyrox_coach.strength.engine.stagnation import Stagnation


def describe_sets(exercise: Exercise, sets: Sequence[PlannedSet], unit: WeightUnit) -> str:
    """Such as "3 × 5 at 100 kg", or "1 × 7 at 75 kg, 1 × 6 at 85 kg"."""

    def one(each: PlannedSet) -> str:
        amount = f"{each.distance_m:g} m" if each.distance_m else each.reps
        text = f"{amount or format_duration(each.duration_s or 0)}"
        if not each.weight_kg:
            return text
        link = "with" if each.weight_kg < 0 or exercise.load == "assisted" else "at"
        return f"{text} {link} {describe_weight(exercise, each.weight_kg, unit)}"

    return ", ".join(f"{len(list(same))} × {text}" for text, same in groupby(map(one, sets)))


def describe_plates(prescription: Prescription) -> str | None:
    if prescription.bar_kg is None or prescription.plate_unit is None:
        return None
    bar = format_weight(prescription.bar_kg, prescription.plate_unit)
    if not prescription.plates:
        return f"the empty {bar} bar"
    side = " + ".join(f"{plate:g}" for plate in prescription.plates)
    return f"{side} {prescription.plate_unit} on each side of the {bar} bar"


def describe_trend(exercise: Exercise, report: Stagnation | None, unit: WeightUnit) -> str:
    if report is None or not report.workouts_analysed:
        return f"I have no recent full-effort workouts of {exercise.name} to judge by."
    tops = ", ".join(
        f"{describe_weight(exercise, weight_kg, unit)} × {reps}"
        for weight_kg, reps in zip(report.recent_weights_kg, report.recent_reps, strict=True)
    )
    verdict = {
        "progressing": f"{exercise.name} is still moving up.",
        "plateau": f"{exercise.name} has stalled, with no gain in {report.days} days.",
        "declining": f"{exercise.name} has slipped over the last {report.days} days.",
        "too_early": f"It is too early to call {exercise.name} stalled: "
        "that takes four workouts over three weeks.",
    }[report.trend]
    return " ".join((verdict, f"Your top sets were {tops}.", *report.suggestions))
