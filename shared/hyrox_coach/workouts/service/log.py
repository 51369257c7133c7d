"""Logging a workout, from an app or from chat."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from hashlib import sha256
from uuid import UUID

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.exercises.engine.maximum import Formula
from hyrox_coach.workouts.engine.measures import Measures
from hyrox_coach.workouts.engine.plausibility import EntryWarning, check_entry
from hyrox_coach.workouts.engine.prescribed import Prescribed
from hyrox_coach.workouts.engine.start import place_start
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.service.conditions import (
    ALWAYS,
    Condition,
    no_such_workout,
    set_deleted,
    workout_deleted,
)
from hyrox_coach.workouts.service.inputs import MOST_SETS, SetEntry, WorkoutChanges, WorkoutEntry
from hyrox_coach.workouts.store import reads, writes
from hyrox_coach.workouts.store.writes import Locked


@dataclass(frozen=True)
class Saved:
    workout: Workout
    warnings: list[EntryWarning]


@asynccontextmanager
async def _editing(
    caller: Caller, workout_id: UUID, condition: Condition = ALWAYS, *, may_create: bool = False
) -> AsyncIterator[tuple[Caller, Locked]]:
    """Writes to one workout take turns, and each sees what the one before it left."""
    async with caller.transaction() as writer:
        locked = await writes.lock_workout(writer.sql, workout_id)
        if locked.deleted:
            raise workout_deleted()
        if not (locked.workout or may_create):
            raise no_such_workout()
        condition.check(locked.workout)
        yield writer, locked


def _found(workout: Workout | None) -> Workout:
    if workout is None:
        raise no_such_workout()
    return workout


async def put_workout(
    caller: Caller,
    profile: Profile,
    workout_id: UUID,
    entry: WorkoutEntry,
    condition: Condition = ALWAYS,
) -> Saved:
    now, digest = caller.runtime.now(), sha256(repr(entry).encode()).hexdigest()
    async with _editing(caller, workout_id, condition, may_create=True) as (writer, locked):
        old = locked.workout
        if old and digest == locked.last_put and not condition.names_a_version:
            # A late retry, which would take back whatever has been done to the workout since.
            return await _save(writer, profile, old, locked)
        start = place_start(
            entry.started_at, profile.timezone, now, old.started_at if old else None
        )
        # A time and a distance may be targets. These can only be results.
        measured = entry.sets or entry.rpe is not None or entry.avg_hr or entry.calories
        happened = bool(measured) or start <= now or start.date() <= profile.local_date(now)
        # Only a writer who has seen the present version can mean to bring a deleted set back.
        gone = frozenset() if condition.names_a_version else locked.deleted_sets
        workout = Workout(
            **entry.model_dump(exclude={"started_at", "completed", "sets", "prescribed"}),
            id=workout_id,
            started_at=start,
            local_date=start.date(),
            completed=happened if entry.completed is None else entry.completed,
            sets=tuple(each.as_set() for each in entry.sets or () if each.id not in gone),
            prescribed=None
            if entry.prescribed is None
            else Prescribed.model_validate(entry.prescribed),
        )
        saved = await _save(writer, profile, workout, locked)
        await writes.note_put(writer.sql, workout_id, digest)
        return saved


async def patch_workout(
    caller: Caller,
    profile: Profile,
    workout_id: UUID,
    changes: WorkoutChanges,
    condition: Condition = ALWAYS,
) -> Saved:
    async with _editing(caller, workout_id, condition) as (writer, locked):
        old = _found(locked.workout)
        workout = replace(old, **changes.model_dump(exclude_unset=True, exclude={"started_at"}))
        if sent := changes.started_at:
            start = place_start(sent, profile.timezone, caller.runtime.now(), old.started_at)
            workout = replace(workout, started_at=start, local_date=start.date())
        sent_rates = {"avg_hr", "max_hr"} & changes.model_fields_set
        if sent_rates and workout.max_hr and workout.max_hr < (workout.avg_hr or 0):
            raise Invalid("max_hr: it is below avg_hr.", field="max_hr")
        return await _save(writer, profile, workout, locked)


async def put_set(
    caller: Caller,
    profile: Profile,
    workout_id: UUID,
    set_id: UUID,
    entry: SetEntry,
    condition: Condition = ALWAYS,
) -> Saved:
    """A new id is added at the end, and a known one is changed in its place."""
    async with _editing(caller, workout_id, condition) as (writer, locked):
        if set_id in locked.deleted_sets:
            raise set_deleted()
        old = _found(locked.workout)
        sets = {each.id: each for each in old.sets} | {set_id: replace(entry.as_set(), id=set_id)}
        if len(sets) > max(MOST_SETS, len(old.sets)):
            raise Invalid(f"sets: a workout holds at most {MOST_SETS}.", field="sets")
        return await _save(writer, profile, replace(old, sets=tuple(sets.values())), locked)


async def delete_set(
    caller: Caller, profile: Profile, workout_id: UUID, set_id: UUID, condition: Condition = ALWAYS
) -> Saved:
    async with _editing(caller, workout_id, condition) as (writer, locked):
        old = _found(locked.workout)
        await writes.note_deleted_set(writer.sql, workout_id, set_id)
        sets = tuple(each for each in old.sets if each.id != set_id)
        return await _save(writer, profile, replace(old, sets=sets), locked)


async def save_checked(caller: Caller, profile: Profile, workout: Workout) -> Saved:
    """Create or replace it. If it was read from the log, that was under a lock still held."""
    async with _editing(caller, workout.id, may_create=True) as (writer, locked):
        return await _save(writer, profile, workout, locked)


def _with_offer(workout: Workout, locked: Locked) -> Workout:
    """It follows what Today offers until it is completed."""
    old, offer = locked.workout, locked.offer
    if offer is None:
        return workout
    stored = old.prescribed if old else None
    asked = stored if old and old.completed and stored else offer.prescribed.with_extras_of(stored)
    return replace(
        workout,
        prescribed=asked.with_extras_of(workout.prescribed),
        message_id=offer.message_id or workout.message_id,
    )


async def _save(caller: Caller, profile: Profile, workout: Workout, locked: Locked) -> Saved:
    """What looks like a slip is saved all the same: only the athlete knows."""
    keys = {each.exercise_key for each in workout.sets if each.weight_kg}
    recent_kg = (
        await reads.recent_top_weights(caller.sql, keys, workout.local_date, workout.id)
        if keys
        else {}
    )
    stored = _found(
        await writes.save_workout(caller.sql, _with_offer(workout, locked), locked.workout)
    )
    today = caller.runtime.now().astimezone(stored.started_at.tzinfo).date()
    return Saved(stored, check_entry(stored, recent_kg, measures_for(profile), today))


def measures_for(profile: Profile, formula: Formula = "epley") -> Measures:
    return Measures(
        load_catalogue(), profile.weight_kg, profile.units, formula, profile.distance_units
    )


async def get_workout(caller: Caller, workout_id: UUID) -> Workout:
    return _found(await reads.get_workout(caller.sql, workout_id))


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


async def delete_workout(
    caller: Caller, workout_id: UUID, condition: Condition = ALWAYS
) -> Workout:
    """Returns it as it was, which `undelete_workout` takes."""
    async with caller.transaction() as writer:
        workout = _found((await writes.lock_workout(writer.sql, workout_id)).workout)
        condition.check(workout)
        await writes.delete_workouts(writer.sql, [workout_id])
    return workout


async def undelete_workout(caller: Caller, workout: Workout) -> None:
    """The one way back for a deleted workout: the athlete undoes the deletion itself."""
    async with caller.transaction() as writer:
        if (await writes.lock_workout(writer.sql, workout.id)).deleted:
            version = await writes.forget_deletion(writer.sql, workout.id)
            _found(
                await writes.save_workout(writer.sql, replace(workout, version=version + 1), None)
            )


async def restore_workout(caller: Caller, written: Workout, before: Workout | None) -> None:
    """Take back one write, unless that would lose a later one."""
    async with caller.transaction() as writer:
        current = (await writes.lock_workout(writer.sql, written.id)).workout
        if current is None:
            return
        if current != written:
            raise Conflict(
                "This workout has changed since. "
                "Undo the later change first, or edit it in the log.",
                code="changed_since",
            )
        if before:
            await writes.save_workout(writer.sql, before, current)
        else:
            await writes.delete_workouts(writer.sql, [written.id], undone=True)
