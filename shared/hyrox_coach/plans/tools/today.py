"""`get_today`."""

from hyrox_coach.athletes.toolkit import AnyTool, Tool, ToolContext, ToolResult
from hyrox_coach.core.inputs import Day, Input
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.plans.engine.sessions.wording import outline
from hyrox_coach.plans.service.today import load_today


class DayQuery(Input):
    date: Day | None = None
    """Default: today"""


async def _get(context: ToolContext, query: DayQuery) -> ToolResult[Json]:
    day = await load_today(context.caller, context.profile, query.date)
    output: Json = {"date": day.date, "status": day.status, "reason": day.reason}
    if day.readiness.checked_in:
        output["readiness"] = day.readiness.score
    if day.next:
        output["next"] = day.next
    if (workout := day.workout) is None:
        return ToolResult(output)
    output |= {
        "source": day.source,
        "title": workout.title,
        "minutes": workout.duration_s // 60,
        "rpe": workout.rpe,
        "purpose": workout.purpose,
        "blocks": outline(workout),
        "adjustments": day.adjustments,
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
