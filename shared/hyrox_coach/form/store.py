"""The workouts that can hold a timed effort."""

from datetime import date

from hyrox_coach.core.database import Sql
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.store.reads import read_workouts, workouts_statement

_MOST_WORKOUTS = 400


async def timed_workouts(sql: Sql, first: date, last: date) -> list[Workout]:
    """Completed workouts, newest first, with only the sets that have a distance and a time."""
    selection = """
        public.workout_logs w where completed and local_date between %(first)s and %(last)s
        order by local_date desc limit %(limit)s
    """
    timed = "w.type = 'hyrox_simulation' or (s.distance_m > 0 and s.duration_s > 0)"
    params = {"first": first, "last": last, "limit": _MOST_WORKOUTS}
    return await read_workouts(sql, workouts_statement(selection, params, timed))
