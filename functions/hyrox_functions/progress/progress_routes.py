"""Progress, exercise history and patterns."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import Field

from hyrox_coach.athletes.service.profiles import profile_of
from hyrox_coach.core.inputs import Day
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.core.web.paging import Page
from hyrox_coach.exercises.engine.maximum import Formula
from hyrox_coach.form.engine.patterns import Patterns
from hyrox_coach.form.engine.personalisation import Personalisation, personalise
from hyrox_coach.form.service import load_patterns
from hyrox_coach.progress import service
from hyrox_coach.progress.engine.exercise import ExerciseProgress, LoggedExercise
from hyrox_coach.progress.engine.report import Focus, Progress

router = APIRouter(prefix="/v1/progress", tags=["progress"])

Days = Annotated[
    Annotated[int, Field(ge=1, le=service.MOST_DAYS)] | Literal["all"],
    Query(description="A number of days, or `all` since the first workout"),
]
ExerciseName = Annotated[
    str,
    Path(min_length=1, max_length=400, description="As typed or imported, or an `exercise_key`"),
]


@dataclass(frozen=True, kw_only=True)
class PatternsAndEffects(Patterns):
    personalisation: Personalisation


@router.get("")
async def get_progress(
    caller: SignedIn,
    days: Days = 30,
    focus: Focus = "overall",
    date: Annotated[Day | None, Query(description="The last day. Default: today")] = None,
) -> Progress:
    """Totals, weekly and daily series, new records, and the focus's own section."""
    profile = await profile_of(caller)
    return await service.analyse_progress(caller, profile, days, focus, date)


@router.get("/patterns")
async def get_patterns(caller: SignedIn, date: Day | None = None) -> PatternsAndEffects:
    """How the athlete trained in the 90 days before the date, and what that changes."""
    on = date or (await profile_of(caller)).local_date(caller.runtime.now())
    patterns = await load_patterns(caller, on)
    return PatternsAndEffects(**vars(patterns), personalisation=personalise(patterns))


@router.get("/exercises")
async def list_logged_exercises(caller: SignedIn) -> Page[LoggedExercise]:
    """Every exercise that the athlete has done, the most recent first, on one page."""
    return Page(items=await service.list_exercises(caller))


@router.get("/exercises/{name:path}")
async def get_exercise_progress(
    caller: SignedIn, name: ExerciseName, days: Days = 3660, formula: Formula = "epley"
) -> ExerciseProgress:
    """Each workout's best set over these days, all-time records and the estimated maximum."""
    profile = await profile_of(caller)
    return await service.known_exercise_progress(caller, profile, name, days, formula)
