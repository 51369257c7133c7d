"""A finish time before the race, and whether a goal is within reach.

No public results come with training data, so the conversions here are rules of thumb, and every
prediction says that it is not validated.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

from hyrox_coach.form.engine.benchmarks import Benchmarks, erg_equivalent_s
from hyrox_coach.races.engine.model import Field
from hyrox_coach.races.engine.prediction import Basis, Prediction
from hyrox_coach.races.engine.segments import COMPARABLE_RUNS

Verdict = Literal["likely", "realistic", "stretch", "unlikely", "impossible", "unknown"]

_NOT_VALIDATED = "A prediction made before the race rests on rules of thumb and is not validated."
_NOTHING_KNOWN = "With no race, simulation or test to go on, this is the whole field's range."

_RACE_PACE_OVER_5K_PACE = 1.17
_RACE_SPLIT_OVER_1K_TEST = {"row": 1.3, "skierg": 1.18}
# An erg's rank in the field says only this much about the rank at the finish.
_ERG_CARRY_OVER = 0.7
# Standard deviations of the logarithm of the finish time.
_SPREADS = {"race": 0.04, "simulation": 0.06, "run_5k": 0.09, "row": 0.15, "skierg": 0.15}
_SPREAD_A_YEAR = 0.04
_SPREAD_OF_ANOTHER_DIVISION = 0.04
_Z_80 = NormalDist().inv_cdf(0.9)
_VERDICTS: tuple[tuple[float, Verdict], ...] = (
    (0.75, "likely"),
    (0.35, "realistic"),
    (0.08, "stretch"),
)


@dataclass(frozen=True)
class PastRace:
    field: Field
    total_s: int
    days_ago: int


@dataclass(frozen=True)
class GoalCheck:
    goal_s: int
    verdict: Verdict
    """`unknown` when nothing is known about the athlete."""
    chance: float | None
    """Of finishing inside the goal at today's fitness, to the nearest 0.05."""
    gap_s: int | None
    """How much quicker than the prediction the goal is."""
    percentile: float | None
    run_pace_s: int | None
    """What finishers in the goal time average for runs 2 to 7."""
    run_5k_s: int | None
    """The 5 km time that usually goes with that pace."""


@dataclass(frozen=True)
class _Estimate:
    basis: Basis
    total_s: float
    spread: float


def race_pace_s(field: Field, total_s: float) -> float:
    expected = field.expected(total_s)
    return sum(expected[run] for run in COMPARABLE_RUNS) / len(COMPARABLE_RUNS)


def run_5k_for(field: Field, total_s: float) -> int:
    return round(5 * race_pace_s(field, total_s) / _RACE_PACE_OVER_5K_PACE)


def predict_before_race(
    field: Field, past: PastRace | None, benchmarks: Benchmarks, *, all_out: bool
) -> Prediction:
    """`all_out` says that the benchmarks are tests, and not just the best of ordinary training."""
    estimates = list(_whole_races(field, past, benchmarks.simulation_s))
    # An easy run or row is no evidence against a race that was really run.
    slowest_s = math.inf if all_out or not estimates else min(each.total_s for each in estimates)
    estimates += [each for each in _tests(field, benchmarks) if each.total_s < slowest_s]
    if not estimates:
        low_s, total_s, high_s = (round(field.finish_at(level)) for level in (10, 50, 90))
        return Prediction(total_s, low_s, high_s, ("field",), False, (_NOTHING_KNOWN,))
    weights = {each: each.spread**-2 for each in estimates}
    middle = sum(w * math.log(each.total_s) for each, w in weights.items()) / sum(weights.values())
    middle = max(middle, math.log(field.quickest_s))
    scatter = sum(w * (math.log(each.total_s) - middle) ** 2 for each, w in weights.items())
    # The estimates share their errors, so agreement never narrows the best; disagreement widens it.
    spread = math.sqrt(
        min(each.spread for each in estimates) ** 2 + scatter / sum(weights.values())
    )
    low_s, total_s, high_s = (round(math.exp(middle + z * spread)) for z in (-_Z_80, 0, _Z_80))
    basis = tuple(each.basis for each in estimates)
    return Prediction(total_s, low_s, high_s, basis, False, (_NOT_VALIDATED,))


def _at_pace(field: Field, pace_s: float) -> float:
    return field.level_for(COMPARABLE_RUNS, pace_s * len(COMPARABLE_RUNS))


def _whole_races(
    field: Field, past: PastRace | None, simulation_s: int | None
) -> Iterator[_Estimate]:
    if past:
        spread = _SPREADS["race"] + _SPREAD_A_YEAR * min(max(past.days_ago, 0) / 365, 3)
        if past.field.division == field.division:
            yield _Estimate("race", past.total_s, spread)
        else:
            total_s = _at_pace(field, race_pace_s(past.field, past.total_s))
            yield _Estimate("race", total_s, spread + _SPREAD_OF_ANOTHER_DIVISION)
    if simulation_s:
        yield _Estimate("simulation", simulation_s, _SPREADS["simulation"])


def _tests(field: Field, tests: Benchmarks) -> Iterator[_Estimate]:
    if tests.run_5k_s:
        total_s = _at_pace(field, tests.run_5k_s / 5 * _RACE_PACE_OVER_5K_PACE)
        yield _Estimate("run_5k", total_s, _SPREADS["run_5k"])
    ergs: tuple[tuple[Literal["row", "skierg"], int | None, int | None], ...] = (
        ("row", tests.row_1k_s, tests.row_2k_s),
        ("skierg", tests.skierg_1k_s, tests.skierg_2k_s),
    )
    for erg, one_k_s, two_k_s in ergs:
        if test_s := one_k_s or (two_k_s and erg_equivalent_s(2000, two_k_s, 1000)):
            level = field.station_level(erg, test_s * _RACE_SPLIT_OVER_1K_TEST[erg])
            score = NormalDist().inv_cdf(level / 100) * _ERG_CARRY_OVER
            yield _Estimate(erg, field.finish_at(100 * NormalDist().cdf(score)), _SPREADS[erg])


def check_goal(field: Field, prediction: Prediction, goal_s: int) -> GoalCheck:
    gap_s = None if prediction.basis == ("field",) else prediction.total_s - goal_s
    if goal_s < field.quickest_s:
        return GoalCheck(goal_s, "impossible", 0.0, gap_s, field.percentile(goal_s), None, None)
    verdict: Verdict = "unknown"
    chance = None
    if gap_s is not None:
        edge_s = prediction.low_s if gap_s > 0 else prediction.high_s
        spread = abs(math.log(edge_s / prediction.total_s)) / _Z_80
        exact = float(gap_s <= 0)
        if spread:
            exact = NormalDist(0, spread).cdf(math.log(goal_s / prediction.total_s))
        verdict = next((word for least, word in _VERDICTS if exact >= least), "unlikely")
        chance = round(exact * 20) / 20
    pace_s, run_5k_s = round(race_pace_s(field, goal_s)), run_5k_for(field, goal_s)
    return GoalCheck(goal_s, verdict, chance, gap_s, field.percentile(goal_s), pace_s, run_5k_s)
