"""Parses and validates what a tool is called with."""

import json
import math

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from hyrox_coach.athletes.toolkit import AnyTool
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.inputs import Input, refuse_unstorable
from hyrox_coach.core.validation import refusal
from hyrox_coach.core.vocabulary import Json


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a finite number")
    return value


def parse_arguments(arguments: Json | str) -> Json:
    try:
        if isinstance(arguments, str):
            parsed = json.loads(
                arguments.strip() or "{}", parse_constant=_finite, parse_float=_finite
            )
        else:
            parsed = to_jsonable_python(arguments)
        refuse_unstorable(parsed)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"The arguments are not valid JSON: {error}. Send them again.") from None
    if not isinstance(parsed, dict):
        raise Invalid("The arguments must be one JSON object. Send them again.")
    return parsed


def validate(tool: AnyTool, arguments: Json) -> Input:
    # Models send null for what they do not know, which must not clear a stored value.
    given = {name: value for name, value in arguments.items() if value is not None}
    try:
        validated: Input = tool.arguments.model_validate(given)
    except ValidationError as error:
        raise refusal(error.errors()) from None
    return validated


def key_of(arguments: Input) -> Json:
    """Equal for two calls that ask for the same thing."""
    return arguments.model_dump(mode="json", exclude_defaults=True)
