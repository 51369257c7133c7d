from datetime import UTC, date, datetime, timedelta
from math import exp
from statistics import mean, stdev
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hyrox_coach.form.engine.patterns import find_patterns
from hyrox_coach.form.engine.personalisation import Personalisation, personalise
from hyrox_coach.progress.engine.focus import review_consistency
from hyrox_coach.workouts.engine.fitness import load_series
from hyrox_coach.workouts.engine.load import DailyLoad, workout_load
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

MONDAY = date(2026, 6, 1)


def day(days_ago):
    return MONDAY - timedelta(days=days_ago)


def workout(days_ago, kind="strength", **fields):
    return Workout(uuid4(), datetime(2026, 1, 1, tzinfo=UTC), day(days_ago), kind, **fields)


def thrice_weekly(**fields):
    sets = (WorkoutSet("Squat", "squat", weight_kg=80, reps=8),) * 3
    fields = {"duration_s": 3000, "sets": sets} | fields
    return [workout(7 * week + back, **fields) for week in range(8) for back in (3, 5, 7)]


def test_load_is_minutes_times_rpe_and_marked_when_estimated():
    rated = WorkoutSet("Squat", "squat", rpe=8)
    cases = [
        (workout(1, duration_s=3600, rpe=7), 420, False),
        (workout(1, "run", distance_m=10_000, rpe=5), 300, True),
        (workout(1, duration_s=1800, sets=(rated,)), 240, True),
        (workout(1, duration_s=80_000, rpe=6, sets=(rated,) * 10), 180, True),
    ]
    for each, load, estimated in cases:
        assert (workout_load(each).load, workout_load(each).estimated) == (load, estimated)


def test_steady_load_approaches_its_level_and_has_no_monotony_to_divide():
    (point,) = load_series([DailyLoad(day(n), 100) for n in range(42)], MONDAY, MONDAY)
    assert point.fitness == pytest.approx(100 * (1 - exp(-1)), abs=0.05)
    assert point.fatigue == pytest.approx(100 * (1 - exp(-6)), abs=0.05)
    assert (point.monotony, point.strain, point.acute_chronic) == (None, None, 1)


def test_monotony_counts_rest_days_and_the_ratio_waits_for_four_weeks():
    week = [300, 0, 500, 200, 0, 600, 100]
    loads = [DailyLoad(day(n), load) for n, load in enumerate(week) if load]
    (point,) = load_series(loads, MONDAY, MONDAY)
    assert point.monotony == round(mean(week) / stdev(week), 2)
    assert point.strain == round(sum(week) * mean(week) / stdev(week))
    assert point.acute_chronic is None


def test_a_week_that_has_only_begun_does_not_break_the_streak():
    found = review_consistency([workout(n) for n in (2, 9, 30)], day(41), MONDAY)
    assert (found.week_streak, found.longest_gap_days, found.days_since_last) == (2, 20, 2)


def test_habits_become_days_duration_and_reps():
    found = personalise(find_patterns(thrice_weekly(rpe=6), {}, MONDAY))
    assert (found.preferred_days, found.sessions_per_week) == (("mon", "wed", "fri"), 3)
    assert (found.usual_duration_s, found.rep_range) == (3000, (8, 10))
    assert (found.progression_rate, found.volume_factor) == (1, 1)


def test_too_little_or_later_history_changes_nothing():
    for workouts, on in ((thrice_weekly(rpe=10)[:7], MONDAY), (thrice_weekly(rpe=10), day(50))):
        found = personalise(find_patterns(workouts, {}, on))
        assert found == Personalisation(reasons=found.reasons)


@pytest.mark.parametrize(
    ("rpe", "next_morning", "rate", "volume"),
    [(9, 2, 0.5, 0.9), (7, 2, 1.25, 1.1), (7, 4, 0.75, 0.9)],
)
def test_effort_and_recovery_set_progression_and_volume(rpe, next_morning, rate, volume):
    workouts = thrice_weekly(rpe=rpe)
    mornings = {day(n): 2 for n in range(60)}
    mornings |= {each.local_date + timedelta(days=1): next_morning for each in workouts}
    found = personalise(find_patterns(workouts, mornings, MONDAY))
    assert (found.progression_rate, found.volume_factor) == (rate, volume)


any_set = st.builds(
    WorkoutSet, st.just("Squat"), st.just("squat"), weight_kg=st.just(50), reps=st.integers(0, 200)
)
any_workout = st.builds(
    workout,
    st.integers(-5, 100),
    completed=st.sampled_from([True, True, False]),
    rpe=st.none() | st.integers(0, 10),
    duration_s=st.none() | st.integers(0, 600_000),
    sets=st.lists(any_set, max_size=4).map(tuple),
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(any_workout, min_size=20, max_size=30))
def test_personalisation_stays_within_safe_bounds(workouts):
    mornings = {day(n): 1 + n % 5 for n in range(90)}
    found = personalise(find_patterns(workouts, mornings, MONDAY))
    low, high = found.rep_range or (3, 15)
    assert 0.5 <= found.progression_rate <= 1.25
    assert 0.8 <= found.volume_factor <= 1.1
    assert 3 <= low < high <= 15
    assert found.sessions_per_week in (None, 2, 3, 4, 5, 6)
    assert 1200 <= (found.usual_duration_s or 1200) <= 7200
