from dataclasses import replace
from datetime import UTC, datetime

import pytest

from hyrox_coach.athletes.engine import Profile, SafetyHold
from hyrox_coach.readiness.engine.advice import describe_readiness
from hyrox_coach.readiness.engine.assessment import assess
from hyrox_coach.readiness.engine.records import CheckIn, History, SleepRecord
from hyrox_coach.readiness.engine.scale import multiplier_for
from hyrox_coach.workouts.engine.load import DailyLoad

from tests.readiness.histories import DAY, ago, earlier, points, readiness, training

BEST = {"sleep_hours": 8, "sleep_quality": 5, "stress": 1, "fatigue": 1, "soreness": 1, "mood": 5}
TRACKING = Profile(cycle_tracking=True)


@pytest.mark.parametrize(
    ("day", "score", "multiplier"),
    [
        ({}, 70, 1.0),
        ({"sleep_hours": 8, "loads": training(first=2)}, 74, 1.018),
        ({"sleep_hours": 5}, 61, 0.954),
        (
            {"fatigue": 4, "soreness": 4, "loads": training(1, 7, 390) + training(8, 28, 130)},
            51,
            0.904,
        ),
        ({"sleep_hours": 4, "sleep_quality": 2, "stress": 4, "fatigue": 4}, 43, 0.885),
        (BEST | {"loads": training(first=2)}, 92, 1.11),
    ],
)
def test_worked_examples(day, score, multiplier):
    result = readiness(**day)
    assert (result.score, result.multiplier) == (score, multiplier)
    assert result.drop_set == (score < 50)


def test_the_bands_ends():
    ends = (0, 49, 50, 59, 60, 69, 70, 79, 80, 89, 90, 100)
    expected = [0.85, 0.89, 0.9, 0.94, 0.95, 0.99, 1, 1.04, 1.05, 1.09, 1.1, 1.15]
    assert [multiplier_for(score) for score in ends] == expected


@pytest.mark.parametrize(
    ("hours", "stress", "rest_days", "score"),
    [(5, 3, 1, 86), (3, 3, 2, 86), (7, 5, 1, 76), (6.9, 5, 1, 82), (9, 1, 9, 100)],
)
def test_classic_is_the_original_formula(hours, stress, rest_days, score):
    result = readiness(model="classic", sleep_hours=hours, stress=stress, loads=training(rest_days))
    assert (result.score, result.multiplier) == (score, multiplier_for(score))


@pytest.mark.parametrize(("model", "score"), [("personal", 70), ("classic", 65)])
def test_with_nothing_known_nothing_is_invented(model, score):
    result = assess(History(), Profile(), DAY, model)
    assert (result.score, result.factors, result.may_raise) == (score, (), False)
    assert {"sleep_hours", "stress", "last_workout"} <= set(result.missing)


def test_a_bad_first_morning_cuts_the_load_and_a_good_one_adds_none():
    assert readiness(before=[], fatigue=5, soreness=4).multiplier < 0.9
    sixth, seventh = (readiness(before=earlier(days), **BEST) for days in (6, 7))
    assert (sixth.score, sixth.multiplier) == (seventh.score, 1)
    assert "1 more check-in " in sixth.advice
    assert seventh.multiplier > 1.05


def test_no_rise_without_a_check_in_today():
    history = History(earlier(), [SleepRecord(DAY, "oura", 9)], training(first=3))
    result = assess(history, Profile(), DAY)
    assert (result.score, result.multiplier) == (74, 1)


def test_an_athletes_own_good_baseline_is_normal_but_lasting_exhaustion_is_not():
    cheerful = {"stress": 1, "fatigue": 2, "mood": 5}
    assert readiness(before=earlier(**cheerful), **cheerful).score == 70
    assert readiness(before=earlier(**cheerful)).score < 70
    exhausted = readiness(before=earlier(fatigue=5), fatigue=5)
    assert (exhausted.score, exhausted.low_days_in_a_row) == (52, 7)
    assert "lighter week" in exhausted.advice


def test_a_day_without_a_low_score_ends_the_streak():
    before = [CheckIn(ago(age), sleep_hours=3) for age in (1, 2, 4)]
    assert readiness(before=before, sleep_hours=3).low_days_in_a_row == 3
    assert readiness(before=before).low_days_in_a_row == 0


def test_illness_pain_and_a_hold_override_the_best_day():
    hold = Profile(hold=SafetyHold(("chest_pain",), datetime(2026, 7, 4, 6, tzinfo=UTC)))
    ill, sore, held = (
        readiness(**BEST, **x) for x in ({"ill": True}, {"pain": ("knee",)}, {"profile": hold})
    )
    assert (ill.level, ill.advice[:10], ill.score < 50) == ("rest", "Rest today", True)
    assert (sore.multiplier, "loads your knee" in sore.advice) == (1, True)
    assert (held.level, held.multiplier, "on hold" in held.advice) == ("rest", 1, True)
    assert not assess(History(), hold, ago(1)).on_hold


def test_a_race_yesterday_costs_more_than_a_walk():
    walk, race = ([DailyLoad(ago(1), load), *training(first=2)] for load in (60, 900))
    assert [points(readiness(loads=loads), "recovery") for loads in (walk, race)] == [0, -6]


def test_a_new_log_is_not_a_jump_in_load_and_todays_workout_moves_nothing():
    result = readiness(loads=[DailyLoad(DAY, 900), *training(last=6)])
    assert (result.score, "training_load" in result.missing) == (70, True)
    assert "before today's workout" in result.advice


def nights(source, measure, hrv_ms, ages):
    return [SleepRecord(ago(age), source, 8, hrv_ms, measure, 50) for age in ages]


def test_hrv_and_pulse_count_against_the_athletes_baseline():
    before = earlier(hrv_ms=60, resting_hr=50)
    assert readiness(before=before, hrv_ms=62, resting_hr=51).score == 70
    strained = readiness(before=before, hrv_ms=38, resting_hr=60)
    assert (points(strained, "hrv"), points(strained, "resting_hr")) == (-8, -6)


@pytest.mark.parametrize(("source", "measure"), [("apple", "rmssd"), ("oura", "sdnn")])
def test_hrv_is_never_compared_across_devices_or_measures(source, measure):
    baseline = nights("oura", "rmssd", 80, range(1, 20))
    assert points(readiness(nights=baseline + nights("oura", "rmssd", 35, [0])), "hrv") == -8
    assert points(readiness(nights=baseline + nights(source, measure, 35, [0])), "hrv") == 0
    assert points(readiness(nights=baseline, hrv_ms=35), "hrv") == 0


def test_the_cycle_counts_only_for_those_who_opt_in_and_stays_out_of_the_prompt():
    cramps = {"cycle_phase": "menstrual", "cycle_symptoms": 5}
    assert readiness(**cramps) == readiness()
    tracked = readiness(profile=TRACKING, **cramps)
    assert tracked.score == 65
    assert "cycle" not in describe_readiness(tracked).lower()
    assert readiness(profile=TRACKING, cycle_phase="menstrual").score == 70


def test_a_phase_counts_by_the_athletes_own_record_of_it():
    record = [CheckIn(ago(age), mood=2, cycle_phase="luteal") for age in range(1, 7)]
    record += [CheckIn(ago(age), mood=4, cycle_phase="follicular") for age in range(7, 14)]
    days = (
        {"cycle_phase": "luteal"},
        {"cycle_phase": "follicular"},
        {"cycle_phase": "luteal", "cycle_symptoms": 5},
    )
    found = [points(readiness(before=record, profile=TRACKING, **day), "cycle") for day in days]
    assert found == [-2, 2, -5]


@pytest.mark.parametrize(("days_ago", "may_raise"), [(2, False), (3, True)])
def test_no_rise_just_after_an_illness(days_ago, may_raise):
    before = [replace(each, ill=each.date == ago(days_ago)) for each in earlier()]
    result = readiness(before=before, **BEST)
    assert (result.multiplier > 1, "just been ill" in result.advice) == (may_raise, not may_raise)
