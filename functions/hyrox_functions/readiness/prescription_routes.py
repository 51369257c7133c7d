"""Prescriptions, adjustment after each set, and the exercise catalogue."""

from typing import Annotated

from fastapi import APIRouter, Query

from hyrox_coach.athletes.service.profiles import profile_of
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.core.web.idempotency import Once
from hyrox_coach.core.web.paging import Page
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.exercises.service import find_exercises
from hyrox_coach.strength.engine.next_set import NextSet
from hyrox_coach.strength.engine.prescription import Prescription
from hyrox_coach.strength.service.next_set import NextSetRequest, next_set
from hyrox_coach.strength.service.prescriptions import PrescriptionRequest, prescribe

router = APIRouter(prefix="/v1/prescriptions", tags=["prescriptions"])

Name = Annotated[str | None, Query(max_length=200)]


@router.post("")
async def create_prescription(once: Once, request: PrescriptionRequest) -> Prescription:
    """Load, sets, warm-up and rest for one exercise, or for its substitute, with the reasons."""
    if once.key is None:
        return await _prescribe_for(once.caller, request)
    return await once.run(Prescription, lambda caller: _prescribe_for(caller, request))


async def _prescribe_for(caller: Caller, request: PrescriptionRequest) -> Prescription:
    return await prescribe(caller, await profile_of(caller), request)


@router.post("/next-set")
async def adjust_next_set(caller: SignedIn, request: NextSetRequest) -> NextSet:
    """After a finished set: the remaining sets, the rest, and a line of feedback."""
    return await next_set(caller, await profile_of(caller), request)


@router.get("/exercises")
async def list_exercises(
    caller: SignedIn, q: Name = None, instead_of: Name = None, suitable: bool = False
) -> Page[Exercise]:
    """The catalogue, in one page.

    `q` searches names. `suitable` leaves out what the athlete's injuries or equipment rule out.
    `instead_of` lists the suitable stand-ins for one exercise, best first.
    """
    return Page(items=await find_exercises(caller, q, instead_of, suitable=suitable))
