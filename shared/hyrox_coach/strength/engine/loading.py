"""What can really be loaded: a bar and its plates, a rack of dumbbells, a weight stack."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import gcd, inf

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.units import from_kg, to_kg
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.exercises.engine.exercise import Exercise

SAME_KG = 0.02
"""Weights this close are the same weight, converted between units."""

_BARS = ("barbell", "ez_bar", "trap_bar", "smith_machine")
_BAR: dict[WeightUnit, float] = {"kg": 20, "lb": 45}
_LIGHT_BAR: dict[WeightUnit, float] = {"kg": 10, "lb": 25}
_PLATES: dict[WeightUnit, tuple[float, ...]] = {
    "kg": (25, 20, 15, 10, 5, 2.5, 1.25),
    "lb": (45, 35, 25, 10, 5, 2.5),
}
_STEP: dict[WeightUnit, float] = {"kg": 2.5, "lb": 5}
_HEAVIEST: dict[WeightUnit, int] = {"kg": 600, "lb": 1320}
_RACKS: dict[tuple[str, WeightUnit], tuple[float, ...]] = {
    ("kettlebell", "kg"): (4, 6, 8, *range(12, 65, 4)),
    ("kettlebell", "lb"): tuple(range(10, 141, 5)),
    ("wall_ball", "kg"): (2, 3, 4, 6, 9, 12, 14),
    ("wall_ball", "lb"): (4, 6, 8, 10, 14, 20, 30),
    ("sandbag", "kg"): tuple(range(5, 101, 5)),
    ("sandbag", "lb"): tuple(range(10, 221, 10)),
    ("sled", "kg"): tuple(range(20, 501, 5)),
    ("sled", "lb"): tuple(range(40, 1101, 10)),
}


@dataclass(frozen=True)
class Loadable:
    """Every weight on offer, lightest first. Assistance is negative."""

    weights_kg: tuple[float, ...]
    bar_kg: float | None = None
    plate_unit: WeightUnit | None = None
    plates: Mapping[float, tuple[float, ...]] = field(default_factory=dict)
    """For each weight on a bar, the plates of one side, in `plate_unit`."""

    def nearest(self, target_kg: float, least_kg: float = -inf, most_kg: float = inf) -> float:
        """A tie goes to the lighter. If nothing is under `most_kg`, this is the lightest."""
        weights = self.weights_kg
        last = max(bisect_right(weights, most_kg + SAME_KG) - 1, 0)
        first = min(bisect_left(weights, least_kg - SAME_KG), last)
        above = bisect_left(weights, target_kg, first, last)
        lighter, heavier = weights[max(above - 1, first)], weights[above]
        return lighter if target_kg - lighter <= heavier - target_kg + 1e-9 else heavier

    def step_kg(self, from_weight_kg: float) -> float:
        """The smallest step up from about this weight."""
        here = self.nearest(from_weight_kg)
        return self.nearest(here, least_kg=here + 2 * SAME_KG) - here


def loadable_for(exercise: Exercise, profile: Profile, used_kg: Sequence[float] = ()) -> Loadable:
    """`used_kg`, newest last, are weights that the athlete has lifted, so their gym has them."""
    unit = profile.units
    used = [from_kg(weight, unit) for weight in used_kg]
    if exercise.implement in _BARS:
        return _bar_for(exercise, profile, used_kg)
    if exercise.implement == "dumbbell":
        return _rack([*_dumbbells(unit, used), *used], unit)
    if rack := _RACKS.get((exercise.implement, unit)):
        return _rack([*rack, *used], unit)
    last_kg = used_kg[-1] if used_kg else 0
    unit = _stack_unit(last_kg, unit)
    step, latest = _STEP[unit], from_kg(last_kg, unit)
    # Stacks are marked in all sorts of ways, so steps are counted from a weight known to exist.
    stack = [latest % step + step * count for count in range(-80, 400)]
    if exercise.load == "assisted" or latest < 0:
        return _rack([0, *(weight for weight in stack if weight < 0)], unit)
    lightest = [0] if exercise.load == "bodyweight" else []
    return _rack([*lightest, *(w for w in stack if w >= min(step, latest or step))], unit)


def _stack_unit(weight_kg: float, usual: WeightUnit) -> WeightUnit:
    """A stack on which the athlete lifted 65.771 kg is marked in pounds."""

    def is_round(unit: WeightUnit) -> bool:
        halves = from_kg(weight_kg, unit) * 2
        return abs(halves - round(halves)) < 0.01

    other: WeightUnit = "lb" if usual == "kg" else "kg"
    return other if is_round(other) and not is_round(usual) else usual


def _dumbbells(unit: WeightUnit, used: Sequence[float]) -> list[float]:
    if unit == "lb":
        return [2, 3, 5, 8, 10, 12, *range(15, 201, 5)]
    telling = [weight for weight in used if weight > 10 and weight % 10]
    step = 2 if telling and telling[-1] % 2 == 0 else 2.5
    return [*range(1, 10), *(10 + step * count for count in range(41))]


def _rack(weights: Sequence[float], unit: WeightUnit) -> Loadable:
    return Loadable(tuple(sorted({_kilograms(weight, unit) for weight in weights})))


def _kilograms(weight: float, unit: WeightUnit) -> float:
    return round(to_kg(round(weight, 3), unit), 6) + 0.0


def _bar_for(exercise: Exercise, profile: Profile, used_kg: Sequence[float]) -> Loadable:
    unit = profile.units
    if profile.plates_kg and not all(map(_is_in_pounds, profile.plates_kg)):
        unit = "kg"
    plates = tuple(_marked(plate, unit) for plate in profile.plates_kg) or _PLATES[unit]
    bar = _BAR[unit] if profile.bar_kg is None else _marked(profile.bar_kg, unit)
    if exercise.implement == "ez_bar":
        bar = min(bar, _LIGHT_BAR[unit])
    # Curls and raises are often done with a short bar, which the log gives away.
    if not exercise.compound and used_kg and profile.bar_kg is None:
        bar = min(bar, max(from_kg(min(used_kg), unit), 0))
    return _barbell(bar, tuple(sorted(set(plates), reverse=True)), unit)


def _is_in_pounds(weight_kg: float) -> bool:
    pounds = from_kg(weight_kg, "lb")
    size = 1.25 if pounds > 1.1 else 0.25
    return abs(pounds - round(pounds / size) * size) <= 0.005 * pounds + 0.01


def _marked(weight_kg: float, unit: WeightUnit) -> float:
    """The number on the plate: 45 for 20.41 kg."""
    value = from_kg(weight_kg, unit)
    return round(value * 4) / 4 if unit == "lb" and _is_in_pounds(weight_kg) else value


@lru_cache(maxsize=32)
def _barbell(bar: float, plates: tuple[float, ...], unit: WeightUnit) -> Loadable:
    """The fewest plates for each weight. Taking the biggest first can miss: 30 is 15 + 15."""
    hundredths = {round(plate * 100): plate for plate in plates}
    grain = gcd(*hundredths)
    sides: dict[int, tuple[float, ...]] = {0: ()}
    for side in range(grain, _HEAVIEST[unit] * 50, grain):
        ways = [size for size in hundredths if side - size in sides]
        if ways:
            size = min(ways, key=lambda size: len(sides[side - size]))
            sides[side] = (hundredths[size], *sides[side - size])
    loads = {_kilograms(bar + side / 50, unit): on_side for side, on_side in sides.items()}
    return Loadable(tuple(loads), _kilograms(bar, unit), unit, loads)
