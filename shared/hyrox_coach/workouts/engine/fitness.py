"""Fitness, fatigue and form; monotony and strain; acute against chronic load.

The time constants are conventions (Banister's model as Coggan simplified it), not personal ones.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import exp
from statistics import fmean

from hyrox_coach.workouts.engine.load import DailyLoad

# After six of fitness's time constants, older load has faded to a quarter of one per cent.
RUN_IN_DAYS = 6 * 42
_FITNESS_WEIGHT = 1 - exp(-1 / 42)
_FATIGUE_WEIGHT = 1 - exp(-1 / 7)
_ACUTE_DAYS, _CHRONIC_DAYS = 7, 28


@dataclass(frozen=True)
class LoadDay:
    date: date
    load: float
    """Minutes × RPE"""
    estimated: bool
    fitness: float
    fatigue: float
    form: float
    """Fitness less fatigue"""
    week_load: float
    """The seven days to this one"""
    monotony: float | None
    """Their mean load over its standard deviation; none when all seven were the same"""
    strain: float | None
    acute_chronic: float | None
    """Their load over the weekly mean of 28 days; none without a history to compare with"""


def load_series(loads: Sequence[DailyLoad], first: date, last: date) -> list[LoadDay]:
    """One point for each day. Give loads from `RUN_IN_DAYS` before `first`."""
    by_day = {each.date: each for each in loads}
    began = min(by_day, default=last)
    start = min(began, first)
    month = deque([0.0] * _CHRONIC_DAYS, maxlen=_CHRONIC_DAYS)
    fitness = fatigue = 0.0
    series = []
    for offset in range((last - start).days + 1):
        day = start + timedelta(days=offset)
        today = by_day.get(day) or DailyLoad(day, 0.0)
        month.append(today.load)
        fitness += _FITNESS_WEIGHT * (today.load - fitness)
        fatigue += _FATIGUE_WEIGHT * (today.load - fatigue)
        if day >= first:
            settled = (day - began).days + 1 >= _CHRONIC_DAYS
            series.append(_point(today, fitness, fatigue, list(month), settled))
    return series


def describe_ratio(ratio: float) -> str:
    """Only a description: the ratio does not predict injury (Impellizzeri et al. 2021)."""
    if 0.9 <= ratio <= 1.1:
        return "in line with your four-week average"
    return f"{abs(ratio - 1):.0%} {'above' if ratio > 1 else 'below'} your four-week average"


def _point(
    today: DailyLoad, fitness: float, fatigue: float, month: Sequence[float], settled: bool
) -> LoadDay:
    week = month[-_ACUTE_DAYS:]
    mean, chronic = fmean(week), fmean(month)
    deviation = (sum((load - mean) ** 2 for load in week) / (_ACUTE_DAYS - 1)) ** 0.5
    monotony = mean / deviation if deviation > 1e-6 else None
    weeks_before = sum(any(month[start : start + _ACUTE_DAYS]) for start in (0, 7, 14))
    return LoadDay(
        date=today.date,
        load=round(today.load, 1),
        estimated=today.estimated,
        fitness=round(fitness, 1),
        fatigue=round(fatigue, 1),
        form=round(fitness - fatigue, 1),
        week_load=round(sum(week), 1),
        monotony=monotony and round(monotony, 2),
        strain=monotony and round(monotony * sum(week)),
        acute_chronic=round(mean / chronic, 2) if settled and weeks_before >= 2 else None,
    )
