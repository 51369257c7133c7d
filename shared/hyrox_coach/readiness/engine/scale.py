"""From points to a score, and from a score to a load multiplier."""

from collections.abc import Iterable
from itertools import pairwise
from math import floor

from hyrox_coach.readiness.engine.result import Factor

Curve = tuple[tuple[float, float], ...]

_BANDS: Curve = (
    *((0, 0.85), (49, 0.89)),
    *((50, 0.90), (59, 0.94)),
    *((60, 0.95), (69, 0.99)),
    *((70, 1.00), (79, 1.04)),
    *((80, 1.05), (89, 1.09)),
    *((90, 1.10), (100, 1.15)),
)


def along(curve: Curve, x: float) -> float:
    """Straight between the curve's points, and flat beyond its ends."""
    for (x0, y0), (x1, y1) in pairwise(curve):
        if x <= x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return curve[-1][1]


def factor(name: str, points: float, reason: str) -> Factor:
    # Adding zero turns -0.0 into 0.0.
    return Factor(name, round(points, 1) + 0.0, reason)


def score_of(start: int, factors: Iterable[Factor]) -> int:
    total = round(start + sum(each.points for each in factors), 1)
    return min(max(floor(total + 0.5), 0), 100)


def multiplier_for(score: int) -> float:
    return round(along(_BANDS, score), 3)
