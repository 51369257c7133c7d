"""A workout as an app or a tool sends it."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any
from uuid import UUID

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import to_json

from hyrox_coach.core.inputs import Count, Input, Label, Note, Number, Seconds
from hyrox_coach.core.units import to_kg
from hyrox_coach.core.vocabulary import WeightUnit, WorkoutType
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.workouts.engine.prescribed import Prescribed
from hyrox_coach.workouts.engine.workout import SetType, WorkoutSet

MOST_SETS = 500
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_START_FORMS = "write it like 2026-08-26T18:30:00+02:00, 2026-08-26T18:30 or 2026-08-26"
_PRESCRIBED_BYTES = 100_000
_SET_TYPES = {"dropset": "drop", "topset": "top", "work": "normal", "working": "normal"}


def _read_start(value: Any) -> datetime | date:
    if isinstance(value, str) and re.fullmatch(r"\d{9,14}(\.\d+)?", value.strip()):
        value = float(value)
    start: datetime | date
    try:
        if isinstance(value, int | float) and value >= 1e8:
            start = _EPOCH + timedelta(seconds=value / 1000 if value >= 1e11 else value)
            # A date picker's value is midnight UTC, and means that day wherever the athlete is.
            start = start if (start - _EPOCH) % timedelta(days=1) else start.date()
        elif isinstance(value, date):
            start = value
        else:
            typed = value.strip().upper()
            start = (date if len(typed) <= 10 else datetime).fromisoformat(typed)
    except (ValueError, OverflowError, AttributeError):
        raise ValueError(f"is not a date or a time; {_START_FORMS}") from None
    if not 1900 < start.year < 2200:
        raise ValueError("should lie between the years 1900 and 2200")
    return start


def _whole(value: Any) -> Any:
    """Watches give fractions of a second, a beat or a calorie."""
    return round(value) if isinstance(value, float) and 0 <= value < 1e9 else value


def _read_set_type(value: Any) -> Any:
    """As other apps write it: "dropset", "Warm-up"."""
    if not isinstance(value, str):
        return "normal" if value is None else value
    plain = re.sub(r"[\W_]", "", value.lower())
    return _SET_TYPES.get(plain, plain)


TypedSetType = Annotated[SetType, BeforeValidator(_read_set_type)]
Start = Annotated[datetime | date, PlainValidator(_read_start, json_schema_input_type=str | int)]
Duration = Annotated[Seconds, BeforeValidator(_whole, json_schema_input_type=float | str)]
Metres = Annotated[Number, Field(ge=0, le=2_000_000)]
Rpe = Annotated[Number, Field(ge=0, le=10)]
HeartRate = Annotated[Count, Field(ge=20, le=260), BeforeValidator(_whole)]
Kilograms = Annotated[Number, Field(ge=-500, le=10_000)]
Pounds = Annotated[Number, Field(ge=-1100, le=22_000)]


def _without(data: Any, *read_only: str) -> Any:
    """So that a workout can be sent back as it was read."""
    if isinstance(data, dict):
        return {name: value for name, value in data.items() if name not in read_only}
    return data


def without_plan(data: Any) -> Any:
    """So that a prescribed set can be sent back as a result. A bare `weight` is still refused."""
    has_weight = isinstance(data, dict) and ("weight_kg" in data or "weight_lb" in data)
    planned = ("rest_s", "plates", "cut", "uncut_weight_kg", "multiplier", "readiness_score")
    return _without(data, *planned, "doubted_kg", *(["weight"] if has_weight else []))


class SetResult(Input):
    exercise: Label
    set_type: TypedSetType = "normal"
    weight_kg: Kilograms | None = None
    """Negative for assistance"""
    weight_lb: Pounds | None = None
    reps: Count | None = Field(None, ge=0, le=10_000)
    distance_m: Metres | None = None
    duration_s: Duration | None = None
    rpe: Rpe | None = None

    @field_validator("weight_lb")
    @classmethod
    def _agrees(cls, pounds: float | None, info: ValidationInfo) -> float | None:
        kg = info.data.get("weight_kg")
        if pounds is not None and kg is not None and abs(to_kg(pounds, "lb") - kg) > 0.06:
            raise ValueError("differs from weight_kg; send only one of them")
        return pounds

    def entered(self) -> tuple[float | None, WeightUnit]:
        in_pounds = self.weight_kg is None and self.weight_lb is not None
        return (self.weight_lb, "lb") if in_pounds else (self.weight_kg, "kg")

    def as_set(self) -> WorkoutSet:
        exercise = load_catalogue().resolve(self.exercise)
        value, unit = self.entered()
        kg = None if value is None else to_kg(abs(value), unit)
        assisted = exercise.load == "assisted" or (value or 0) < 0
        return WorkoutSet(
            exercise=self.exercise,
            exercise_key=exercise.key[:400],
            set_type=self.set_type,
            weight_kg=None if assisted else kg,
            assistance_kg=kg if assisted else None,
            weight_entered=value,
            weight_entered_unit=None if value is None else unit,
            reps=self.reps,
            distance_m=self.distance_m,
            duration_s=self.duration_s,
            rpe=self.rpe,
        )


class SetEntry(SetResult):
    id: UUID | None = None
    """Made by the app. Left out, the server makes one"""
    step: Annotated[str, Field(max_length=80)] | None = None
    """The app's own name for the step and round of the plan that this was"""
    weight_unit: WeightUnit | None = None
    """Which was typed, when both weights are sent"""
    notes: Note | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_read(cls, data: Any) -> Any:
        if isinstance(data, dict) and "exercise_key" in data:
            return _without(data, "exercise_key", "assistance_kg", "pace_s", "text")
        return without_plan(data)

    @field_validator("weight_unit")
    @classmethod
    def _has_its_weight(cls, unit: WeightUnit | None, info: ValidationInfo) -> WeightUnit | None:
        weights = [info.data.get("weight_kg"), info.data.get("weight_lb")]
        if unit and weights != [None, None] and info.data.get(f"weight_{unit}") is None:
            raise ValueError(f"is {unit}, so send the weight as weight_{unit}")
        return unit

    def entered(self) -> tuple[float | None, WeightUnit]:
        return (self.weight_lb, "lb") if self.weight_unit == "lb" else super().entered()

    def as_set(self) -> WorkoutSet:
        return replace(super().as_set(), id=self.id, step=self.step, notes=self.notes)


class _Results(Input):
    title: Annotated[str, Field(max_length=200)] | None = None
    duration_s: Duration | None = None
    distance_m: Metres | None = None
    rpe: Rpe | None = None
    avg_hr: HeartRate | None = None
    max_hr: HeartRate | None = None
    calories: Annotated[Count, Field(ge=0, le=100_000), BeforeValidator(_whole)] | None = None
    notes: Note | None = None

    @field_validator("max_hr")
    @classmethod
    def _above_average(cls, highest: int | None, info: ValidationInfo) -> int | None:
        if highest and highest < (info.data.get("avg_hr") or 0):
            raise ValueError("is below avg_hr")
        return highest


class WorkoutChanges(_Results):
    """Only the fields that are sent change. Null clears one."""

    started_at: Start | None = None
    type: WorkoutType | None = None
    completed: bool | None = None

    @field_validator("started_at", "type", "completed")
    @classmethod
    def _never_empty(cls, value: object) -> object:
        if value is None:
            raise ValueError("cannot be cleared")
        return value


class WorkoutEntry(_Results):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "started_at": "2026-08-26T18:30:00+02:00",
                    "type": "strength",
                    "duration_s": "55:00",
                    "rpe": 7,
                    "sets": [{"exercise": "Back squat", "weight_kg": 100, "reps": 5, "rpe": 8}],
                }
            ]
        }
    )

    started_at: Start
    """ISO 8601 or epoch milliseconds. Without an offset, it is on the profile's clock"""
    type: WorkoutType
    completed: bool | None = None
    """Default: true, except for a later day with no sets, RPE, heart rate or calories"""
    sets: list[SetEntry] | None = Field(None, max_length=MOST_SETS)
    prescribed: dict[str, JsonValue] | None = None
    """Not needed: the server attaches what it offered under this id, and that stands"""
    message_id: Annotated[str, Field(max_length=400)] | None = None
    """The answer that prescribed it. The server attaches this too"""

    @model_validator(mode="before")
    @classmethod
    def _as_read(cls, data: Any) -> Any:
        derived = ("local_date", "load", "tonnage_kg", "pace_s", "pace", "warnings")
        return _without(data, "id", "version", *derived)

    @field_validator("prescribed")
    @classmethod
    def _small(cls, prescribed: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        if prescribed and len(to_json(Prescribed.model_validate(prescribed))) > _PRESCRIBED_BYTES:
            raise ValueError(f"is larger than {_PRESCRIBED_BYTES // 1000} kB")
        return prescribed
