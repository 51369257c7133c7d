"""The training log."""

from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Query

from hyrox_coach.athletes.service.profiles import profile_of
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.inputs import Day
from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.core.web.paging import Page, Paging
from hyrox_coach.workouts.engine.plausibility import EntryWarning
from hyrox_coach.workouts.service import log
from hyrox_coach.workouts.service.inputs import WorkoutEntry
from hyrox_coach.workouts.service.log import measures_for
from hyrox_coach.workouts.service.view import LoggedWorkout, show_workout

router = APIRouter(prefix="/v1/workouts", tags=["workouts"])


@dataclass(frozen=True)
class SavedWorkout(LoggedWorkout):
    warnings: list[EntryWarning]
    """What looks like a slip. It is saved all the same"""


@router.get("")
async def list_workouts(
    caller: SignedIn,
    paging: Paging,
    first: Annotated[Day | None, Query(alias="from", description="The first local date")] = None,
    last: Annotated[Day | None, Query(alias="to", description="The last local date")] = None,
    kind: Annotated[WorkoutType | None, Query(alias="type")] = None,
    completed: bool | None = None,
) -> Page[LoggedWorkout]:
    """Workouts with their sets, planned ones included, newest first."""
    if first and last and first > last:
        raise Invalid("from: it is after `to`.", field="from")
    try:
        before = paging.before and (paging.before[0], UUID(paging.before[1]))
    except ValueError:
        raise Invalid("cursor: it belongs to another list.", field="cursor") from None
    found = await log.list_workouts(
        caller,
        first=first,
        last=last,
        kind=kind,
        completed=completed,
        before=before,
        limit=paging.fetch,
    )
    measures = measures_for(await profile_of(caller))
    shown = [show_workout(workout, measures) for workout in found]
    return paging.page(shown, lambda workout: (workout.started_at, str(workout.id)))


@router.get("/{workout_id}")
async def get_workout(caller: SignedIn, workout_id: UUID) -> LoggedWorkout:
    """One workout with its sets."""
    workout = await log.get_workout(caller, workout_id)
    return show_workout(workout, measures_for(await profile_of(caller)))


@router.put("/{workout_id}")
async def save_workout(caller: SignedIn, workout_id: UUID, entry: WorkoutEntry) -> SavedWorkout:
    """Create or replace a workout and its sets, under an id that the app makes. Safe to retry."""
    profile = await profile_of(caller)
    saved = await log.put_workout(caller, profile, workout_id, entry)
    shown = show_workout(saved.workout, measures_for(profile))
    return SavedWorkout(**vars(shown), warnings=saved.warnings)


@router.delete("/{workout_id}", status_code=204)
async def delete_workout(caller: SignedIn, workout_id: UUID) -> None:
    """Delete a workout and its sets."""
    await log.delete_workout(caller, workout_id)
