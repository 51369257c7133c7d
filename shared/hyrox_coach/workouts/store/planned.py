"""Workouts that the coach has written and the athlete has yet to do."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from uuid import UUID

from hyrox_coach.core.database import Sql, jsonb
from hyrox_coach.core.vocabulary import WorkoutType


@dataclass(frozen=True)
class PlannedWorkout:
    id: UUID
    started_at: datetime
    local_date: date
    type: WorkoutType
    title: str
    prescribed: dict[str, Any]
    message_id: str


async def insert_planned(sql: Sql, workout: PlannedWorkout) -> None:
    await sql.run(
        """
        insert into public.workout_logs
          (id, started_at, local_date, type, title, completed, prescribed, message_id)
        values (
          %(id)s, %(started_at)s, %(local_date)s, %(type)s, %(title)s, false, %(prescribed)s,
          %(message_id)s)
        """,
        vars(workout) | {"prescribed": jsonb(workout.prescribed)},
    )


async def delete_unless_done(sql: Sql, workout_id: UUID) -> bool:
    """False if the workout stays, because the athlete has done it."""
    _, kept = await sql.batch(
        ("delete from public.workout_logs where id = %s and not completed", (workout_id,)),
        ("select 1 from public.workout_logs where id = %s", (workout_id,)),
    )
    return not kept
