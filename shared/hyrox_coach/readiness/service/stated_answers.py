"""Answers told to the coach: merging them into a day's check-in, and taking them back."""

from datetime import date

from pydantic_core import to_jsonable_python

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.readiness import store
from hyrox_coach.readiness.engine.records import CheckIn
from hyrox_coach.readiness.service.checkins import refuse_future, with_answers


def _values(checkin: CheckIn) -> Json:
    values: Json = to_jsonable_python(checkin)
    return values


async def take_back_answers(caller: Caller, saved: Json) -> None:
    day = date.fromisoformat(saved["date"])
    if not (current := await store.lock_checkin(caller.sql, day)):
        return
    now = _values(current)
    for name, written in saved["changes"].items():
        if now[name] not in (written, saved["previous"][name]):
            raise Conflict(
                f"{name} has been changed again since. Edit the check-in instead.",
                code="changed_since",
            )
    restored = with_answers(current, saved["previous"])
    if restored == CheckIn(day):
        await store.delete_checkin(caller.sql, day)
    else:
        await store.save_checkins(caller.sql, [restored])


async def add_answers(
    caller: Caller, profile: Profile, day: date, answers: Json
) -> tuple[Json, Json]:
    """The answers that changed, and what they were. Call it inside a transaction."""
    if not answers:
        raise Invalid("Give at least one answer to save.")
    refuse_future(caller, profile, day)
    current = await store.lock_checkin(caller.sql, day) or CheckIn(day)
    if answers.get("pain"):
        answers = answers | {"pain": [*current.pain, *answers["pain"]]}
    merged = with_answers(current, answers)
    before = _values(current)
    changes = {name: value for name, value in _values(merged).items() if value != before[name]}
    if changes:
        await store.save_checkins(caller.sql, [merged])
    return changes, {name: before[name] for name in changes}
