"""`generate_workout_plan`: one workout, saved as planned."""

from typing import Literal, TypedDict
from uuid import UUID

from hyrox_coach.athletes.toolkit import Preview, Tool, ToolContext, ToolResult
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.plans.service.scheduling import plan_written, withdraw_written
from hyrox_coach.plans.service.written import WrittenWorkout
from hyrox_coach.workouts.engine.wording import format_day


class WorkoutPlanned(TypedDict):
    saved: Literal[True]
    workout_id: str
    workout: Json
    """The arguments as they were saved."""


async def _save(context: ToolContext, plan: WrittenWorkout) -> ToolResult[WorkoutPlanned]:
    workout = await plan_written(context.caller, context.profile, plan, context.answer_id)
    written = plan.model_dump(mode="json", exclude_none=True) | {"date": workout.local_date}
    details = [
        f"Planned for {format_day(workout.local_date)}: {plan.title}, {plan.minutes} min",
        ", ".join(dict.fromkeys(step.exercise for step in plan.main)),
    ]
    return ToolResult(
        output={"saved": True, "workout_id": str(workout.id), "workout": written},
        card={"workout_id": workout.id, **written},
        undo={"workout_id": workout.id},
        preview=Preview("Plan this workout", details),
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
    describe_undo=lambda card, *_: f"the planned workout “{card['title']}”.",
    day_field="date",
)
