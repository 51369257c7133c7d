from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.readiness.engine.assessment import assess
from hyrox_coach.readiness.engine.records import CheckIn, History, SleepRecord
from hyrox_coach.workouts.engine.load import DailyLoad

from tests.readiness.histories import DAY, ago

seeded = settings(
    derandomize=True, deadline=None, max_examples=60, suppress_health_check=[HealthCheck.too_slow]
)
TRACKING = Profile(cycle_tracking=True)
FROM_WORST_TO_BEST = {
    "sleep_hours": [0, 3, 4, 5.5, 6.9, 7, 7.1, 8, 11, 24],
    "sleep_quality": [1, 2, 3, 4, 5],
    "mood": [1, 2, 3, 4, 5],
    "stress": [5, 4, 3, 2, 1],
    "fatigue": [5, 4, 3, 2, 1],
    "soreness": [5, 4, 3, 2, 1],
    "hrv_ms": [1, 30, 50, 55, 60, 90, 500],
    "resting_hr": [150, 70, 56, 52, 50, 45, 20],
    "cycle_symptoms": [5, 4, 3, 2, 1],
    "ill": [True, False],
}


def checkin(random, day):
    answers = {
        name: random.choice(values)
        for name, values in FROM_WORST_TO_BEST.items()
        if random.random() < 0.8
    }
    answers |= {
        "ill": random.random() < 0.05,
        "cycle_phase": random.choice(["luteal", "menstrual"]),
    }
    return CheckIn(day, **answers)


def history_of(random, ages):
    return History(
        [checkin(random, ago(age)) for age in ages if not age or random.random() < 0.8],
        [
            SleepRecord(ago(age), "oura", random.uniform(3, 9), random.uniform(30, 90))
            for age in ages
        ],
        [DailyLoad(ago(age), random.uniform(0, 900)) for age in ages if random.random() < 0.6],
    )


randoms = st.randoms(use_true_random=True)
histories = st.builds(history_of, randoms, st.integers(1, 45).map(range))


def never_falls(results):
    pairs = [(result.score, result.multiplier) for result in results]
    return all(list(series) == sorted(series) for series in zip(*pairs, strict=True))


@pytest.mark.parametrize("name", FROM_WORST_TO_BEST)
@seeded
@given(history=histories)
def test_a_better_answer_never_lowers_readiness(name, history):
    today, *before = history.checkins
    days = [replace(today, **{name: value}) for value in FROM_WORST_TO_BEST[name]]
    assert never_falls(
        assess(replace(history, checkins=[day, *before]), TRACKING, DAY) for day in days
    )


@seeded
@given(histories)
def test_an_easier_yesterday_never_lowers_readiness(history):
    others = [load for load in history.loads if load.date < ago(1)]
    logs = [[*others, DailyLoad(ago(1), load)] for load in (3000, 900, 400, 100, 1)]
    assert never_falls(
        assess(replace(history, loads=log), TRACKING, DAY) for log in [*logs, others]
    )


@seeded
@given(histories, randoms, st.sampled_from(["personal", "classic"]))
def test_nothing_later_than_the_day_is_used(history, random, model):
    later = history_of(random, range(-9, 0))
    both = History(
        later.checkins + history.checkins,
        later.nights + history.nights,
        later.loads + history.loads,
    )
    assert assess(both, TRACKING, DAY, model) == assess(history, TRACKING, DAY, model)


@seeded
@given(histories)
def test_the_factors_explain_the_score(history):
    result = assess(history, TRACKING, DAY)
    total = 70 + sum(factor.points for factor in result.factors)
    assert result.score == pytest.approx(min(max(total, 0), 100), abs=0.501)
    assert 0.85 <= result.multiplier <= (1.15 if result.may_raise else 1)
