"""Fits the ratings' weights to athletes' own ratings of their readiness."""

from collections.abc import Sequence

import numpy as np

from hyrox_coach.readiness.engine.ratings import WEIGHTS, Weight, Weights, steps_from_middle

from benchmarks.readiness_data import Player

_RIDGE = 1.0
# The scale: a step more of both fatigue and soreness costs this much.
_FATIGUED_AND_SORE_POINTS = 14
# Adding weight on a bad day is the worse mistake, so good answers earn less than the fit says.
_CAUTION = 0.75
# Every answer counts in the right direction, even where these athletes' ratings ignore it.
_LEAST = Weight(bad=2.0, good=0.5)


def fit_weights(players: Sequence[Player]) -> Weights:
    """Ridge regression within athletes, each counting equally, rounded to half points."""
    size = 2 * len(WEIGHTS)
    gram, moments = _RIDGE * np.eye(size), np.zeros(size)
    for player in players:
        rated = [each for each in player.history.checkins if each.date in player.self_ratings]
        steps = np.array(
            [[steps_from_middle(r, getattr(each, r)) for r in WEIGHTS] for each in rated]
        )
        x = np.hstack([np.minimum(steps, 0), np.maximum(steps, 0)])
        y = np.array([player.self_ratings[each.date] for each in rated])
        centred = x - x.mean(axis=0)
        gram += centred.T @ centred / len(y)
        moments += centred.T @ (y - y.mean()) / y.std() / len(y)
    bad, good = (
        dict(zip(WEIGHTS, half, strict=True))
        for half in np.split(np.linalg.solve(gram, moments), 2)
    )
    scale = _FATIGUED_AND_SORE_POINTS / (bad["fatigue"] + bad["soreness"])
    return {
        rating: Weight(
            bad=max(round(2 * scale * bad[rating]) / 2, _LEAST.bad),
            good=max(round(2 * scale * _CAUTION * good[rating]) / 2, _LEAST.good),
        )
        for rating in WEIGHTS
    }
