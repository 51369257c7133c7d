"""Saving and deleting workouts."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from hyrox_coach.core.database import Sql, Statement, jsonb
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.store.reads import SET_FIELDS, WORKOUT_FIELDS

_COLUMNS = (*WORKOUT_FIELDS, "utc_offset_s")
_KEPT_IF_ABSENT = ("prescribed", "message_id")
_RESULTS = tuple(name for name in _COLUMNS if name not in ("id", *_KEPT_IF_ABSENT))
_SET_COLUMNS = ("workout_id", "position", *SET_FIELDS)

# With no conflict target, a concurrent insert of the same id is waited for on every unique index.
_INSERT = f"""
    insert into public.workout_logs ({", ".join(_COLUMNS)})
    select {", ".join(_COLUMNS)}
    from jsonb_populate_recordset(null::public.workout_logs, %(workouts)s)
    on conflict do nothing returning id
"""
_UPDATE = f"""
    update public.workout_logs w set
      {", ".join(f"{name} = sent.{name}" for name in _RESULTS)},
      {", ".join(f"{name} = coalesce(sent.{name}, w.{name})" for name in _KEPT_IF_ABSENT)}
    from jsonb_populate_recordset(null::public.workout_logs, %(workouts)s) sent
    where w.id = sent.id returning w.id
"""
_INSERT_SETS = f"""
    insert into public.workout_sets ({", ".join(_SET_COLUMNS)})
    select {", ".join(_SET_COLUMNS)}
    from jsonb_populate_recordset(null::public.workout_sets, %(sets)s) sent
    where (select true from public.workout_logs where id = sent.workout_id)
"""


def _row(workout: Workout) -> dict[str, Any]:
    offset = workout.started_at.utcoffset() or timedelta()
    return {name: getattr(workout, name) for name in WORKOUT_FIELDS} | {
        "utc_offset_s": int(offset.total_seconds()),
        "prescribed": None if workout.prescribed is None else dict(workout.prescribed),
    }


def _insert_sets(workouts: Sequence[Workout]) -> Statement:
    sets = [
        vars(each) | {"workout_id": workout.id, "position": position}
        for workout in workouts
        for position, each in enumerate(workout.sets)
    ]
    return _INSERT_SETS, {"sets": jsonb(sets)}


async def save_workout(sql: Sql, workout: Workout) -> bool:
    """Create or replace it, with its sets. False if the id is another athlete's.

    The update locks the row, so concurrent saves replace the sets one after the other.
    """
    params = {"id": workout.id, "workouts": jsonb([_row(workout)])}
    _, saved, _, _ = await sql.batch(
        (_INSERT, params),
        (_UPDATE, params),
        ("delete from public.workout_sets where workout_id = %(id)s", params),
        _insert_sets([workout]),
    )
    return bool(saved)


async def insert_new_workouts(sql: Sql, workouts: Sequence[Workout]) -> list[UUID]:
    """Many at once, leaving alone any whose id is taken. Returns the ids that were added."""
    async with sql.transaction() as transaction:
        rows = await transaction.all(_INSERT, {"workouts": jsonb([_row(w) for w in workouts])})
        added = {row["id"] for row in rows}
        await transaction.batch(_insert_sets([w for w in workouts if w.id in added]))
    return [workout.id for workout in workouts if workout.id in added]


async def update_workouts(
    sql: Sql, workouts: Sequence[Workout], with_new_sets: Sequence[Workout]
) -> None:
    """Many at once. Only those in `with_new_sets` have their sets replaced."""
    ids = [workout.id for workout in with_new_sets]
    await sql.batch(
        (_UPDATE, {"workouts": jsonb([_row(workout) for workout in workouts])}),
        ("delete from public.workout_sets where workout_id = any(%s)", (ids,)),
        _insert_sets(with_new_sets),
    )


async def lock_day(sql: Sql, day: date) -> list[UUID]:
    """The day's workouts, the one last written first."""
    query = """
        select id from public.workout_logs where local_date = %s
        order by updated_at desc, started_at desc for update
    """
    return [row["id"] for row in await sql.all(query, (day,))]


async def lock_workout(sql: Sql, workout_id: UUID) -> None:
    await sql.run("select from public.workout_logs where id = %s for update", (workout_id,))


async def delete_workout(sql: Sql, workout_id: UUID) -> bool:
    query = "delete from public.workout_logs where id = %s returning id"
    return bool(await sql.all(query, (workout_id,)))
