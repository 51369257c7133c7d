"""Check-ins, and the readiness that they give."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Path, Query

from hyrox_coach.domain.readiness.records import CheckIn
from hyrox_coach.domain.readiness.result import Level, Readiness, ReadinessModel
from hyrox_coach.errors import NotFound
from hyrox_coach.services.checkins import CheckInInput, change_checkin, put_checkin
from hyrox_coach.services.inputs import Day
from hyrox_coach.services.readiness import assess_readiness, readiness_history
from hyrox_coach.store import checkins
from hyrox_coach.store.profiles import load_profile
from hyrox_coach.web.dependencies import Caller
from hyrox_coach.web.paging import Page, Paging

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
async def save_checkin(athlete: Caller, day: PathDay, answers: CheckInInput) -> SavedCheckIn:
    """Create or replace the check-in of today or of any earlier day."""
    saved, warnings = await put_checkin(athlete, await load_profile(athlete.sql), day, answers)
    return SavedCheckIn(**vars(saved), warnings=tuple(warnings))


@router.patch("/checkins/{date}")
async def update_checkin(athlete: Caller, day: PathDay, answers: CheckInInput) -> SavedCheckIn:
    """Create a check-in, or change some of its answers. One left out stays, and null clears it."""
    saved, warnings = await change_checkin(athlete, await load_profile(athlete.sql), day, answers)
    return SavedCheckIn(**vars(saved), warnings=tuple(warnings))


@router.get("/checkins/{date}")
async def get_checkin(athlete: Caller, day: PathDay) -> CheckIn:
    """What the athlete typed that day. Imported values are kept apart from it."""
    if checkin := await checkins.get_checkin(athlete.sql, day):
        return checkin
    raise NotFound(f"There is no check-in for {day}.")


@router.delete("/checkins/{date}", status_code=204)
async def delete_checkin(athlete: Caller, day: PathDay) -> None:
    """Delete a day's check-in. Imported values stay."""
    if not await checkins.delete_checkin(athlete.sql, day):
        raise NotFound(f"There is no check-in for {day}.")


@router.get("/checkins")
async def list_checkins(
    athlete: Caller,
    paging: Paging,
    first: Annotated[Day | None, Query(alias="from")] = None,
    last: Annotated[Day | None, Query(alias="to")] = None,
) -> Page[CheckIn]:
    """Newest first."""
    last = last or date.max
    if paging.before:
        last = min(last, max(paging.before[0].date(), date.min + timedelta(1)) - timedelta(1))
    found = await checkins.list_checkins(athlete.sql, first or date.min, last, paging.fetch)
    return paging.page(found, lambda each: (datetime.combine(each.date, time()), ""))


@router.get("/readiness")
async def get_readiness(
    athlete: Caller, day: QueryDay = None, model: ReadinessModel = "personal"
) -> Readiness:
    """A day's score, load multiplier, factors and advice. Uses nothing later than `date`."""
    profile = await load_profile(athlete.sql)
    on = day or profile.local_date(athlete.runtime.now())
    return await assess_readiness(athlete, profile, on, model)


@router.get("/readiness/history")
async def get_readiness_history(
    athlete: Caller,
    days: Annotated[int, Query(ge=1, le=366)] = 30,
    day: QueryDay = None,
    model: ReadinessModel = "personal",
) -> Page[ReadinessPoint]:
    """The `days` up to `date`, oldest first. Days with no check-in or imported night are gaps."""
    profile = await load_profile(athlete.sql)
    last = day or profile.local_date(athlete.runtime.now())
    series = await readiness_history(athlete, profile, last, days, model)
    return Page(items=[_point(readiness) for readiness in series])


def _point(day: Readiness) -> ReadinessPoint:
    points = {factor.name: factor.points for factor in day.factors}
    return ReadinessPoint(day.date, day.score, day.multiplier, day.level, points)
