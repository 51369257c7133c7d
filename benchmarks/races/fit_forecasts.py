"""Fits the forecast of the time still to come: a median regression pooled over the cohorts."""

from dataclasses import dataclass

import numpy as np

from hyrox_coach.races.engine.features import forecast_terms, spread_terms
from hyrox_coach.races.engine.model import Forecast

from benchmarks.races.results import Array

# Pulls each cohort's own slopes, and the bends, toward the shared straight line.
_COHORT_PENALTY, _BEND_PENALTY, _NO_PENALTY = 300, 400, 1e-3
_ROUNDS = 5
_SMALLEST_RESIDUAL = 0.02
_DIGITS = 5


@dataclass(frozen=True)
class Stage:
    shared: Forecast
    cohort_weights: list[list[float]]
    spread_intercepts: list[float]


def fit_stage(scores: Array, cohort: Array, fold: Array, remaining_s: Array) -> Stage:
    """`scores` has a column for each known split. `cohort` numbers the rows' cohorts from 0.

    `fold` groups whole events, and serves to calibrate the interval.
    """
    known, cohorts = scores.shape[1], int(cohort.max()) + 1
    members = np.eye(cohorts, dtype=np.float32)[cohort]
    columns = list(scores.T.astype(np.float32))
    own = np.column_stack([np.ones(len(scores), np.float32), *columns])
    shared = np.column_stack(forecast_terms(columns))
    means = shared.mean(axis=0)
    design = np.hstack([*(own * members[:, [c]] for c in range(cohorts)), shared - means])
    penalty = [_NO_PENALTY, *[_COHORT_PENALTY] * known] * cohorts
    penalty += [1] * known + [_BEND_PENALTY] * (shared.shape[1] - known)
    offset = np.log(remaining_s).mean()
    target = (np.log(remaining_s) - offset).astype(np.float32)
    weights = _median_regression(design, target, np.diag(penalty))
    residual = target - design @ weights
    residual += _cost_of_a_new_venue(design, residual, np.diag(penalty), fold)

    spread_design = np.column_stack([members, *spread_terms(columns)])
    spread = np.linalg.lstsq(spread_design, np.log(np.abs(residual) + _SMALLEST_RESIDUAL))[0]
    scaled = residual / np.exp(spread_design @ spread)
    low, high = np.quantile(scaled, (0.1, 0.9))
    # Stretch each cohort's interval until it holds 80% of that cohort.
    reach = np.maximum(scaled / low, scaled / high)
    spread[:cohorts] += [np.log(np.quantile(reach[cohort == c], 0.8)) for c in range(cohorts)]

    own_weights = weights[: cohorts * (known + 1)].reshape(cohorts, known + 1).astype(float)
    shared_weights = weights[own_weights.size :]
    own_weights[:, 0] += offset - means @ shared_weights
    return Stage(
        Forecast(_short(shared_weights), _short(spread[cohorts:]), *_short(np.array([low, high]))),
        [_short(row) for row in own_weights],
        _short(spread[:cohorts]),
    )


def _median_regression(design: Array, target: Array, penalty: Array) -> Array:
    """Reweighted least squares. A long race counts for more, as errors are judged in seconds."""
    row_weights = np.ones(len(target), np.float32)
    for _ in range(_ROUNDS):
        root = np.sqrt(row_weights / row_weights.mean())
        weighted = design * root[:, None]
        solved = np.linalg.solve(weighted.T @ weighted + penalty, weighted.T @ (target * root))
        weights: Array = solved.astype(np.float32)
        fitted = design @ weights
        row_weights = np.exp(fitted) / np.maximum(np.abs(target - fitted), _SMALLEST_RESIDUAL)
    return weights


def _cost_of_a_new_venue(design: Array, residual: Array, penalty: Array, fold: Array) -> Array:
    """How each residual grows when its event is left out, by one least-squares step.

    The bends partly learn the venues in the file, so the fit's own residuals are too small.
    """
    growth = np.zeros_like(residual)
    parts = [fold == each for each in np.unique(fold)]
    grams = [(design[rows].T @ design[rows]).astype(float) for rows in parts]
    pulls = [(design[rows].T @ residual[rows]).astype(float) for rows in parts]
    gram, pull = sum(grams) + penalty, sum(pulls)
    with_all = np.linalg.solve(gram, pull)
    for rows, own_gram, own_pull in zip(parts, grams, pulls, strict=True):
        without = np.linalg.solve(gram - own_gram, pull - own_pull)
        growth[rows] = design[rows] @ (with_all - without).astype(np.float32)
    return growth


def _short(values: Array) -> list[float]:
    return [round(float(value), _DIGITS) for value in values]
