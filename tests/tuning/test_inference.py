"""Simulated experiments, where the truth is known."""

import random

import pytest

from hyrox_cli.report.inference import compare
from hyrox_coach.experiments.engine import Arm

OUTCOMES = {
    "normal": lambda rng: rng.gauss(0, 1),
    "skewed": lambda rng: rng.lognormvariate(0, 1),
    "ratings": lambda rng: rng.choices((1, 3, 4, 5), (1, 1, 3, 15))[0],
}
EVEN = (Arm("a", 0.5), Arm("b", 0.5))
UNEVEN = (Arm("a", 0.7), Arm("b", 0.15), Arm("c", 0.15))


def simulate(rng, arms, draw, athletes=100, lift=0.0):
    outcomes = {arm.value: [] for arm in arms}
    for arm in rng.choices(arms, [arm.weight for arm in arms], k=athletes):
        outcomes[arm.value].append(draw(rng) + lift * (arm.value == "b"))
    return outcomes


@pytest.mark.parametrize("arms", [EVEN, UNEVEN], ids=["even", "uneven"])
@pytest.mark.parametrize("draw", OUTCOMES.values(), ids=OUTCOMES)
def test_with_no_true_difference_at_most_one_run_in_twenty_claims_one(arms, draw):
    rng, runs = random.Random(7), 500
    claims = sum(
        bool(compare(arms, simulate(rng, arms, draw), final=True).differing) for _ in range(runs)
    )
    assert claims / runs <= 0.05


def test_a_true_difference_is_found():
    rng = random.Random(7)
    runs = [simulate(rng, EVEN, OUTCOMES["normal"], 200, lift=0.5) for _ in range(100)]
    assert sum(compare(EVEN, run, final=True).differing == ["b"] for run in runs) >= 85


def test_an_early_look_needs_more_than_the_last():
    outcomes = {"a": [0.0, 1.0] * 20, "b": [0.3, 1.3] * 20}
    assert compare(EVEN, outcomes, final=True).differing == ["b"]
    assert compare(EVEN, outcomes, final=False).differing == []


def test_nothing_is_claimed_from_a_broken_split_or_a_few_athletes():
    lopsided = compare(EVEN, {"a": [0.0, 1.0] * 100, "b": [5.0, 6.0] * 20}, final=True)
    few = compare(EVEN, {"a": [0.0, 1.0] * 4, "b": [5.0, 6.0] * 4 + [None] * 3}, final=True)

    assert (lopsided.split_is_sound, lopsided.differing) == (False, [])
    assert (few.arms[1].exposed, few.arms[1].measured, few.differing) == (11, 8, [])
