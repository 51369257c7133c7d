"""Pydantic's errors as one refusal, which names each field and words it for the athlete."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.errors import APP_FAULT, Invalid
from hyrox_coach.core.messages import is_typed_by_athletes, name_and_unit

_BOUNDS = ("gt", "ge", "lt", "le")
# By the error's type, or else its first word.
_WORDING = {
    "missing": "Fill in the {name}.",
    "greater_than": "The {name} must be more than {gt}.",
    "greater_than_equal": "The {name} must be at least {ge}.",
    "less_than": "The {name} must be less than {lt}.",
    "less_than_equal": "The {name} can be at most {le}.",
    "string_too_short": "Fill in the {name}.",
    "string_too_long": "Keep the {name} to {max_length} characters or fewer.",
    "too_short": "Give at least {min_length} for the {name}.",
    "too_long": "Give no more than {max_length} for the {name}.",
    "int": "Enter the {name} as a whole number.",
    "float": "Enter the {name} as a number.",
    "finite": "Enter the {name} as a number.",
    "date": "The {name} is not a day in the calendar.",
    "datetime": "Enter the {name} as a date and a time.",
    "bool": "Answer yes or no for the {name}.",
    "literal": "Choose one of the options for the {name}.",
    "enum": "Choose one of the options for the {name}.",
}


def _message(error: Mapping[str, Any], field: str, detail: str) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "value_error":
        cause = context.get("error")
        if isinstance(cause, Invalid):
            return cause.message
        return Invalid(f"{field}: {detail}", field=field).message
    if kind == "extra_forbidden" or not is_typed_by_athletes(field):
        return APP_FAULT
    name, unit = name_and_unit(field)
    wording = _WORDING.get(kind) or _WORDING.get(kind.split("_")[0], "Check the {name}.")
    show = format_duration if unit == "seconds" else f"{{:.10g}} {unit}".strip().format
    limits = {
        k: show(v) if k in _BOUNDS and isinstance(v, int | float) else v for k, v in context.items()
    }
    return wording.format_map(limits | {"name": name})


def refusal(errors: Iterable[Mapping[str, Any]]) -> Invalid:
    """It leaves out the values that were sent."""
    found = []
    for error in islice(errors, 10):
        field = ".".join(str(step)[:60] for step in error["loc"]).encode(errors="replace").decode()
        detail = error["msg"].removeprefix("Value error, ").rstrip(".") + "."
        found.append({"field": field, "detail": detail, "message": _message(error, field, detail)})
    return Invalid(
        " ".join(f"{each['field']}: {each['detail']}".removeprefix(": ") for each in found),
        field=found[0]["field"],
        message=found[0]["message"],
        errors=found,
    )
