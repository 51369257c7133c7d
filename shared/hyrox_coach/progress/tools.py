"""`analyze_progress`."""

from collections.abc import Sequence
from typing import Required, TypedDict

from pydantic import Field

from hyrox_coach.athletes.toolkit import AnyTool, Tool, ToolContext, ToolResult
from hyrox_coach.core.inputs import Count, Day, Input, Label
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.form.engine.personalisation import personalise
from hyrox_coach.form.service import load_patterns
from hyrox_coach.progress import service
from hyrox_coach.progress.engine.exercise import ExerciseProgress
from hyrox_coach.progress.engine.records import RecordKind
from hyrox_coach.progress.engine.report import Focus, Progress
from hyrox_coach.progress.engine.summary import describe_patterns, describe_station
from hyrox_coach.workouts.engine.wording import format_sets, format_workout
from hyrox_coach.workouts.service.log import list_workouts, measures_for

_RECENT = 5


class ProgressQuery(Input):
    days: Count = Field(30, ge=1, le=service.MOST_DAYS)
    focus: Focus = "overall"
    until: Day | None = None
    """The last day. Default: today"""
    exercise: Label | None = None
    """Instead: one exercise's all-time records and recent workouts; also run, row, skierg"""


class Done(TypedDict):
    date: str
    did: str


class Best(TypedDict):
    kind: RecordKind
    date: str
    best: str


_Span = TypedDict("_Span", {"from": str, "to": str}, total=False)


class ProgressFound(_Span, total=False):
    workouts: Required[int]
    latest: list[Done]
    # Of a period.
    findings: Sequence[str]
    stations: dict[str, str]
    patterns: list[str]
    # Of one exercise.
    exercise: str
    records: list[Best]
    trend: str | None
    notes: Sequence[str]


async def _analyse(context: ToolContext, query: ProgressQuery) -> ToolResult[ProgressFound]:
    caller, profile = context.caller, context.profile
    if query.exercise:
        found = await service.exercise_progress(caller, profile, query.exercise, "all")
        return _exercise_result(found)
    progress = await service.analyse_progress(caller, profile, query.days, query.focus, query.until)
    totals = progress.totals
    output: ProgressFound = {
        "from": str(totals.first_date),
        "to": str(totals.last_date),
        "workouts": totals.workouts,
    }
    output["findings"] = progress.summary
    if progress.stations:
        output["stations"] = {
            w.station: describe_station(w) for w in progress.stations if w.workouts
        }
        output["findings"] = [s for s in progress.summary if s not in output["stations"].values()]
    if query.focus == "consistency":
        patterns = await load_patterns(caller, context.today)
        output["patterns"] = [*describe_patterns(patterns), *personalise(patterns).reasons]
    if query.focus == "overall":
        output["latest"] = await _latest(context, progress)
    return ToolResult(output, _progress_card(progress) if totals.workouts else None)


async def _latest(context: ToolContext, progress: Progress) -> list[Done]:
    first, last = progress.totals.first_date, progress.totals.last_date
    workouts = await list_workouts(
        context.caller, first=first, last=last, completed=True, limit=_RECENT
    )
    measures = measures_for(context.profile)
    return [
        {"date": str(workout.local_date), "did": "; ".join(format_workout(workout, measures)[:8])}
        for workout in workouts
    ]


def _progress_card(progress: Progress) -> Json:
    plotted = ("first_date", "workouts", "load", "run_distance_m", "tonnage")
    return {
        "title": f"Progress over {progress.days} days"
        if progress.days > 1
        else "The day's training",
        "focus": progress.focus,
        "units": progress.units,
        "totals": progress.totals,
        "weeks": [{name: getattr(week, name) for name in plotted} for week in progress.weeks[-53:]],
    }


def _exercise_result(found: ExerciseProgress) -> ToolResult[ProgressFound]:
    output: ProgressFound = {
        "exercise": found.exercise,
        "workouts": found.workouts,
        "records": [
            {"kind": r.kind, "date": str(r.date), "best": r.text} for r in found.records[:12]
        ],
        "latest": [
            {"date": str(day.date), "did": format_sets(day.sets)}
            for day in found.history[: -_RECENT - 1 : -1]
        ],
        "trend": found.trend,
        "notes": found.notes[-2:],
    }
    plotted = ("date", "weight", "reps", "estimated_max", "pace_s", "pace_m")
    card = {
        "title": found.exercise,
        "exercise_key": found.exercise_key,
        "units": found.units,
        "history": [{name: getattr(day, name) for name in plotted} for day in found.history[-52:]],
    }
    return ToolResult(output, card if found.history else None)


ANALYZE_PROGRESS = Tool(
    name="analyze_progress",
    description="What the athlete's training log shows over a period, or for one exercise.",
    arguments=ProgressQuery,
    run=_analyse,
    card="progress",
)
TOOLS: tuple[AnyTool, ...] = (ANALYZE_PROGRESS,)
