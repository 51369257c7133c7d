"""What routes and tools accept: one base model, and the field types they share."""

import re
from datetime import date
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    field_validator,
)
from pydantic_core import CoreSchema

from hyrox_coach.core.durations import parse_duration, parse_finish_time
from hyrox_coach.core.field_docs import field_docs
from hyrox_coach.core.text import UNSTORABLE

_DECIMAL_COMMA = re.compile(r"\s*-?\d+,\d{1,2}\s*")
_MAX_DEPTH = 12
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def refuse_unstorable(value: Any, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise ValueError(f"is nested more than {_MAX_DEPTH} levels deep")
    if isinstance(value, str) and (found := UNSTORABLE.search(value)):
        what = "a NUL character" if found[0] == "\x00" else "a broken Unicode character"
        raise ValueError(f"contains {what} at position {found.start()}; remove it")
    if isinstance(value, dict):
        for item in (*value, *value.values()):
            refuse_unstorable(item, depth + 1)
    elif isinstance(value, list):
        for item in value:
            refuse_unstorable(item, depth + 1)
    return value


class Input(BaseModel):
    """Refuses unknown fields, so that a misspelt one is never silently dropped."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
        # A function imports more of these than it uses.
        defer_build=True,
    )

    @field_validator("*", mode="before")
    @classmethod
    def _storable(cls, value: Any) -> Any:
        return refuse_unstorable(value)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> dict[str, Any]:
        schema = handler(core_schema)
        own_classes = [each for each in reversed(cls.__mro__) if issubclass(each, Input)]
        docs = {name: text for each in own_classes for name, text in field_docs(each).items()}
        for name, field in handler.resolve_ref_schema(schema).get("properties", {}).items():
            if docs.get(name):
                field.setdefault("description", docs[name])
        return schema


def _read_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    if isinstance(value, str) and _DECIMAL_COMMA.fullmatch(value):
        return value.replace(",", ".")
    return value


def _read_duration(value: Any) -> Any:
    typed = isinstance(value, str) and not value.strip().isdecimal()
    return parse_duration(value) if typed else _read_number(value)


def _read_finish_time(value: Any) -> Any:
    typed = isinstance(value, str) and not value.strip().isdecimal()
    return parse_finish_time(value) if typed else _read_number(value)


def _plausible_finish(seconds: int) -> int:
    if not 30 * 60 <= seconds <= 8 * 3600:
        raise ValueError("should lie between 30:00 and 8:00:00; write it like 1:25:10")
    return seconds


def _plausible_date(day: date) -> date:
    if not 1900 <= day.year <= 2200:
        raise ValueError("should be a date between the years 1900 and 2200")
    return day


Number = Annotated[float, BeforeValidator(_read_number)]
Count = Annotated[int, BeforeValidator(_read_number)]
Day = Annotated[date, AfterValidator(_plausible_date)]
Seconds = Annotated[
    int,
    Field(ge=0, le=7 * 86_400),
    BeforeValidator(_read_duration, json_schema_input_type=int | str),
    Field(description="Seconds, or a time as typed, like 4:32"),
]
FinishTime = Annotated[
    int,
    BeforeValidator(_read_finish_time, json_schema_input_type=int | str),
    AfterValidator(_plausible_finish),
    Field(description="Seconds, or a time as typed, like 1:25:10"),
]
Label = Annotated[str, Field(min_length=1, max_length=200)]
Note = Annotated[str, Field(max_length=4000)]


def with_standard_bounds(schema: Any) -> Any:
    """After a validator, Pydantic writes bounds as `ge` and `le`, which JSON Schema ignores."""
    if isinstance(schema, list):
        return [with_standard_bounds(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        _BOUNDS.get(key, key) if isinstance(value, int | float) else key: with_standard_bounds(
            value
        )
        for key, value in schema.items()
    }
