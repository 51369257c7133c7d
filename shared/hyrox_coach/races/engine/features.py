"""What a mid-race forecast is computed from.

These use only arithmetic and `abs`, so that the fitting script can pass whole columns through
the same code.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

_LOWEST, _HIGHEST = -4, 5
_LEVEL_BENDS = (-1, 0, 1.5)
_CONTRAST_BENDS = (-0.6, 0, 0.6)


def standard_score(log_ratio: Any, log_scale: float) -> Any:
    """Limited, so that one freak split cannot carry the forecast away."""
    score = log_ratio / log_scale
    return (abs(score - _LOWEST) - abs(score - _HIGHEST) + _LOWEST + _HIGHEST) / 2


def forecast_terms(scores: Sequence[Any]) -> list[Any]:
    """Bent lines in each split, in its gap to the athlete's level, and in each run's change.

    The gaps and changes tell a tiring athlete from a steady one, and hint at the venue's layout.
    """
    level = sum(scores) / len(scores)
    contrasts = [score - level for score in scores]
    contrasts += [later - earlier for earlier, later in pairwise(scores[::2])]
    return [
        *scores,
        *(abs(score - bend) for score in scores for bend in _LEVEL_BENDS),
        *(abs(contrast - bend) for contrast in contrasts for bend in _CONTRAST_BENDS),
    ]


def spread_terms(scores: Sequence[Any]) -> list[Any]:
    """Slow races and uneven ones are harder to forecast."""
    level = sum(scores) / len(scores)
    return [level, sum(abs(score - level) for score in scores) / len(scores)]
