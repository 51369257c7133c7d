"""A plan as routes and tools show it."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from hyrox_coach.plans.engine.model import Change, ChangeType, ScheduledSession, Week
from hyrox_coach.plans.engine.sessions.kinds import Kind, Phase
from hyrox_coach.plans.engine.sessions.model import Session
from hyrox_coach.plans.service.plans import CurrentPlan


@dataclass(frozen=True)
class PlannedWorkout(Session):
    id: UUID
    """PUT the finished workout to `/v1/workouts/{id}`."""
    date: dt.date
    kind: Kind | Literal["race"]
    status: Literal["planned", "done", "missed"]
    completed: bool
    logged_workout_id: UUID | None = None


@dataclass(frozen=True)
class PlanWeek:
    number: int
    start_date: dt.date
    """A Monday."""
    phase: Phase
    lighter: bool
    minutes: int
    load: int
    """Minutes times RPE. Neither figure counts the race."""
    workouts: list[PlannedWorkout]


@dataclass(frozen=True)
class PlanChange:
    id: UUID
    type: ChangeType
    date: dt.date
    summary: str
    reason: str
    effects: tuple[str, ...]
    undoable: bool
    """A rebuild is not: it follows the profile and the log."""


@dataclass(frozen=True)
class TrainingPlan:
    id: UUID
    start_date: dt.date
    race_date: dt.date
    on_hold: bool
    """A safety hold stands: do none of this until it is lifted."""
    notes: tuple[str, ...]
    weeks: list[PlanWeek]
    changes: list[PlanChange]
    calendar_url: str | None = None


def view_change(change: Change) -> PlanChange:
    undoable = change.type != "rebuild"
    return PlanChange(
        change.id,
        change.type,
        change.made_on,
        change.summary,
        change.reason,
        change.effects,
        undoable,
    )


def view_plan(current: CurrentPlan, calendar_url: str | None = None) -> TrainingPlan:
    plan, today = current.plan, current.around.now.today
    ticks = current.around.ticks(plan)

    def workout(entry: ScheduledSession) -> PlannedWorkout:
        done = entry.id in ticks
        return PlannedWorkout(
            **vars(entry.session),
            id=entry.id,
            date=entry.date,
            kind=entry.slot.recipe.kind if entry.slot else "race",
            status="done" if done else "missed" if entry.date < today else "planned",
            completed=done,
            logged_workout_id=ticks.get(entry.id),
        )

    def week(number: int, each: Week) -> PlanWeek:
        workouts = [workout(entry) for entry in each.entries]
        return PlanWeek(
            number, each.start_date, each.phase, each.lighter, each.minutes, each.load, workouts
        )

    return TrainingPlan(
        plan.id,
        plan.start_date,
        plan.race_date,
        current.training.profile.hold is not None,
        plan.notes,
        [week(number, each) for number, each in enumerate(plan.weeks, 1)],
        [view_change(change) for change in plan.changes],
        calendar_url,
    )
