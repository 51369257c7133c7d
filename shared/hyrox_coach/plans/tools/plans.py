"""`create_plan`, `get_plan` and `change_plan`."""

from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import Literal, NotRequired, TypedDict, cast
from uuid import UUID

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.toolkit import AnyTool, Preview, Tool, ToolContext, ToolResult
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import NotFound
from hyrox_coach.core.inputs import Day, Input
from hyrox_coach.core.text import counted
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.plans.service import plans
from hyrox_coach.plans.service.inputs import ChangeByDate, ChangeRequest, PlanRequest
from hyrox_coach.plans.service.view import TrainingPlan, view_change, view_plan
from hyrox_coach.safety.service import refuse_while_on_hold
from hyrox_coach.workouts.engine.totals import monday_of
from hyrox_coach.workouts.engine.wording import format_day

# Longer than this, time off is as good as the end of a plan.
_LONG_ABSENCE_DAYS = 21


class WeekQuery(Input):
    date: Day | None = None
    """Any day of the week to show. Default: that of the next workout"""


class WorkoutInBrief(TypedDict):
    date: str
    title: str
    minutes: int
    rpe: float | None
    type: str
    kind: str | None
    status: str


class WeekInBrief(TypedDict):
    number: int
    start_date: str
    phase: str
    lighter: bool
    minutes: int
    workouts: list[WorkoutInBrief]


PhaseInBrief = TypedDict("PhaseInBrief", {"phase": str, "from": str, "weeks": int})


class PlanInBrief(TypedDict):
    """The phases and one week: a whole plan would not fit a prompt."""

    race_date: str
    weeks: int
    peak_minutes: int
    phases: list[PhaseInBrief]
    week: WeekInBrief


class PlanMade(PlanInBrief):
    saved: Literal[True]
    replaced_a_plan: bool
    notes: list[str]


class ChangeInBrief(TypedDict):
    summary: str
    reason: str


class PlanShown(PlanInBrief):
    changed_today: NotRequired[ChangeInBrief]


class PlanChanged(ChangeInBrief):
    saved: Literal[True]
    effects: list[str]


def _summary(plan: TrainingPlan, today: date, asked: date | None = None) -> PlanInBrief:
    coming = (each.date for week in plan.weeks for each in week.workouts if each.date >= today)
    day = asked or next(coming, today)
    week = min(plan.weeks, key=lambda each: abs(each.start_date - monday_of(day)))
    phases = [list(weeks) for _, weeks in groupby(plan.weeks, key=lambda each: each.phase)]
    return {
        "race_date": str(plan.race_date),
        "weeks": len(plan.weeks),
        "peak_minutes": max(each.minutes for each in plan.weeks),
        "phases": [
            {"phase": w[0].phase, "from": str(w[0].start_date), "weeks": len(w)} for w in phases
        ],
        "week": {
            "number": week.number,
            "start_date": str(week.start_date),
            "phase": week.phase,
            "lighter": week.lighter,
            "minutes": week.minutes,
            "workouts": [
                WorkoutInBrief(
                    date=str(w.date),
                    title=w.title,
                    minutes=w.duration_s // 60,
                    rpe=w.rpe,
                    type=w.type,
                    kind=w.kind,
                    status=w.status,
                )
                for w in week.workouts
            ],
        },
    }


async def _create(context: ToolContext, request: PlanRequest) -> ToolResult[PlanMade]:
    current, replaced = await plans.make_plan(context.caller, request)
    plan = view_plan(current)
    summary, notes = _summary(plan, context.today), list(plan.notes)
    race = f"{plan.race_date.day} {plan.race_date:%B %Y}"
    weeks, start = counted(len(plan.weeks), "week"), format_day(current.plan.start_date)
    details = [f"A plan of {weeks}, from {start} to your race on {race}"]
    doubt = None
    if replaced.plan_id:
        was = f" for {format_day(replaced.race_date)}" if replaced.race_date else ""
        details.append(f"It replaces your current plan{was}")
        doubt = "You already have a plan."
    return ToolResult(
        output={"saved": True, "replaced_a_plan": bool(doubt), **summary, "notes": notes},
        card={"title": f"Plan for {race}", "plan_id": plan.id, **summary, "notes": notes},
        undo={"plan_id": plan.id, "replaced": replaced},
        preview=Preview(f"Make a plan for {race}", details, doubt),
    )


def _describe_unmaking(card: Json, saved: Json, _: Profile) -> str:
    back = " Your earlier plan takes its place." if saved["replaced"]["plan_id"] else ""
    return f"“{card['title']}”.{back}"


async def _undo_create(caller: Caller, saved: Json) -> None:
    plan_id, race_date = saved["replaced"]["plan_id"], saved["replaced"]["race_date"]
    replaced = plans.Replaced(
        plan_id and UUID(plan_id), race_date and date.fromisoformat(race_date)
    )
    await plans.unmake_plan(caller, UUID(saved["plan_id"]), replaced)


async def _get(context: ToolContext, query: WeekQuery) -> ToolResult[PlanShown]:
    refuse_while_on_hold(context.profile)
    plan = view_plan(await plans.current_plan(context.caller, context.profile))
    output = cast(PlanShown, _summary(plan, context.today, query.date))
    if plan.changes and (last := plan.changes[-1]).date == context.today:
        output["changed_today"] = {"summary": last.summary, "reason": last.reason}
    return ToolResult(output)


async def _change(context: ToolContext, asked: ChangeByDate) -> ToolResult[PlanChanged]:
    request = ChangeRequest.model_validate(asked.model_dump())
    change = view_change((await plans.change_plan(context.caller, request)).plan.changes[-1])
    summary, reason, effects = change.summary, change.reason, list(change.effects)
    days = asked.days or ((asked.to_date or date.min) - (asked.date or context.today)).days + 1
    is_long = asked.type in ("time_off", "illness") and days > _LONG_ABSENCE_DAYS
    doubt = "That takes weeks out of your plan." if is_long else None
    return ToolResult(
        output={"saved": True, "summary": summary, "reason": reason, "effects": effects},
        card={"title": summary, "change_id": change.id, "reason": reason, "effects": effects},
        undo={"change_id": change.id},
        preview=Preview("Change your plan", [summary, *effects], doubt),
    )


async def _undo_change(caller: Caller, saved: Json) -> None:
    # A change that is gone was undone through the plan's own route, or went with its plan.
    with suppress(NotFound):
        await plans.undo_plan_change(caller, UUID(saved["change_id"]))


CREATE_PLAN = Tool(
    name="create_plan",
    description="Build and save a dated training plan up to race day. It replaces any other.",
    arguments=PlanRequest,
    run=_create,
    card="plan",
    undo=_undo_create,
    describe_undo=_describe_unmaking,
    day_field="start_date",
)
GET_PLAN = Tool(
    name="get_plan",
    description="The phases of the athlete's plan, and one week of it.",
    arguments=WeekQuery,
    run=_get,
)
CHANGE_PLAN = Tool(
    name="change_plan",
    description=(
        "Change workouts of the plan, or record time off or illness. For a lasting change of "
        "days, equipment, injuries or race date use update_profile: the plan follows it."
    ),
    arguments=ChangeByDate,
    run=_change,
    card="plan-change",
    undo=_undo_change,
    describe_undo=lambda card, *_: f"this change to your plan: {card['title']}",
    day_field="date",
)
TOOLS: tuple[AnyTool, ...] = (CREATE_PLAN, GET_PLAN, CHANGE_PLAN)
