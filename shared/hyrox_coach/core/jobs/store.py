"""Durable jobs. All times are the database's, so that workers need not agree on a clock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from hyrox_coach.core.database import Sql, Statement, jsonb

# A message that was queued this long ago without effect is taken for lost.
QUEUE_AGAIN_AFTER_S = 120

_DUE = """
    kind = any (%(kinds)s) and dead_at is null and run_after <= now()
    and (leased_until is null or leased_until < now())
"""
_HELD = "id = %(id)s and lease = %(lease)s"
_AS_CLAIMED = f"{_HELD} and revision = %(revision)s"
_RELEASE = f"""
    update private.jobs set lease = null, leased_until = null, queued_at = null where {_HELD}
"""


@dataclass(frozen=True)
class Job:
    id: int
    user_id: UUID | None
    kind: str
    key: str
    payload: dict[str, Any]
    # Counting this one, and those that a crash ended.
    attempts: int
    revision: int
    lease: UUID


def enqueue(
    kind: str,
    key: str,
    payload: Mapping[str, Any] | None = None,
    *,
    delay_s: float = 0,
    user_id: UUID | None = None,
) -> Statement:
    """There is one job for an owner, kind and key. Asking again replaces its payload and time.

    Its owner is `user_id`, else the session's athlete, else nobody. It goes with their account.
    """
    query = """
        select private.enqueue_job(
            coalesce(%s, private.athlete_id()), %s, %s, %s, make_interval(secs => %s)
        )
    """
    return query, (user_id, kind, key, jsonb(payload or {}), delay_s)


async def claim(
    sql: Sql, kinds: Sequence[str], lease_s: float, job_id: int | None = None
) -> Job | None:
    """The job that has been due longest, or that one job if it is due."""
    query = f"""
        update private.jobs set attempts = attempts + 1, lease = gen_random_uuid(),
            leased_until = now() + make_interval(secs => %(lease_s)s)
        where id = (
            select id from private.jobs where {_DUE} and (%(id)s::bigint is null or id = %(id)s)
            order by run_after, id limit 1 for update skip locked
        )
        returning id, user_id, kind, key, payload, attempts, revision, lease
    """
    row = await sql.first(query, {"kinds": list(kinds), "lease_s": lease_s, "id": job_id})
    return Job(**row) if row else None


async def renew(sql: Sql, job: Job, lease_s: float) -> bool:
    """False if the job has been withdrawn, or another worker has it."""
    query = f"""
        update private.jobs set leased_until = now() + make_interval(secs => %(lease_s)s)
        where {_HELD} returning id
    """
    return await sql.first(query, _identity(job) | {"lease_s": lease_s}) is not None


async def finish(sql: Sql, job: Job) -> None:
    await _settle(sql, job, f"delete from private.jobs where {_AS_CLAIMED}")


async def retry(sql: Sql, job: Job, error: str, delay_s: float, *, counted: bool = True) -> None:
    query = f"""
        update private.jobs set last_error = %(error)s, attempts = attempts - %(refund)s,
            run_after = now() + make_interval(secs => %(delay_s)s)
        where {_AS_CLAIMED}
    """
    await _settle(sql, job, query, error=error, delay_s=delay_s, refund=int(not counted))


async def give_up(sql: Sql, job: Job, error: str) -> None:
    query = f"update private.jobs set last_error = %(error)s, dead_at = now() where {_AS_CLAIMED}"
    await _settle(sql, job, query, error=error)


async def _settle(sql: Sql, job: Job, query: str, **params: Any) -> None:
    """A job that was asked for again while it ran is only released."""
    await sql.batch((query, _identity(job) | params), (_RELEASE, _identity(job)))


def _identity(job: Job) -> dict[str, Any]:
    return {"id": job.id, "lease": job.lease, "revision": job.revision}


async def mark_queued(sql: Sql, kinds: Sequence[str], limit: int) -> list[int]:
    """The ids of due jobs that have no message on its way."""
    query = f"""
        update private.jobs set queued_at = now() where id in (
            select id from private.jobs where {_DUE}
                and (queued_at is null or queued_at < now() - make_interval(secs => %(again_s)s))
            order by run_after limit %(limit)s for update skip locked
        )
        returning id
    """
    params = {"kinds": list(kinds), "again_s": QUEUE_AGAIN_AFTER_S, "limit": limit}
    return [row["id"] for row in await sql.all(query, params)]


async def unmark_queued(sql: Sql, job_ids: Sequence[int]) -> None:
    await sql.run("update private.jobs set queued_at = null where id = any (%s)", (list(job_ids),))
