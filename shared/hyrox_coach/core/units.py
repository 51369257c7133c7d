"""Units. Weights and distances are stored in kilograms and metres, and shown in the athlete's."""

import re

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.vocabulary import DistanceUnit, WeightUnit

KG_PER_LB = 0.45359237
METRES_PER_MILE = 1609.344
METRES_IN: dict[DistanceUnit, float] = {"km": 1000, "mi": METRES_PER_MILE}

_RACE_KIT = re.compile(r"sled|farmer|sandbag|wall.?ball", re.IGNORECASE)
# Where the number on the kit is not the nearest pound.
_SOLD_AS_LB: dict[tuple[str, float], int] = {("wall", 6): 14, ("farm", 32): 70}


def to_kg(value: float, unit: WeightUnit) -> float:
    return value * KG_PER_LB if unit == "lb" else value


def from_kg(weight_kg: float, unit: WeightUnit) -> float:
    # Rounding undoes the conversion's float error, so that 225 lb comes back as 225.
    return round(weight_kg / KG_PER_LB if unit == "lb" else weight_kg, 3)


def as_labelled(weight_kg: float, unit: WeightUnit, exercise: str) -> float:
    """Race kit is made in whole kilograms, and gyms label it in whole pounds: 24 kg is 53 lb."""
    kit = _RACE_KIT.search(exercise)
    if unit == "kg" or not kit or weight_kg % 1:
        return from_kg(weight_kg, unit)
    return _SOLD_AS_LB.get((kit[0][:4].lower(), weight_kg)) or round(weight_kg / KG_PER_LB)


def format_weight(weight_kg: float, unit: WeightUnit = "kg", exercise: str = "") -> str:
    """`exercise` is a name or a key."""
    return f"{round(as_labelled(weight_kg, unit, exercise), 2 if unit == 'kg' else 1):g} {unit}"


def is_from_miles(distance_m: float) -> bool:
    """Such as 804.672 m, which is half a mile. A lane of 12.5 m or a lap of 400 m is not."""
    return distance_m > 80 and distance_m % 0.5 != 0


def known_in_metres(distance_m: float) -> bool:
    """Track repeats and races keep their names among those who count miles: 800 m, 1 km, 5 km."""
    on_a_track = distance_m < 1600 or (distance_m <= 3000 and distance_m % 100 == 0)
    return (on_a_track and not is_from_miles(distance_m)) or distance_m in (5000, 10_000)


def format_length(distance_m: float, unit: DistanceUnit) -> str:
    length = distance_m / METRES_IN[unit]
    return f"{round(length, 2 if length < 50 else 1):,g} {unit}"


def pace_clock(pace_s_per_km: float, unit: DistanceUnit) -> str:
    """The time for one kilometre, or for one mile."""
    return format_duration(pace_s_per_km * METRES_IN[unit] / 1000)
