"""Reading workouts and their sets. Every reader is bounded by dates or by a count."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields
from datetime import date, datetime, timedelta, timezone
from typing import Any
from uuid import UUID

from hyrox_coach.core.database import Row, Sql, Statement, jsonb
from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.workouts.engine.prescribed import Prescribed
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

SET_FIELDS = tuple(field.name for field in fields(WorkoutSet))
WORKOUT_FIELDS = tuple(field.name for field in fields(Workout) if field.name != "sets")

_SET_ID = SET_FIELDS.index("id")
_WORKOUT_COLUMNS = ", ".join(f"w.{name}" for name in (*WORKOUT_FIELDS, "utc_offset_s"))
_SET_COLUMNS = ", ".join(f"s.{name}" for name in SET_FIELDS)


def _workout(row: Row, sets: list[WorkoutSet]) -> Workout:
    clock = timezone(timedelta(seconds=row.pop("utc_offset_s")))
    started_at = row.pop("started_at").astimezone(clock)
    if row["prescribed"] is not None:
        row["prescribed"] = Prescribed.model_validate(row["prescribed"])
    return Workout(**row, started_at=started_at, sets=tuple(sets))


def workouts_statement(
    selection: str, params: dict[str, Any], sets_where: str | None = "true"
) -> Statement:
    """For the store's own modules. `selection` follows `from` and names the workouts `w`.

    One statement reads workouts and sets, so that a concurrent save is seen whole or not at all.
    """
    sets = f"""
        (select json_agg(json_build_array({_SET_COLUMNS}) order by s.position, s.id)
         from public.workout_sets s
         where s.user_id = w.user_id and s.workout_id = w.id and ({sets_where}))
    """
    columns = f"{_WORKOUT_COLUMNS}, {sets if sets_where else 'null'} as sets"
    return f"select {columns} from {selection}", params


def _set(values: list[Any]) -> WorkoutSet:
    values[_SET_ID] = UUID(values[_SET_ID])
    return WorkoutSet(*values)


def workouts_from(rows: Iterable[Row]) -> list[Workout]:
    return [_workout(row, [_set(each) for each in row.pop("sets") or ()]) for row in rows]


async def read_by_exercise(sql: Sql, *statements: Statement) -> list[list[Row]]:
    """`sql.batch` for statements that rely on `exercise_key`.

    A set written through the Data API has only a guessed key, which is put right here first.
    """
    guessed, *results = await sql.batch(
        ("select distinct exercise from public.workout_sets where key_is_guess", None), *statements
    )
    if not guessed:
        return results
    keys = {row["exercise"]: load_catalogue().resolve(row["exercise"]).key for row in guessed}
    rekey = """
        update public.workout_sets
        set exercise_key = left(%(keys)s ->> exercise, 400), key_is_guess = false
        where key_is_guess and %(keys)s ? exercise
    """
    return (await sql.batch((rekey, {"keys": jsonb(keys)}), *statements))[1:]


async def read_workouts(sql: Sql, statement: Statement) -> list[Workout]:
    return workouts_from((await read_by_exercise(sql, statement))[0])


def by_id_statement(ids: Collection[UUID]) -> Statement:
    return workouts_statement("public.workout_logs w where id = any(%(ids)s)", {"ids": list(ids)})


async def get_workout(sql: Sql, workout_id: UUID) -> Workout | None:
    return next(iter(await read_workouts(sql, by_id_statement([workout_id]))), None)


def between_statement(first: date, last: date, sets_where: str | None = "true") -> Statement:
    selection = """
        public.workout_logs w where local_date between %(first)s and %(last)s
        order by local_date, started_at, id
    """
    return workouts_statement(selection, {"first": first, "last": last}, sets_where)


async def workouts_between(
    sql: Sql, first: date, last: date, with_sets: bool = False
) -> list[Workout]:
    """Planned and completed workouts, oldest first. Both dates are included."""
    return await read_workouts(sql, between_statement(first, last, "true" if with_sets else None))


def history_statement(exercise_key: str, before: date, limit: int) -> Statement:
    selection = """
        (select distinct local_date, started_at, workout_id from public.workout_sets
         where exercise_key = %(key)s and local_date < %(before)s and completed
         order by local_date desc, started_at desc, workout_id desc limit %(limit)s) recent,
        lateral (select * from public.workout_logs where id = recent.workout_id limit 1) w
        order by w.local_date, w.started_at, w.id
    """
    params = {"key": exercise_key, "before": before, "limit": limit}
    # Written so that only the workout's index can serve it: the exercise's spans all history.
    return workouts_statement(selection, params, "s.exercise_key is not distinct from %(key)s")


def load_statement(first: date, last: date) -> Statement:
    """Workouts with their sets only where the load has to be estimated from them."""
    needs_estimate = "w.rpe is null or coalesce(w.duration_s, 0) not between 1 and 3600 * 4"
    return between_statement(first, last, needs_estimate)


async def list_workouts(
    sql: Sql,
    *,
    limit: int,
    first: date | None = None,
    last: date | None = None,
    kind: WorkoutType | None = None,
    completed: bool | None = None,
    before: tuple[datetime, UUID] | None = None,
) -> list[Workout]:
    """Newest first."""
    selection = """
        public.workout_logs w
        where local_date between %(first)s and %(last)s
          and type = coalesce(%(kind)s, type) and completed = coalesce(%(completed)s, completed)
          and (%(id)s::uuid is null or (started_at, id) < (%(instant)s, %(id)s))
        order by started_at desc, id desc limit %(limit)s
    """
    instant, workout_id = before or (None, None)
    dates = {"first": first or date.min, "last": last or date.max}
    filters = {"kind": kind, "completed": completed, "instant": instant, "id": workout_id}
    return await read_workouts(
        sql, workouts_statement(selection, dates | filters | {"limit": limit})
    )


async def recent_top_weights(
    sql: Sql, keys: Collection[str], last: date, except_id: UUID
) -> dict[str, list[float]]:
    """For each exercise, the heaviest set of each workout among its last 60 loaded work sets."""
    query = """
        select key, max(weight_kg) as top_kg
        from unnest(%(keys)s::text[]) key, lateral (
          select workout_id, weight_kg from public.workout_sets
          where exercise_key = key and completed and local_date <= %(last)s
            and workout_id <> %(id)s and set_type <> 'warmup' and weight_kg > 0
          order by local_date desc, started_at desc limit 60
        ) recent
        group by key, workout_id
    """
    (rows,) = await read_by_exercise(
        sql, (query, {"keys": list(keys), "last": last, "id": except_id})
    )
    tops: defaultdict[str, list[float]] = defaultdict(list)
    for row in rows:
        tops[row["key"]].append(row["top_kg"])
    return dict(tops)
