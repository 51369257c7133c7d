"""What the log says of an athlete's form: recent bests, and how they really train."""

from datetime import date, timedelta
from statistics import fmean

from hyrox_coach.core.caller import Caller
from hyrox_coach.form.engine.benchmarks import Benchmarks, benchmarks_from
from hyrox_coach.form.engine.patterns import PATTERN_DAYS, Patterns, find_patterns
from hyrox_coach.form.engine.personalisation import Personalisation, personalise
from hyrox_coach.form.store import timed_workouts
from hyrox_coach.readiness.store import list_checkins
from hyrox_coach.workouts.store.reads import workouts_between

FORM_LASTS = timedelta(days=180)


async def load_benchmarks(caller: Caller, on: date) -> Benchmarks:
    return benchmarks_from(await timed_workouts(caller.sql, on - FORM_LASTS, on))


async def load_patterns(caller: Caller, on: date) -> Patterns:
    """From the 90 days before `on`, however long the history."""
    first, last = on - timedelta(days=PATTERN_DAYS), on - timedelta(days=1)
    workouts = await workouts_between(caller.sql, first, last, with_sets=True)
    tiredness = {
        checkin.date: fmean(answers)
        for checkin in await list_checkins(caller.sql, first, last, PATTERN_DAYS)
        if (answers := [n for n in (checkin.fatigue, checkin.soreness) if n is not None])
    }
    return find_patterns(workouts, tiredness, on)


async def load_personalisation(caller: Caller, on: date) -> Personalisation:
    return personalise(await load_patterns(caller, on))
