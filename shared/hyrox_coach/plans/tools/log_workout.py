"""`log_workout`. It lives with plans because a reported workout ticks off a planned one."""

from pydantic import TypeAdapter

from hyrox_coach.athletes.toolkit import Tool, ToolContext, ToolResult
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.plans.service.reporting import WorkoutReport, log_report
from hyrox_coach.workouts.engine.wording import format_workout
from hyrox_coach.workouts.engine.workout import Workout
from hyrox_coach.workouts.service.log import get_workout, measures_for, restore_workout

_WORKOUT = TypeAdapter(Workout)


async def _log(context: ToolContext, report: WorkoutReport) -> ToolResult:
    logged = await log_report(context.caller, context.profile, report)
    workout = logged.saved.workout
    title, *exercises = format_workout(workout, measures_for(context.profile))
    facts = {
        "title": title,
        "workout_id": workout.id,
        "date": workout.local_date,
        "type": workout.type,
        "outcome": logged.outcome,
        "exercises": exercises,
        "warnings": [warning.detail for warning in logged.saved.warnings],
        "missing": [name for name in ("rpe", "duration_s") if getattr(workout, name) is None],
    }
    stored = await get_workout(context.caller, workout.id)
    undo = {"workout_id": workout.id, "before": logged.before, "after": stored}
    return ToolResult({"saved": True, **facts}, card=facts, undo=undo)


async def _undo(caller: Caller, saved: Json) -> None:
    before = _WORKOUT.validate_python(saved["before"]) if saved["before"] else None
    await restore_workout(caller, _WORKOUT.validate_python(saved["after"]), before)


LOG_WORKOUT = Tool(
    name="log_workout",
    description=(
        "Save a workout that the athlete has done, with only what they told you. It ticks off "
        "that day's planned workout. Pass on any warnings."
    ),
    arguments=WorkoutReport,
    run=_log,
    card="workout-log",
    undo=_undo,
)
