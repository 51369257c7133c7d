"""What imports supplied for each workout."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta, timezone
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from pydantic import TypeAdapter

from hyrox_coach.core.database import Row, Sql, jsonb
from hyrox_coach.imports.engine.merging import TYPED, Held, Supply, as_typed
from hyrox_coach.imports.engine.reconciling import Deleted
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.store.reads import read_workouts, workouts_statement
from hyrox_coach.workouts.store.writes import delete_workouts, insert_new_workouts, update_workouts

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


async def supplied_ids_on(sql: Sql, days: Collection[date]) -> list[UUID]:
    query = """
        select id from public.workout_logs w where local_date = any(%s)
          and exists (select from public.imported_workouts where workout_id = w.id)
    """
    return [row["id"] for row in await sql.all(query, (list(days),))]


async def load_held(sql: Sql, ids: Sequence[UUID], *, lock: bool) -> list[Held]:
    """One that no import has touched has itself as its only supply."""
    selection = "public.workout_logs w where id = any(%(ids)s)"
    marks = f"""
        select id, guessed_start = started_at as guessed,
          exists (select from public.deleted_sets where workout_id = w.id) as lost_a_set
        from {selection} {"for update" if lock else ""}
    """
    supplied = f"""
        select {_COLUMNS}, edited from public.imported_workouts where workout_id = any(%(ids)s)
    """
    loaded = []
    for some in _batches(ids, _WORKOUTS_PER_STATEMENT):
        params = {"ids": some}
        marked = {row["id"]: row for row in await sql.all(marks, params)}
        rows: defaultdict[UUID, list[Row]] = defaultdict(list)
        for row in await sql.all(supplied, params):
            rows[row["workout_id"]].append(row)
        for workout in await read_workouts(sql, workouts_statement(selection, params)):
            its_rows, mark = rows[workout.id], marked.get(workout.id, {})
            supplies = tuple(map(_supply, its_rows)) or (
                as_typed(workout, bool(mark.get("guessed"))),
            )
            edits = frozenset(name for row in its_rows for name in row["edited"])
            loaded.append(Held(workout, supplies, edits, bool(mark.get("lost_a_set"))))
    return loaded


async def find_supplied(sql: Sql, workout_id: UUID) -> Held | None:
    """None unless an import holds it."""
    if await sql.all("select 1 from public.imported_workouts where workout_id = %s", (workout_id,)):
        return next(iter(await load_held(sql, [workout_id], lock=False)), None)
    return None


async def load_deleted(sql: Sql) -> list[Deleted]:
    query = """
        select id, started_at, utc_offset_s, local_date, type, completed, duration_s, distance_m,
          fingerprints
        from public.deleted_workouts where not undone
    """
    deleted = []
    for row in await sql.all(query):
        clock = timezone(timedelta(seconds=row.pop("utc_offset_s")))
        start, fingerprints = row.pop("started_at").astimezone(clock), row.pop("fingerprints")
        deleted.append(Deleted(Workout(**row, started_at=start), fingerprints))
    return deleted


async def former_id(sql: Sql, workout_id: UUID) -> UUID | None:
    """The id that its import had before a typed workout took that in."""
    query = "select id from public.deleted_workouts where merged_into = %s order by deleted_at desc"
    row = await sql.first(query, (workout_id,))
    return row["id"] if row else None


async def merged_into(sql: Sql, workout_id: UUID) -> UUID | None:
    query = "select merged_into from public.deleted_workouts where id = %s"
    row = await sql.first(query, (workout_id,))
    return row["merged_into"] if row else None


async def give_way(sql: Sql, from_id: UUID, to_id: UUID) -> None:
    """An import leaves its supplies, id and deleted sets to the workout that takes it in."""
    await move_supplies(sql, from_id, to_id)
    await remove_workouts(sql, [from_id])
    deleted_sets = """
        insert into public.deleted_sets (workout_id, id)
        select %s, id from public.deleted_sets where workout_id = %s on conflict do nothing
    """
    await sql.batch(
        ("update public.deleted_workouts set merged_into = %s where id = %s", (to_id, from_id)),
        (deleted_sets, (to_id, from_id)),
    )


async def note_guessed_start(sql: Sql, workout_id: UUID) -> None:
    query = "update public.workout_logs set guessed_start = started_at where id = %s"
    await sql.run(query, (workout_id,))


async def note_edits(sql: Sql, edited: Sequence[Held]) -> None:
    query = """
        update public.imported_workouts i set edited = sent.edited
        from jsonb_to_recordset(%s) sent (id uuid, edited text[]) where i.workout_id = sent.id
    """
    for some in _batches(edited, _WORKOUTS_PER_STATEMENT):
        sent = [{"id": held.workout.id, "edited": sorted(held.edits)} for held in some]
        await sql.run(query, (jsonb(sent),))


async def move_supplies(sql: Sql, from_id: UUID, to_id: UUID) -> None:
    """Those of imports. The note of what was typed goes."""
    params = {"from": from_id, "to": to_id, "typed": TYPED}
    its = "workout_id = %(from)s"
    await sql.batch(
        (f"delete from public.imported_workouts where {its} and source = %(typed)s", params),
        (
            f"update public.imported_workouts set workout_id = %(to)s, edited = '{{}}' where {its}",
            params,
        ),
    )


async def add_workouts(sql: Sql, workouts: Sequence[Workout]) -> None:
    for some in _by_size(workouts, workouts):
        await _plan_afresh(sql)
        await insert_new_workouts(sql, some)


async def change_workouts(sql: Sql, changes: Sequence[tuple[Workout, Workout]]) -> None:
    """Each is a workout as it was, and as it is to be."""
    forget = "delete from public.deleted_sets where workout_id = any(%s) and id = any(%s)"
    for some in _by_size(changes, [new for _, new in changes]):
        with_new_sets = [new for old, new in some if new.sets != old.sets]
        await update_workouts(sql, [new for _, new in some], with_new_sets)
        # A set that an import took away was not deleted by the athlete.
        had = [each.id for old, new in some if new.sets != old.sets for each in old.sets]
        await sql.run(forget, ([each.id for each in with_new_sets], had))


async def remove_workouts(sql: Sql, ids: Sequence[UUID]) -> None:
    await _plan_afresh(sql)
    for some in _batches(ids, _WORKOUTS_PER_STATEMENT):
        await delete_workouts(sql, some, undone=True)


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


def _supply(row: Row) -> Supply:
    workout = replace(_workout_shape().validate_python(row["supplied"]), id=row["workout_id"])
    told = {name: row[name] for name in ("fingerprint", "source", "clock", "elapsed_s")}
    return Supply(**told, workout=workout, import_numbers=tuple(row["import_numbers"]))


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
