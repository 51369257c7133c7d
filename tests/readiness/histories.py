"""Steady histories, against which one day stands out."""

from datetime import date, timedelta

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.readiness.engine.assessment import assess
from hyrox_coach.readiness.engine.records import CheckIn, History
from hyrox_coach.workouts.engine.load import DailyLoad

DAY = date(2026, 7, 4)
USUAL = {"sleep_hours": 7, "sleep_quality": 3, "stress": 3, "fatigue": 3, "soreness": 3, "mood": 3}


def ago(days):
    return DAY - timedelta(days)


def earlier(days=28, **answers):
    return [CheckIn(ago(age), **USUAL | answers) for age in range(1, days + 1)]


def training(first=1, last=28, load=300):
    return [DailyLoad(ago(age), load) for age in range(first, last + 1)]


def readiness(*, before=None, loads=None, nights=(), profile=None, model="personal", **today):
    history = History(
        [*(earlier() if before is None else before), CheckIn(DAY, **USUAL | today)],
        nights,
        training() if loads is None else loads,
    )
    return assess(history, profile or Profile(), DAY, model)


def points(result, name):
    return next((factor.points for factor in result.factors if factor.name == name), None)
