"""`generate_workout_plan`: one workout, saved as planned."""

from uuid import UUID

from hyrox_coach.athletes.toolkit import Tool, ToolContext, ToolResult
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.plans.service.scheduling import plan_written, withdraw_written
from hyrox_coach.plans.service.written import WrittenWorkout


async def _save(context: ToolContext, plan: WrittenWorkout) -> ToolResult:
    workout = await plan_written(context.caller, context.profile, plan, context.answer_id)
    prescribed = workout.prescribed
    return ToolResult(
        output={"saved": True, "workout_id": workout.id, **prescribed},
        card={"workout_id": workout.id, **prescribed},
        undo={"workout_id": workout.id},
    )


async def _undo(caller: Caller, saved: Json) -> None:
    await withdraw_written(caller, UUID(saved["workout_id"]))


GENERATE_WORKOUT_PLAN = Tool(
    name="generate_workout_plan",
    description=(
        "Save one workout that you have designed for the athlete. The app shows it as a card, "
        "so do not repeat it in full."
    ),
    arguments=WrittenWorkout,
    run=_save,
    card="workout",
    undo=_undo,
)
