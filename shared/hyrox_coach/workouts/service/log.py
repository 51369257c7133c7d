"""Logging a workout, from an app or from chat."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from uuid import UUID

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict, NotFound
from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.exercises.engine.maximum import Formula
from hyrox_coach.workouts.engine.measures import Measures
from hyrox_coach.workouts.engine.plausibility import EntryWarning, check_entry
from hyrox_coach.workouts.engine.start import place_start
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.service.inputs import WorkoutEntry
from hyrox_coach.workouts.store import reads, writes


@dataclass(frozen=True)
class Saved:
    workout: Workout
    warnings: list[EntryWarning]


def no_such_workout() -> NotFound:
    return NotFound("You have no workout with this id.", code="workout_not_found")


async def put_workout(
    caller: Caller, profile: Profile, workout_id: UUID, entry: WorkoutEntry
) -> Saved:
    now = caller.runtime.now()
    old = await reads.get_workout(caller.sql, workout_id)
    old_start = old.started_at if old else None
    started_at = place_start(entry.started_at, profile.timezone, now, old_start)
    has_results = bool(entry.sets) or entry.rpe is not None
    happened = has_results or started_at.date() <= profile.local_date(now)
    workout = Workout(
        **entry.model_dump(exclude={"started_at", "completed", "sets"}),
        id=workout_id,
        started_at=started_at,
        local_date=started_at.date(),
        completed=happened if entry.completed is None else entry.completed,
        sets=tuple(each.as_set(each.notes) for each in entry.sets or ()),
    )
    if old:
        workout = replace(
            workout,
            prescribed=old.prescribed if entry.prescribed is None else entry.prescribed,
            message_id=entry.message_id or old.message_id,
        )
    return await save_checked(caller, profile, workout)


async def save_checked(caller: Caller, profile: Profile, workout: Workout) -> Saved:
    """What looks like a slip is saved all the same: only the athlete knows."""
    keys = {each.exercise_key for each in workout.sets if each.weight_kg}
    recent_kg = (
        await reads.recent_top_weights(caller.sql, keys, workout.local_date, workout.id)
        if keys
        else {}
    )
    if not await writes.save_workout(caller.sql, workout):
        raise no_such_workout()
    today = caller.runtime.now().astimezone(workout.started_at.tzinfo).date()
    return Saved(workout, check_entry(workout, recent_kg, measures_for(profile), today))


def measures_for(profile: Profile, formula: Formula = "epley") -> Measures:
    return Measures(load_catalogue(), profile.weight_kg, profile.units, formula)


async def get_workout(caller: Caller, workout_id: UUID) -> Workout:
    if workout := await reads.get_workout(caller.sql, workout_id):
        return workout
    raise no_such_workout()


async def list_workouts(
    caller: Caller,
    *,
    first: date | None,
    last: date | None,
    completed: bool | None,
    limit: int,
    kind: WorkoutType | None = None,
    before: tuple[datetime, UUID] | None = None,
) -> list[Workout]:
    return await reads.list_workouts(
        caller.sql,
        first=first,
        last=last,
        kind=kind,
        completed=completed,
        before=before,
        limit=limit,
    )


async def delete_workout(caller: Caller, workout_id: UUID) -> None:
    if not await writes.delete_workout(caller.sql, workout_id):
        raise no_such_workout()


async def restore_workout(caller: Caller, written: Workout, before: Workout | None) -> None:
    """Take back one write, unless that would lose a later one. Call it inside a transaction."""
    await writes.lock_workout(caller.sql, written.id)
    current = await reads.get_workout(caller.sql, written.id)
    if current is None:
        return
    if current != written:
        raise Conflict(
            "This workout has changed since. Undo the later change first, or edit it in the log.",
            code="changed_since",
        )
    if before:
        await writes.save_workout(caller.sql, before)
    else:
        await writes.delete_workout(caller.sql, written.id)
