"""Recent bests from the workout log, for plans and predictions."""

from datetime import date, timedelta

from hyrox_coach.domain.race.benchmarks import Benchmarks, benchmarks_from
from hyrox_coach.services.athlete import Athlete
from hyrox_coach.store.benchmarks import timed_workouts

FORM_LASTS = timedelta(days=180)


async def load_benchmarks(athlete: Athlete, on: date) -> Benchmarks:
    return benchmarks_from(await timed_workouts(athlete.sql, on - FORM_LASTS, on))
