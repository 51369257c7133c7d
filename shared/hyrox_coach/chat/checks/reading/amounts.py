"""Whether two figures are the same, allowing for units and rounding."""

from collections.abc import Iterable

from hyrox_coach.core.units import KG_PER_LB, METRES_PER_MILE
from hyrox_coach.language.quantities import SECONDS, Quantity
from hyrox_coach.rules.engine import M_PER_FOOT

# Each unit's measure, and its size in that measure's base unit.
_SIZES: dict[str | None, tuple[str, float]] = {
    "kg": ("kg", 1),
    "lb": ("kg", KG_PER_LB),
    "m": ("m", 1),
    "cm": ("m", 0.01),
    "km": ("m", 1000),
    "ft": ("m", M_PER_FOOT),
    "mi": ("m", METRES_PER_MILE),
    **{unit: ("s", seconds) for unit, seconds in SECONDS.items()},
}


def measure(unit: str | None) -> str | None:
    return _SIZES[unit][0] if unit in _SIZES else unit


def size(unit: str | None) -> float:
    return _SIZES[unit][1] if unit in _SIZES else 1


def in_base(quantity: Quantity) -> list[float]:
    """Its value, or both ends of its range, in kilograms, metres or seconds."""
    ends = (quantity.value, quantity.high)
    return [end * size(quantity.unit) for end in ends if end is not None]


def is_rounded(value: float, unit: str | None, exact: float, *, loosely: bool = False) -> bool:
    """Whether `value` in `unit` is a fair way to say `exact`, which is in the base unit."""
    wanted = exact / size(unit)
    gap = abs(value - wanted)
    if unit in ("lb", "ft", "mi"):
        # A 6 kg ball is sold as 14 lb, and 202 kg is said as 445 lb.
        allowed = max(min(1.05, wanted * 0.07), wanted * 0.015)
    elif unit == "month":
        allowed = 0.25
    else:
        allowed = min(0.5 if value % 1 == 0 else 0.05, wanted * 0.04)
    if loosely:
        allowed = max(allowed, wanted * 0.03)
    return gap <= allowed + 1e-6


def is_among(
    value: float, unit: str | None, known: Iterable[float], *, loosely: bool = True
) -> bool:
    return any(is_rounded(value, unit, exact, loosely=loosely) for exact in known)
