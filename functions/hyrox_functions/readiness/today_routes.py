"""Today's readiness and workout."""

from fastapi import APIRouter

from hyrox_coach.athletes.service.profiles import profile_of
from hyrox_coach.core.inputs import Day
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.plans.service.today import Today, load_today

router = APIRouter(tags=["today"])


@router.get("/v1/today")
async def get_today(caller: SignedIn, date: Day | None = None) -> Today:
    """Readiness and the day's whole workout, complete enough to use offline.

    A later `date` gives that day's workout as for a normal day, with `lifts` up to two weeks ahead.
    """
    return await load_today(caller, await profile_of(caller), date)
