"""The training log as a file."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.inputs import Day
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.imports.service.workout_csv import export_workouts

router = APIRouter(prefix="/v1/workouts", tags=["workouts"])


class CsvResponse(Response):
    media_type = "text/csv"


@router.get("/export.csv", response_class=CsvResponse)
async def export_workouts_csv(
    caller: SignedIn,
    first: Annotated[Day | None, Query(alias="from", description="The first local date")] = None,
    last: Annotated[Day | None, Query(alias="to", description="The last local date")] = None,
) -> CsvResponse:
    """A row for each set. `POST /v1/imports` reads it back."""
    if first and last and first > last:
        raise Invalid("from: it is after `to`.", field="from")
    headers = {"content-disposition": 'attachment; filename="workouts.csv"'}
    return CsvResponse(await export_workouts(caller, first, last), headers=headers)
