"""The record of the training engine's decisions."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hyrox_coach.core.database import Sql, jsonb


@dataclass(frozen=True)
class CoachLog:
    function: str
    step: str
    inputs: Any
    outputs: Any
    error: str | None
    duration_ms: int
    created_at: datetime


async def insert_log(sql: Sql, log: CoachLog) -> None:
    outputs = None if log.outputs is None else jsonb(log.outputs)
    await sql.run(
        """
        insert into public.coach_logs
          (function, step, inputs, outputs, success, error, duration_ms, created_at)
        values (%(function)s, %(step)s, %(inputs)s, %(outputs)s, %(success)s, %(error)s,
                %(duration_ms)s, %(created_at)s)
        """,
        vars(log) | {"inputs": jsonb(log.inputs), "outputs": outputs, "success": not log.error},
    )


async def delete_logs_before(sql: Sql, instant: datetime, limit: int) -> int:
    row = await sql.one(
        """
        with deleted as (
          delete from public.coach_logs
          where id in (select id from public.coach_logs where created_at < %s limit %s)
          returning 1)
        select count(*) from deleted
        """,
        (instant, limit),
    )
    return int(row["count"])
