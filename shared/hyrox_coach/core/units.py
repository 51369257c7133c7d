"""Units. Weights are stored in kilograms, and shown in the athlete's unit."""

from hyrox_coach.core.vocabulary import WeightUnit

KG_PER_LB = 0.45359237
METRES_PER_MILE = 1609.344


def to_kg(value: float, unit: WeightUnit) -> float:
    return value * KG_PER_LB if unit == "lb" else value


def from_kg(weight_kg: float, unit: WeightUnit) -> float:
    # Rounding undoes the conversion's float error, so that 225 lb comes back as 225.
    return round(weight_kg / KG_PER_LB if unit == "lb" else weight_kg, 3)


def format_weight(weight_kg: float, unit: WeightUnit = "kg") -> str:
    return f"{round(from_kg(weight_kg, unit), 2 if unit == 'kg' else 1):g} {unit}"
