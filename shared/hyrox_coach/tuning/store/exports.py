"""The record of training exports. A running one holds a lease, which keeps every other out."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from hyrox_coach.core.database import Sql, jsonb

# Under the minute after which Lambda retries a run that died.
LEASE_S = 45


@dataclass(frozen=True)
class ExportRecord:
    id: str
    location: str
    manifest: dict[str, Any]
    created_at: datetime
    withdrawn: int
    """Athletes in it who no longer consent."""
    deleted: int


async def claim(sql: Sql, export_id: str, run_key: str | None, location: str) -> bool:
    expire = """
        update private.training_exports set status = 'abandoned'
        where status = 'running' and heartbeat_at < now() - make_interval(secs => %s)
    """
    begin = """
        insert into private.training_exports (id, run_key, location) values (%s, %s, %s)
        on conflict do nothing returning id
    """
    _, claimed = await sql.batch((expire, (LEASE_S,)), (begin, (export_id, run_key, location)))
    return bool(claimed)


async def renew(sql: Sql, export_id: str) -> bool:
    """False once another run has taken the lease."""
    query = """
        update private.training_exports set heartbeat_at = now()
        where id = %s and status = 'running' returning id
    """
    return bool(await sql.all(query, (export_id,)))


async def complete(
    sql: Sql, export_id: str, manifest: dict[str, Any], athletes: Collection[UUID]
) -> bool:
    query = """
        with completed as (
          update private.training_exports set status = 'complete', manifest = %s
          where id = %s and status = 'running' returning id
        ), members as (
          insert into private.training_export_members (user_id, export_id)
          select p.user_id, completed.id from completed, public.athlete_profiles p
          where p.user_id = any (%s)
        )
        select id from completed
    """
    return bool(await sql.all(query, (jsonb(manifest), export_id, list(athletes))))


async def abandon(sql: Sql, export_id: str) -> None:
    """Gives up the lease. A run that has completed stays as it is."""
    query = """
        update private.training_exports set status = 'abandoned'
        where id = %s and status = 'running'
    """
    await sql.run(query, (export_id,))


async def abandoned(sql: Sql) -> dict[str, str]:
    """Where each may have left files."""
    query = "select id, location from private.training_exports where status = 'abandoned'"
    return {row["id"]: row["location"] for row in await sql.all(query)}


async def forget(sql: Sql, export_id: str) -> None:
    await sql.run("delete from private.training_exports where id = %s", (export_id,))


async def completed_exports(
    sql: Sql, *, export_id: str | None = None, run_key: str | None = None, limit: int | None = None
) -> list[ExportRecord]:
    """Newest first."""
    query = """
        select id, location, manifest, created_at, held.withdrawn,
          (manifest ->> 'athletes')::integer - held.members as deleted
        from private.training_exports e, lateral (
          select count(*) as members,
            count(*) filter (where p.training_consent is not true) as withdrawn
          from private.training_export_members m
          left join public.athlete_profiles p using (user_id)
          where m.export_id = e.id
        ) held
        where status = 'complete' and id = coalesce(%(id)s, id)
          and (%(key)s::text is null or run_key = %(key)s)
        order by created_at desc limit %(limit)s
    """
    rows = await sql.all(query, {"id": export_id, "key": run_key, "limit": limit})
    return [ExportRecord(**row) for row in rows]
