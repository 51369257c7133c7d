"""`create_plan`, `get_plan` and `change_plan`."""

from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import Any
from uuid import UUID

from hyrox_coach.athletes.toolkit import Tool, ToolContext, ToolResult
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import NotFound
from hyrox_coach.core.inputs import Day, Input
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.plans.service import plans
from hyrox_coach.plans.service.inputs import ChangeByDate, ChangeRequest, PlanRequest
from hyrox_coach.plans.service.view import TrainingPlan, view_change, view_plan
from hyrox_coach.safety.service import refuse_while_on_hold
from hyrox_coach.workouts.engine.totals import monday_of


class WeekQuery(Input):
    date: Day | None = None
    """Any day of the week to show. Default: that of the next workout"""


def _summary(plan: TrainingPlan, today: date, asked: date | None = None) -> Json:
    """The phases and one week: a whole plan would not fit a prompt."""
    coming = (each.date for week in plan.weeks for each in week.workouts if each.date >= today)
    day = asked or next(coming, today)
    week = min(plan.weeks, key=lambda each: abs(each.start_date - monday_of(day)))
    phases = [list(weeks) for _, weeks in groupby(plan.weeks, key=lambda each: each.phase)]
    return {
        "race_date": plan.race_date,
        "weeks": len(plan.weeks),
        "peak_minutes": max(each.minutes for each in plan.weeks),
        "phases": [{"phase": w[0].phase, "from": w[0].start_date, "weeks": len(w)} for w in phases],
        "week": {
            "number": week.number,
            "start_date": week.start_date,
            "phase": week.phase,
            "lighter": week.lighter,
            "minutes": week.minutes,
            "workouts": [
                {"date": w.date, "title": w.title, "minutes": w.duration_s // 60, "rpe": w.rpe}
                | {"type": w.type, "kind": w.kind, "status": w.status}
                for w in week.workouts
            ],
        },
    }


async def _create(context: ToolContext, request: PlanRequest) -> ToolResult:
    current, replaced = await plans.make_plan(context.caller, request)
    plan = view_plan(current)
    summary = _summary(plan, context.today) | {"notes": plan.notes}
    title = f"Plan for {plan.race_date.day} {plan.race_date:%B %Y}"
    return ToolResult(
        output={"saved": True, "replaced_a_plan": replaced.plan_id is not None, **summary},
        card={"title": title, "plan_id": plan.id, **summary},
        undo={"plan_id": plan.id, "replaced": replaced},
    )


async def _undo_create(caller: Caller, saved: Json) -> None:
    plan_id, race_date = saved["replaced"]["plan_id"], saved["replaced"]["race_date"]
    replaced = plans.Replaced(
        plan_id and UUID(plan_id), race_date and date.fromisoformat(race_date)
    )
    await plans.unmake_plan(caller, UUID(saved["plan_id"]), replaced)


async def _get(context: ToolContext, query: WeekQuery) -> ToolResult:
    refuse_while_on_hold(context.profile)
    plan = view_plan(await plans.current_plan(context.caller, context.profile))
    output = _summary(plan, context.today, query.date)
    if plan.changes and (last := plan.changes[-1]).date == context.today:
        output["changed_today"] = {"summary": last.summary, "reason": last.reason}
    return ToolResult(output)


async def _change(context: ToolContext, asked: ChangeByDate) -> ToolResult:
    request = ChangeRequest.model_validate(asked.model_dump())
    change = view_change((await plans.change_plan(context.caller, request)).plan.changes[-1])
    facts = {"reason": change.reason, "effects": change.effects}
    return ToolResult(
        output={"saved": True, "summary": change.summary, **facts},
        card={"title": change.summary, "change_id": change.id, **facts},
        undo={"change_id": change.id},
    )


async def _undo_change(caller: Caller, saved: Json) -> None:
    # A change that is gone was undone through the plan's own route, or went with its plan.
    with suppress(NotFound):
        await plans.undo_plan_change(caller, UUID(saved["change_id"]))


TOOLS: tuple[Tool[Any], ...] = (
    Tool(
        name="create_plan",
        description="Build and save a dated training plan up to race day. It replaces any other.",
        arguments=PlanRequest,
        run=_create,
        card="plan",
        undo=_undo_create,
    ),
    Tool(
        name="get_plan",
        description="The phases of the athlete's plan, and one week of it.",
        arguments=WeekQuery,
        run=_get,
    ),
    Tool(
        name="change_plan",
        description=(
            "Change workouts of the plan, or record time off or illness. For a lasting change of "
            "days, equipment, injuries or race date use update_profile: the plan follows it."
        ),
        arguments=ChangeByDate,
        run=_change,
        card="plan-change",
        undo=_undo_change,
    ),
)
