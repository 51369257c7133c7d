"""Saving a workout that the coach wrote as planned, and withdrawing it."""

from datetime import datetime, time
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.plans.service.written import WrittenWorkout, check_workout
from hyrox_coach.safety.service import refuse_while_on_hold
from hyrox_coach.workouts.store import planned
from hyrox_coach.workouts.store.planned import PlannedWorkout


async def plan_written(
    caller: Caller, profile: Profile, plan: WrittenWorkout, answer_id: str
) -> PlannedWorkout:
    today = profile.local_date(caller.runtime.now())
    refuse_while_on_hold(profile)
    day = plan.date or today
    if day < today:
        raise Invalid(f"date: it is before today, {today}.", field="date")
    await check_workout(caller, profile, plan, day)
    prescribed = plan.model_dump(mode="json", exclude_none=True) | {"date": day}
    workout = PlannedWorkout(
        id=uuid4(),
        started_at=datetime.combine(day, time(12), ZoneInfo(profile.timezone)),
        local_date=day,
        type=plan.type,
        title=plan.title,
        prescribed=prescribed,
        message_id=answer_id,
    )
    await planned.insert_planned(caller.sql, workout)
    return workout


async def withdraw_written(caller: Caller, workout_id: UUID) -> None:
    if not await planned.delete_unless_done(caller.sql, workout_id):
        raise Conflict(
            "This workout has been done since. Delete it from the log if you mean to.",
            code="changed_since",
        )
