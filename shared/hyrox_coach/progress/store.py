"""What progress reports read, each in one round trip."""

from collections.abc import Sequence
from datetime import date, timedelta

from hyrox_coach.core.database import Sql
from hyrox_coach.progress.engine.exercise import LoggedExercise
from hyrox_coach.progress.engine.report import History, Period
from hyrox_coach.workouts.engine.fitness import RUN_IN_DAYS
from hyrox_coach.workouts.engine.load import loads_by_day
from hyrox_coach.workouts.engine.measures import PACE_METRES
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet
from hyrox_coach.workouts.store.reads import (
    between_statement,
    load_statement,
    read_by_exercise,
    read_workouts,
    workouts_from,
    workouts_statement,
)

# Sets alike in load, reps and distance differ only in time, so the two extremes stand for them.
# The first and the last day show whether a weight was ever repeated.
_EARLIER_BESTS = """
    with efforts as (
      select exercise, exercise_key, weight_kg, assistance_kg, reps, distance_m, duration_s,
        local_date
      from public.workout_sets where completed and set_type <> 'warmup' and local_date < %(day)s
      union all
      select type, type, null, null, null, distance_m, duration_s, local_date
      from public.workout_logs where completed and type = any(%(sports)s) and local_date < %(day)s
    )
    select distinct min(exercise) as exercise, exercise_key, weight_kg, assistance_kg, reps,
      distance_m, unnest(array[min(nullif(duration_s, 0)), max(duration_s)]) as duration_s,
      unnest(array[min(local_date), max(local_date)]) as day
    from efforts group by exercise_key, weight_kg, assistance_kg, reps, distance_m
"""


async def read_history(sql: Sql, period: Period) -> History:
    workouts, loads, bests = await read_by_exercise(
        sql,
        between_statement(period.previous.first, period.last),
        load_statement(period.first - timedelta(days=RUN_IN_DAYS), period.last),
        (_EARLIER_BESTS, {"day": period.first, "sports": list(PACE_METRES)}),
    )
    earlier = [(row.pop("day"), WorkoutSet(**row)) for row in bests]
    return History(workouts_from(workouts), loads_by_day(workouts_from(loads)), earlier)


async def first_workout_date(sql: Sql, since: date) -> date | None:
    query = "select min(local_date) from public.workout_logs where completed and local_date >= %s"
    first: date | None = (await sql.one(query, (since,)))["min"]
    return first


async def workouts_of_exercise(
    sql: Sql, keys: Sequence[str], kind: str, last: date
) -> list[Workout]:
    """Completed workouts of that type or with those exercises, oldest first, with only those."""
    selection = """
        public.workout_logs w
        where completed and local_date <= %(last)s and (type = %(kind)s or id in (
          select workout_id from public.workout_sets
          where completed and set_type <> 'warmup' and exercise_key = any(%(keys)s)
        ))
        order by local_date, started_at, id
    """
    params = {"keys": list(keys), "kind": kind, "last": last}
    only_those = "array_position(%(keys)s::text[], s.exercise_key) is not null"
    return await read_workouts(sql, workouts_statement(selection, params, only_those))


async def logged_exercises(sql: Sql) -> list[LoggedExercise]:
    """The most recently done first. A warm-up alone does not count."""
    query = """
        select min(exercise) as exercise, exercise_key, count(distinct workout_id) as workouts,
          max(local_date) as last_date
        from (
          select exercise, exercise_key, workout_id, local_date from public.workout_sets
          where completed and set_type <> 'warmup'
          union all
          select type, type, id, local_date from public.workout_logs
          where completed and type = any(%(sports)s)
        ) done
        group by exercise_key order by last_date desc, workouts desc, exercise_key
    """
    (rows,) = await read_by_exercise(sql, (query, {"sports": list(PACE_METRES)}))
    return [LoggedExercise(**row) for row in rows]


async def keys_done(sql: Sql, keys: Sequence[str]) -> list[str]:
    """Those of these exercises that have been done, the most recent first."""
    query = """
        select key from unnest(%s::text[]) key, lateral (
          select local_date from public.workout_sets
          where exercise_key = key and completed and set_type <> 'warmup'
          order by local_date desc limit 1
        ) last order by local_date desc
    """
    (rows,) = await read_by_exercise(sql, (query, (list(keys),)))
    return [row["key"] for row in rows]
