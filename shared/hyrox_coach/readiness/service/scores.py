"""Readiness, for routes, tools and the chat prompt alike."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.database import Row, Statement
from hyrox_coach.core.decisions.service import record_decision
from hyrox_coach.readiness.engine.assessment import LONGEST_STREAK_DAYS, assess
from hyrox_coach.readiness.engine.result import Readiness, ReadinessModel
from hyrox_coach.readiness.store import history_from, select_history

_STREAK = timedelta(LONGEST_STREAK_DAYS - 1)


def readiness_statements(when: datetime | date) -> tuple[Statement, ...]:
    """For `Sql.batch`. Given an instant, they cover that instant's day in every time zone."""
    if not isinstance(when, datetime):
        return select_history(when - _STREAK, when)
    day = when.astimezone(UTC).date()
    return select_history(day - timedelta(1) - _STREAK, day + timedelta(1))


def readiness_from(
    rows: Sequence[list[Row]], profile: Profile, on: date, model: ReadinessModel = "personal"
) -> Readiness:
    """From the rows of `readiness_statements`."""
    return assess(history_from(rows), profile, on, model)


async def assess_readiness(
    caller: Caller, profile: Profile, on: date, model: ReadinessModel = "personal"
) -> Readiness:
    inputs = {"date": on, "model": model}
    async with record_decision(caller, "readiness", "assess", inputs) as decision:
        rows = await caller.sql.batch(*readiness_statements(on))
        decision.outputs = readiness = readiness_from(rows, profile, on, model)
    return readiness


async def readiness_history(
    caller: Caller, profile: Profile, last: date, days: int, model: ReadinessModel = "personal"
) -> list[Readiness]:
    """The days with a check-in or an imported night, oldest first."""
    first = last - timedelta(days - 1)
    history = history_from(await caller.sql.batch(*select_history(first - _STREAK, last)))
    recorded = {each.date for each in history.checkins} | {each.date for each in history.nights}
    return [assess(history, profile, day, model) for day in sorted(recorded) if day >= first]
