"""`get_today`."""

from typing import NotRequired, TypedDict

from pydantic_core import to_jsonable_python

from hyrox_coach.athletes.toolkit import AnyTool, Tool, ToolContext, ToolResult
from hyrox_coach.core.inputs import Day, Input
from hyrox_coach.plans.engine.sessions.wording import outline
from hyrox_coach.plans.service.today import load_today


class DayQuery(Input):
    date: Day | None = None
    """Default: today"""


class NextInBrief(TypedDict):
    date: str
    title: str


class DayInBrief(TypedDict):
    date: str
    status: str
    reason: str
    readiness: NotRequired[int]
    next: NotRequired[NextInBrief]
    # The rest are there when the day has a workout.
    source: NotRequired[str | None]
    title: NotRequired[str]
    minutes: NotRequired[int]
    rpe: NotRequired[int]
    purpose: NotRequired[str]
    blocks: NotRequired[list[str]]
    adjustments: NotRequired[list[str]]


async def _get(context: ToolContext, query: DayQuery) -> ToolResult[DayInBrief]:
    day = await load_today(context.caller, context.profile, query.date)
    output = DayInBrief(date=str(day.date), status=day.status, reason=day.reason)
    if day.readiness.checked_in:
        output["readiness"] = day.readiness.score
    if day.next:
        output["next"] = to_jsonable_python(day.next)
    if (workout := day.workout) is None:
        return ToolResult(output)
    output |= {
        "source": day.source,
        "title": workout.title,
        "minutes": workout.duration_s // 60,
        "rpe": workout.rpe,
        "purpose": workout.purpose,
        "blocks": list(outline(workout)),
        "adjustments": list(day.adjustments),
    }
    return ToolResult(output, card={"workout_id": workout.id, **output})


GET_TODAY = Tool(
    name="get_today",
    description=(
        "The athlete's workout for today or a coming day, from their plan or suggested, "
        "adjusted for readiness. Call it before designing one."
    ),
    arguments=DayQuery,
    run=_get,
    card="today",
)

TOOLS: tuple[AnyTool, ...] = (GET_TODAY,)
