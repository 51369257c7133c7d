"""Check-ins, and the readiness that they give."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Path, Query

from hyrox_coach.athletes.service.profiles import profile_of
from hyrox_coach.core.inputs import Day
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.core.web.paging import Page, Paging
from hyrox_coach.readiness.engine.records import CheckIn
from hyrox_coach.readiness.engine.result import Level, Readiness, ReadinessModel
from hyrox_coach.readiness.service import checkins
from hyrox_coach.readiness.service.checkins import CheckInInput, put_checkin
from hyrox_coach.readiness.service.scores import assess_readiness, readiness_history

router = APIRouter(prefix="/v1", tags=["readiness"])

PathDay = Annotated[Day, Path(alias="date", description="The athlete's local date")]
QueryDay = Annotated[Day | None, Query(alias="date", description="Default: today")]


@dataclass(frozen=True)
class SavedCheckIn(CheckIn):
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReadinessPoint:
    date: date
    score: int
    multiplier: float
    level: Level
    points: dict[str, float]
    """By factor."""


@router.put("/checkins/{date}")
async def save_checkin(caller: SignedIn, day: PathDay, answers: CheckInInput) -> SavedCheckIn:
    """Create or replace the check-in of today or of any earlier day.

    Illness and pain stay until they are denied, with `ill: false` and `pain: []`.
    """
    saved, warnings = await put_checkin(caller, await profile_of(caller), day, answers)
    return SavedCheckIn(**vars(saved), warnings=tuple(warnings))


@router.patch("/checkins/{date}")
async def update_checkin(caller: SignedIn, day: PathDay, answers: CheckInInput) -> SavedCheckIn:
    """Create a check-in, or change some of its answers. One left out stays, and null clears it."""
    saved, warnings = await put_checkin(caller, await profile_of(caller), day, answers, merge=True)
    return SavedCheckIn(**vars(saved), warnings=tuple(warnings))


@router.get("/checkins/{date}")
async def get_checkin(caller: SignedIn, day: PathDay) -> CheckIn:
    """What the athlete typed that day. Imported values are kept apart from it."""
    return await checkins.get_checkin(caller, day)


@router.delete("/checkins/{date}", status_code=204)
async def delete_checkin(caller: SignedIn, day: PathDay) -> None:
    """Delete a day's check-in. Imported values stay."""
    await checkins.delete_checkin(caller, day)


@router.get("/checkins")
async def list_checkins(
    caller: SignedIn,
    paging: Paging,
    first: Annotated[Day | None, Query(alias="from")] = None,
    last: Annotated[Day | None, Query(alias="to")] = None,
) -> Page[CheckIn]:
    """Newest first."""
    last = last or date.max
    if paging.before:
        last = min(last, max(paging.before[0].date(), date.min + timedelta(1)) - timedelta(1))
    found = await checkins.list_checkins(caller, first or date.min, last, paging.fetch)
    return paging.page(found, lambda each: (datetime.combine(each.date, time()), ""))


@router.get("/readiness")
async def get_readiness(
    caller: SignedIn, day: QueryDay = None, model: ReadinessModel = "personal"
) -> Readiness:
    """A day's score, load multiplier, factors and advice. Uses nothing later than `date`."""
    profile = await profile_of(caller)
    on = day or profile.local_date(caller.runtime.now())
    return await assess_readiness(caller, profile, on, model)


@router.get("/readiness/history")
async def get_readiness_history(
    caller: SignedIn,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
    day: QueryDay = None,
    model: ReadinessModel = "personal",
) -> Page[ReadinessPoint]:
    """The `days` up to `date`, oldest first. Days with no check-in or imported night are gaps."""
    profile = await profile_of(caller)
    last = day or profile.local_date(caller.runtime.now())
    series = await readiness_history(caller, profile, last, days, model)
    return Page(items=[_point(readiness) for readiness in series])


def _point(day: Readiness) -> ReadinessPoint:
    points = {factor.name: factor.points for factor in day.factors}
    return ReadinessPoint(day.date, day.score, day.multiplier, day.level, points)
