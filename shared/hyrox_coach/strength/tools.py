"""`prescribe_exercise`."""

from dataclasses import asdict

from hyrox_coach.athletes.toolkit import AnyTool, Tool, ToolContext, ToolResult
from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.strength.engine.wording import describe_plates, describe_sets, describe_trend
from hyrox_coach.strength.service.prescriptions import (
    ExerciseRequest,
    PrescriptionRequest,
    prescribe_next,
)


async def _prescribe(context: ToolContext, asked: ExerciseRequest) -> ToolResult[Json]:
    request = PrescriptionRequest(**asked.model_dump() | {"date": asked.date or context.today})
    result = await prescribe_next(context.caller, context.profile, request)
    output = {"status": result.status, "exercise": result.exercise, "reasons": result.reasons}
    if result.status != "ready":
        return ToolResult(output)
    exercise, unit = load_catalogue().resolve(result.exercise), result.unit
    work = describe_sets(exercise, result.sets, unit)
    rest_s = max(each.rest_s or 0 for each in result.sets)
    details = {
        "work": work,
        "rpe": max(each.rpe or 0 for each in result.sets),
        "rest": format_duration(rest_s) if len(result.sets) > 1 else None,
        "plates": describe_plates(result),
        "warmup": describe_sets(exercise, result.warmup, unit),
        "deload": result.deload,
        "substituted_for": result.substituted_for,
        "alternatives": result.alternatives,
        "trend": describe_trend(exercise, result.stagnation, unit),
    }
    return ToolResult(
        output | {name: value for name, value in details.items() if value},
        card={"title": f"{result.exercise}: {work}", **asdict(result)},
    )


PRESCRIBE_EXERCISE = Tool(
    name="prescribe_exercise",
    description=(
        "The load, sets and warm-up for one exercise, from the athlete's log and readiness. "
        "Also gives its alternatives, and whether it has stalled."
    ),
    arguments=ExerciseRequest,
    run=_prescribe,
    card="prescription",
)

TOOLS: tuple[AnyTool, ...] = (PRESCRIBE_EXERCISE,)
