"""One typed definition gives a tool's schema, its validation and its card."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Generic, TypeVar

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.inputs import Input, with_standard_bounds
from hyrox_coach.core.passage import Passage
from hyrox_coach.core.vocabulary import Json

Arguments = TypeVar("Arguments", bound=Input)


@dataclass(frozen=True)
class ToolContext:
    caller: Caller
    """For a tool that writes, inside the transaction that also records the action."""
    profile: Profile
    today: date
    answer_id: str
    question: str


@dataclass(frozen=True)
class ToolResult:
    output: Json
    """What the model, or the grounded coach, reads. Dates, UUIDs and dataclasses become JSON."""
    card: Json | None = None
    """What the app shows, as a `data-<tool.card>` part. It has a `title`."""
    undo: Json | None = None
    """What `Tool.undo` needs to reverse the write. None if nothing was written."""
    source: Passage | None = None
    """Makes the result citable: the output gains `cite`, a marker such as `[3]`."""


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    """`run` raises a CoachError to refuse; its detail goes back to the model to repair."""

    name: str
    description: str
    arguments: type[Arguments]
    run: Callable[[ToolContext, Arguments], Awaitable[ToolResult]]
    card: str | None = None
    undo: Callable[[Caller, Json], Awaitable[None]] | None = None
    """Every tool that writes has one. It raises Conflict if undoing would lose later work."""
    creates: bool = True
    """Each call adds something, so a regenerated answer's call replaces the earlier one's."""

    @cached_property
    def schema(self) -> Json:
        parameters = with_standard_bounds(self.arguments.model_json_schema())
        parameters.pop("description", None)
        return {
            "type": "function",
            "function": {
                "name": self.name,
                "description": self.description,
                "parameters": _compact(parameters, parameters.pop("$defs", {})),
            },
        }


def _compact(schema: Json, definitions: Json) -> Json:
    """Inline references, which some servers refuse, and drop what only costs tokens."""
    schema = dict(schema)
    if reference := schema.pop("$ref", None):
        return _compact(definitions[reference.rpartition("/")[2]] | schema, definitions)
    if options := schema.pop("anyOf", None):
        options = [_compact(o, definitions) for o in options if o.get("type") != "null"]
        schema = (options[0] if len(options) == 1 else {"anyOf": options}) | schema
    for key in ("items", "additionalProperties", "propertyNames"):
        if isinstance(schema.get(key), dict):
            schema[key] = _compact(schema[key], definitions)
    if properties := schema.get("properties"):
        schema["properties"] = {name: _compact(p, definitions) for name, p in properties.items()}
    noise = ("title", "examples", "minLength", "maxLength")
    return {key: value for key, value in schema.items() if key not in noise and value is not None}
