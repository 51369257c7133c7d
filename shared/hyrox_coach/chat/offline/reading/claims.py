"""Checks a figure that the athlete quotes, as in "is it 75 wall balls?", against the rules."""

from collections.abc import Collection, Sequence

from hyrox_coach.core.units import to_kg
from hyrox_coach.rules.engine import M_PER_FOOT, StationRule
from hyrox_coach.rules.reading.figures import Aspect, Claim

_METRES_IN = {
    "m": 1.0,
    "metre": 1.0,
    "metres": 1.0,
    "km": 1000.0,
    "k": 1000.0,
    "feet": M_PER_FOOT,
    "foot": M_PER_FOOT,
}
# Gyms call the 4, 6 and 9 kg balls 9, 14 and 20 lb, and the targets 9 and 10 ft.
_ROUNDING_KG = 0.5
_ROUNDING_OF_FEET = 0.02


def claim_holds(
    claim: Claim, rules: Sequence[StationRule], aspects: Collection[Aspect]
) -> bool | None:
    """None where one word cannot answer: the figure is true of only some of what was asked."""
    verdicts = {_holds(claim, rule, aspects) for rule in rules}
    return verdicts.pop() if len(verdicts) == 1 else None


def _holds(claim: Claim, rule: StationRule, aspects: Collection[Aspect]) -> bool | None:
    value, slack = claim.value, 0.0
    figures: list[float | None]
    if claim.unit in ("kg", "lb"):
        if claim.unit == "lb":
            value, slack = to_kg(value, "lb"), _ROUNDING_KG
        figures = [rule.load_kg]
        if rule.station == "farmers_carry" and rule.load_kg:
            figures.append(2 * rule.load_kg)
    elif claim.unit in _METRES_IN:
        value *= _METRES_IN[claim.unit]
        slack = value * _ROUNDING_OF_FEET if claim.unit in ("feet", "foot") else 0.0
        figures = [rule.distance_m, rule.target_height_m]
        if rule.lengths and rule.distance_m:
            figures.append(rule.distance_m / rule.lengths)
    elif claim.unit:
        figures = [rule.reps]
    else:
        figures = [rule.load_kg] if "load" in aspects else []
        figures += [rule.distance_m, rule.reps, rule.lengths, rule.target_height_m]
    known = [figure for figure in figures if figure is not None]
    return any(abs(figure - value) <= slack for figure in known) if known else None
