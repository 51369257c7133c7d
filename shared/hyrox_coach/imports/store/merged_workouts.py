"""What imports supplied for each workout."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from pydantic import TypeAdapter

from hyrox_coach.core.database import Sql, jsonb
from hyrox_coach.imports.engine.merging import Supply
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.store.reads import read_workouts, workouts_statement
from hyrox_coach.workouts.store.writes import insert_new_workouts, update_workouts

T = TypeVar("T")

# Small enough for each statement to end far inside the role's timeout.
_ROWS_PER_STATEMENT = 2000
_WORKOUTS_PER_STATEMENT = 200
_COLUMNS = "fingerprint, workout_id, source, clock, elapsed_s, supplied, import_numbers"


@dataclass(frozen=True)
class Known:
    fingerprint: str
    workout_id: UUID
    source: str


async def known_supplies(sql: Sql) -> list[Known]:
    rows = await sql.all("select fingerprint, workout_id, source from public.imported_workouts")
    return [Known(**row) for row in rows]


async def ids_on(sql: Sql, days: Collection[date], or_among: Collection[UUID]) -> list[UUID]:
    query = "select id from public.workout_logs where local_date = any(%s) or id = any(%s)"
    return [row["id"] for row in await sql.all(query, (list(days), list(or_among)))]


async def ids_supplied_by(sql: Sql, number: int) -> list[UUID]:
    query = (
        "select distinct workout_id from public.imported_workouts where %s = any(import_numbers)"
    )
    return [row["workout_id"] for row in await sql.all(query, (number,))]


async def load_supplied(
    sql: Sql, ids: Sequence[UUID], *, lock: bool
) -> list[tuple[Workout, list[Supply]]]:
    """Workouts as they stand, each with what was supplied for it."""
    loaded = []
    for some in _batches(ids, _WORKOUTS_PER_STATEMENT):
        selection, params = "public.workout_logs w where id = any(%(ids)s)", {"ids": some}
        if lock:
            await sql.run(f"select from {selection} for update", params)
        workouts = await read_workouts(sql, workouts_statement(selection, params))
        supplies: dict[UUID, list[Supply]] = {workout.id: [] for workout in workouts}
        query = f"select {_COLUMNS} from public.imported_workouts where workout_id = any(%(ids)s)"
        for row in await sql.all(query, params):
            supplied = _workout_shape().validate_python(row.pop("supplied"))
            numbers = tuple(row.pop("import_numbers"))
            its_supplies = supplies.get(row.pop("workout_id"), [])
            its_supplies.append(Supply(**row, workout=supplied, import_numbers=numbers))
        loaded += [(workout, supplies[workout.id]) for workout in workouts]
    return loaded


async def add_workouts(sql: Sql, workouts: Sequence[Workout]) -> None:
    for some in _by_size(workouts, workouts):
        await _plan_afresh(sql)
        await insert_new_workouts(sql, some)


async def change_workouts(sql: Sql, changes: Sequence[tuple[Workout, Workout]]) -> None:
    """Each is a workout as it was, and as it is to be."""
    for some in _by_size(changes, [new for _, new in changes]):
        with_new_sets = [new for old, new in some if new.sets != old.sets]
        await update_workouts(sql, [new for _, new in some], with_new_sets)


async def remove_workouts(sql: Sql, ids: Sequence[UUID]) -> None:
    await _plan_afresh(sql)
    for some in _batches(ids, _WORKOUTS_PER_STATEMENT):
        await sql.run("delete from public.workout_logs where id = any(%s)", (some,))


async def add_supplies(sql: Sql, supplies: Sequence[Supply]) -> None:
    insert = f"""
        insert into public.imported_workouts ({_COLUMNS}) select {_COLUMNS}
        from jsonb_populate_recordset(null::public.imported_workouts, %s)
    """
    for some in _by_size(supplies, [supply.workout for supply in supplies]):
        await sql.run(insert, (jsonb([_row(supply) for supply in some]),))


async def supply_again(sql: Sql, number: int, fingerprints: Sequence[str]) -> None:
    query = """
        update public.imported_workouts set import_numbers = import_numbers || %s::bigint
        where fingerprint = any(%s)
    """
    for some in _batches(fingerprints, _ROWS_PER_STATEMENT):
        await sql.run(query, (number, some))


async def withdraw_supplies(sql: Sql, number: int) -> None:
    """What no import holds any longer goes, and with the last of it the note of what was typed."""
    withdraw = """
        update public.imported_workouts set import_numbers = array_remove(import_numbers, %(n)s)
        where %(n)s = any(import_numbers)
    """
    remove = """
        delete from public.imported_workouts where import_numbers = '{}' and (
          source <> 'typed' or workout_id not in (
            select workout_id from public.imported_workouts where import_numbers <> '{}'))
    """
    await sql.batch((withdraw, {"n": number}), (remove, None))


async def _plan_afresh(sql: Sql) -> None:
    """Triggers and foreign keys keep their plans.

    One made while the log was small scans all of it for each set, however much it has grown.
    """
    await sql.run("discard plans")


@cache
def _workout_shape() -> TypeAdapter[Workout]:
    return TypeAdapter(Workout)


def _row(supply: Supply) -> dict[str, Any]:
    supplied = _workout_shape().dump_python(supply.workout, exclude_defaults=True)
    return vars(supply) | {"workout": None, "workout_id": supply.workout.id, "supplied": supplied}


def _batches(items: Sequence[T], size: int) -> Iterator[list[T]]:
    return (list(items[start : start + size]) for start in range(0, len(items), size))


def _by_size(items: Sequence[T], workouts: Sequence[Workout]) -> Iterator[list[T]]:
    some: list[T] = []
    rows = 0
    for item, workout in zip(items, workouts, strict=True):
        some.append(item)
        if (rows := rows + 1 + len(workout.sets)) >= _ROWS_PER_STATEMENT:
            yield some
            some, rows = [], 0
    if some:
        yield some
