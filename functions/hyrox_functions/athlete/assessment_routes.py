"""The six-question assessment."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from hyrox_coach.core.inputs import Count, Input
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.knowledge.engine.assessment import (
    POINTS,
    QUESTIONS,
    Area,
    Taken,
    score_areas,
    weak_areas,
)
from hyrox_coach.knowledge.service.assessment import latest_assessment, take_assessment

router = APIRouter(prefix="/v1/assessment", tags=["assessment"])

Choice = Annotated[Count, Field(ge=1, le=len(POINTS), examples=[3])]


class AssessmentAnswers(Input):
    """For each question's id, the `value` of the option chosen."""

    easy_run: Choice
    tired_run: Choice
    squat: Choice
    wall_balls: Choice
    stations_practised: Choice
    rested: Choice


class AssessmentRequest(Input):
    answers: AssessmentAnswers = Field(examples=[{question.id: 3 for question in QUESTIONS}])


@dataclass(frozen=True)
class AssessmentOption:
    value: int
    label: str


@dataclass(frozen=True)
class AssessmentQuestion:
    id: str
    area: Area
    text: str
    options: list[AssessmentOption]


@dataclass(frozen=True)
class Assessment:
    questions: list[AssessmentQuestion]
    answers: dict[str, int] | None = None
    scores: dict[Area, int] | None = None
    weak_areas: tuple[Area, ...] = ()
    taken_at: datetime | None = None


def _reply(taken: Taken | None) -> Assessment:
    questions = [
        AssessmentQuestion(
            q.id, q.area, q.text, [AssessmentOption(*each) for each in enumerate(q.options, 1)]
        )
        for q in QUESTIONS
    ]
    if taken is None:
        return Assessment(questions)
    scores = score_areas(taken.answers)
    return Assessment(questions, dict(taken.answers), scores, weak_areas(scores), taken.taken_at)


@router.get("")
async def get_assessment(caller: SignedIn) -> Assessment:
    """The questions, and once they are answered, a score from 0 to 100 for each area."""
    return _reply(await latest_assessment(caller))


@router.put("")
async def put_assessment(caller: SignedIn, request: AssessmentRequest) -> Assessment:
    """Take or retake the assessment. The coach then favours the areas that score under 60."""
    return _reply(await take_assessment(caller, request.answers.model_dump()))
