"""Clearing up across athletes, as the worker."""

from datetime import timedelta

from hyrox_coach.core.database import Sql
from hyrox_coach.memory.store.transcripts import ABANDONED_AFTER_S


async def _count(sql: Sql, change: str, *params: object) -> int:
    query = f"with changed as ({change} returning 1) select count(*) from changed"
    return int((await sql.one(query, params))["count"])


async def fail_abandoned_answers(sql: Sql) -> int:
    change = """
        update public.conversation_messages set status = 'failed'
        where status = 'running' and heartbeat_at < now() - make_interval(secs => %s)
    """
    return await _count(sql, change, ABANDONED_AFTER_S)


async def delete_idempotency_keys(sql: Sql, older_than: timedelta, limit: int) -> int:
    change = """
        delete from private.idempotency_keys where (user_id, key) in (
          select user_id, key from private.idempotency_keys where created_at < now() - %s limit %s)
    """
    return await _count(sql, change, older_than, limit)


async def delete_dead_jobs(sql: Sql, older_than: timedelta) -> int:
    return await _count(sql, "delete from private.jobs where dead_at < now() - %s", older_than)


async def request_export_removals(sql: Sql, older_than: timedelta) -> int:
    row = await sql.one("select private.request_export_removals(%s) as count", (older_than,))
    return int(row["count"])


async def longest_job_wait_s(sql: Sql) -> int:
    """How long the job that is most overdue has waited for a worker."""
    query = """
        select coalesce(extract(epoch from now() - min(greatest(run_after, leased_until))), 0) as s
        from private.jobs where dead_at is null and greatest(run_after, leased_until) <= now()
    """
    return int((await sql.one(query))["s"])
