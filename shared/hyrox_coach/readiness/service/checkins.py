"""Checking in, for the route and the chat tool alike."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.json_schema import SkipJsonSchema

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.durations import parse_duration
from hyrox_coach.core.errors import APP_FAULT, Invalid, NotFound
from hyrox_coach.core.inputs import Count, Day, Input, Number
from hyrox_coach.language.body import canonical_area
from hyrox_coach.readiness import store
from hyrox_coach.readiness.engine.records import CheckIn, CyclePhase
from hyrox_coach.readiness.engine.result import UNSPECIFIED_PAIN

_CYCLE_FIELDS = ("cycle_phase", "cycle_symptoms")
_WARNING_SIGNS = ("ill", "pain")
_PLAIN_NUMBER = re.compile(r"[-\d.,\s]+")
_NOTHING = ("", "no", "none", "false")
_SEVERITIES = {"mild": 2, "moderate": 3, "strong": 4, "severe": 5}
_PHASES = {"period": "menstrual", "menstruation": "menstrual", "ovulatory": "ovulation"}


def _read_hours(value: Any) -> Any:
    if not isinstance(value, str) or _PLAIN_NUMBER.fullmatch(value):
        return value
    try:
        # In a night's sleep, 4:30 is hours and minutes.
        return round(parse_duration(value) / (60 if value.count(":") == 1 else 3600), 2)
    except Invalid:
        raise ValueError("should be written like 7.5, 7:30 or 7h30") from None


def _read_names(value: Any) -> Any:
    if isinstance(value, str):
        value = re.split(r"[,;&]| and ", value)
    if not isinstance(value, list):
        return value
    return [
        each for each in value if not (isinstance(each, str) and each.strip().lower() in _NOTHING)
    ]


def _read_pain(value: Any) -> Any:
    if value is True or (isinstance(value, str) and value.strip().lower() in ("yes", "true")):
        return [UNSPECIFIED_PAIN]
    if not value:
        return [] if value is not None else None
    if isinstance(value, int | float):
        raise ValueError('should be the body areas that hurt, like ["knee"], or true or false')
    # As the profile writes an injury.
    entries = [value] if isinstance(value, dict) else value
    if isinstance(entries, list):
        entries = [each.get("area") if isinstance(each, dict) else each for each in entries]
    return _read_names(entries)


def _read_phase(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return _PHASES.get(value.strip().lower(), value.strip().lower())


def _read_symptoms(value: Any) -> Any:
    if isinstance(value, bool):
        return _SEVERITIES["moderate"] if value else 1
    if isinstance(value, str) and not value.strip().isdecimal():
        return _SEVERITIES.get(value.strip().lower()) or _read_names(value)
    return _read_names(value) if isinstance(value, list) else value


def _one_error(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """In place of an error for each branch of the union, named after that branch."""
    try:
        return validate(_read_symptoms(value))
    except ValidationError:
        raise ValueError("should be 1 (none) to 5 (severe), or up to 20 symptoms") from None


Rating = Annotated[Count, Field(ge=1, le=5)]
Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=60)]], Field(max_length=20)]
Hours = Annotated[
    Number, Field(ge=0, le=24), BeforeValidator(_read_hours, json_schema_input_type=float | str)
]
Pain = Annotated[Names, BeforeValidator(_read_pain, json_schema_input_type=list[str] | str | bool)]


class Answers(Input):
    """The fields that the athlete can also give by telling the coach."""

    sleep_hours: Hours | None = None
    """The night that ended on this day"""
    sleep_quality: Rating | None = None
    """1 poor, 5 great"""
    mood: Rating | None = None
    """1 poor, 5 great"""
    stress: Rating | None = None
    """1 none, 5 severe"""
    fatigue: Rating | None = None
    """1 none, 5 severe"""
    soreness: Rating | None = None
    """1 none, 5 severe"""
    hrv_ms: Number | None = Field(None, ge=1, le=500)
    resting_hr: Number | None = Field(None, ge=20, le=150)
    pain: Pain | None = None
    """Body areas that hurt"""
    ill: bool | None = None


class CheckInInput(Answers):
    """A day's check-in. Every field is optional."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"sleep_hours": 7.5, "stress": 2, "fatigue": 3, "soreness": 4}]
        }
    )

    cycle_phase: Annotated[CyclePhase, BeforeValidator(_read_phase)] | None = None
    """Kept only with `cycle_tracking`"""
    cycle_symptoms: Annotated[Rating | Names, WrapValidator(_one_error)] | None = None
    """1 none, 5 severe, or the symptoms' names. Kept only with `cycle_tracking`"""
    date: SkipJsonSchema[Day | None] = Field(None, exclude=True)
    warnings: SkipJsonSchema[list[str] | None] = Field(None, exclude=True)
    """These two are taken so that a check-in can be sent back as it was read."""


def refuse_future(caller: Caller, profile: Profile, day: date) -> None:
    if day > (today := profile.local_date(caller.runtime.now())):
        raise Invalid(
            f"date: {day} has not begun in your time zone ({profile.timezone}), where today is "
            f"{today}. If that zone is wrong, set `timezone` in your profile.",
            field="date",
            message=f"That day has not begun in your time zone, {profile.timezone}. "
            "If the zone is wrong, change it in your profile.",
        )


def with_answers(checkin: CheckIn, answers: Mapping[str, Any]) -> CheckIn:
    """None clears an answer."""
    changes: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in answers.items()
    }
    changed = replace(checkin, **changes)
    pain = tuple(dict.fromkeys(map(canonical_area, changed.pain or ())))
    return replace(changed, pain=pain, ill=bool(changed.ill))


async def put_checkin(
    caller: Caller, profile: Profile, day: date, sent: CheckInInput, *, merge: bool = False
) -> tuple[CheckIn, list[str]]:
    """The check-in as it was saved, and a warning for anything left out.

    With `merge`, an answer that is not sent stays. Illness and pain stay even without it, unless
    they are denied: they may have been told to the coach, or on another device.
    """
    refuse_future(caller, profile, day)
    if sent.date not in (None, day):
        raise Invalid(
            f"date: the body says {sent.date} and the path {day}.", field="date", message=APP_FAULT
        )
    answers = sent.model_dump(exclude_unset=True)
    unwanted = (
        [] if profile.cycle_tracking else [f for f in _CYCLE_FIELDS if answers.get(f) is not None]
    )
    async with caller.sql.transaction() as sql:
        current = await store.lock_checkin(sql, day) or CheckIn(day)
        if not merge:
            answers |= {f: getattr(current, f) for f in _WARNING_SIGNS if answers.get(f) is None}
        over = current if merge else CheckIn(day)
        checkin = with_answers(over, answers | dict.fromkeys(unwanted))
        await store.save_checkins(sql, [checkin])
    return checkin, [
        f"Cycle tracking is off in your profile, so the {f.replace('_', ' ')} went unsaved."
        for f in unwanted
    ]


async def get_checkin(caller: Caller, day: date) -> CheckIn:
    if checkin := await store.get_checkin(caller.sql, day):
        return checkin
    raise NotFound(f"There is no check-in for {day}.")


async def list_checkins(caller: Caller, first: date, last: date, limit: int) -> list[CheckIn]:
    return await store.list_checkins(caller.sql, first, last, limit)


async def delete_checkin(caller: Caller, day: date) -> None:
    if not await store.delete_checkin(caller.sql, day):
        raise NotFound(f"There is no check-in for {day}.")
