"""An experiment's result. The athlete is the unit, since one athlete's workouts are alike."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from scipy import stats

from hyrox_coach.experiments.engine import Arm

MIN_ATHLETES = 10
# Looks before the planned end must be very sure, which leaves most of a 5% error for the last.
_FINAL_ERROR, _INTERIM_ERROR = 0.04, 0.001
_SPLIT_ERROR = 0.001


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class ArmResult:
    arm: str
    weight: float
    exposed: int
    measured: int
    mean: Estimate | None
    """With a 95% interval."""
    difference: Estimate | None
    """From the control, with the interval that a claim rests on."""


@dataclass(frozen=True)
class Comparison:
    arms: list[ArmResult]
    split_is_sound: bool
    differing: list[str]


def _estimate(value: float, standard_error: float, freedom: float, error: float) -> Estimate:
    margin = float(stats.t.isf(error / 2, freedom)) * standard_error
    return Estimate(value, value - margin, value + margin)


def _mean(values: Sequence[float]) -> Estimate | None:
    if len(values) < 2:
        return None
    return _estimate(
        fmean(values), math.sqrt(variance(values) / len(values)), len(values) - 1, 0.05
    )


def _difference(arm: Sequence[float], control: Sequence[float], error: float) -> Estimate | None:
    n, m = len(arm), len(control)
    if min(n, m) < MIN_ATHLETES:
        return None
    ours, theirs = variance(arm), variance(control)
    pooled = ((n - 1) * ours + (m - 1) * theirs) / (n + m - 2) * (1 / n + 1 / m)
    # Welch's error alone is too small when a small arm happens to agree with itself.
    squared_error = max(ours / n + theirs / m, pooled)
    if squared_error == 0:
        return None
    return _estimate(fmean(arm) - fmean(control), math.sqrt(squared_error), min(n, m) - 1, error)


def compare(
    arms: Sequence[Arm], outcomes: Mapping[str, Sequence[float | None]], *, final: bool
) -> Comparison:
    """`outcomes` has a value for each exposed athlete: None with nothing to measure."""
    exposed = [len(outcomes.get(arm.value, ())) for arm in arms]
    measured = [[it for it in outcomes.get(arm.value, ()) if it is not None] for arm in arms]
    error = (_FINAL_ERROR if final else _INTERIM_ERROR) / (len(arms) - 1)
    results = [
        ArmResult(
            arm.value,
            arm.weight,
            count,
            len(values),
            _mean(values),
            None if arm is arms[0] else _difference(values, measured[0], error),
        )
        for arm, count, values in zip(arms, exposed, measured, strict=True)
    ]
    sound = not any(exposed) or all(
        stats.binomtest(count, sum(exposed), arm.weight).pvalue >= _SPLIT_ERROR
        for arm, count in zip(arms, exposed, strict=True)
    )
    differing = [
        it.arm for it in results if sound and it.difference and it.difference.excludes_zero
    ]
    return Comparison(results, sound, differing)
