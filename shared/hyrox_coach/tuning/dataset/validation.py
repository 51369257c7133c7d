"""Fireworks' rules for a training file. Each check raises Invalid, naming the rule."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from hyrox_coach.core.errors import Invalid

Method = Literal["sft", "dpo"]

MIN_ROWS, MAX_ROWS = 3, 3_000_000
_MAY_FOLLOW = {
    None: ("system", "user"),
    "system": ("user",),
    "user": ("assistant",),
    "assistant": ("user", "tool"),
    "tool": ("tool", "assistant"),
}


def _require(holds: object, rule: str) -> None:
    if not holds:
        raise Invalid(rule, code="invalid_example")


def _field(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_json_object(text: Any) -> bool:
    try:
        return isinstance(text, str) and isinstance(json.loads(text), dict)
    except ValueError:
        return False


def _check_messages(messages: Any, tools: Any = None) -> None:
    _require(isinstance(messages, list) and messages, "messages must be a list of one or more")
    _require(isinstance(tools, list | None), "tools must be a list")
    names = [_field(tool, "function", "name") for tool in tools or ()]
    _require(all(map(_is_text, names)), "each tool needs a function with a name")
    previous: str | None = None
    unanswered: list[str] = []
    for message in messages:
        role = _field(message, "role")
        _require(role in _MAY_FOLLOW[previous], f"{role} cannot follow {previous or 'the start'}")
        _require(_is_text(message.get("content")), "content must be text, and not empty")
        if "weight" in message:
            _require(role == "assistant", "only an assistant message has a weight")
            weight = message["weight"]
            _require(type(weight) is int and weight in (0, 1), "a weight must be 0 or 1")
        _require(isinstance(message.get("reasoning_content", ""), str), "reasoning must be text")
        if role == "tool":
            _require(message.get("tool_call_id") in unanswered, "a tool result needs its call")
            unanswered.remove(message["tool_call_id"])
        else:
            _require(not unanswered, "a tool call needs its result")
        calls = message.get("tool_calls", [])
        _require(isinstance(calls, list) and (role == "assistant" or not calls), "bad tool_calls")
        for call in calls:
            _require(_field(call, "function", "name") in names, "a called tool must be in tools")
            arguments = _field(call, "function", "arguments")
            _require(_is_json_object(arguments), "arguments must be a string of a JSON object")
            _require(_is_text(call.get("id")), "a tool call needs an id")
            unanswered.append(call["id"])
        previous = role
    _require(not unanswered, "a tool call needs its result")


def check_supervised(example: Any) -> None:
    messages = _field(example, "messages")
    _check_messages(messages, _field(example, "tools"))
    _require(messages[-1]["role"] == "assistant", "the last message must be the assistant's")
    learned = any(m["role"] == "assistant" and m.get("weight", 1) for m in messages)
    _require(learned, "some assistant message must have weight 1")


def check_preference(example: Any) -> None:
    messages = _field(example, "input", "messages")
    _check_messages(messages)
    roles = [message["role"] for message in messages]
    _require(roles in (["user"], ["system", "user"]), "the input must have exactly one user turn")
    outputs = [example.get("preferred_output"), example.get("non_preferred_output")]
    for output in outputs:
        _require(isinstance(output, list) and len(output) == 1, "an output is one message")
        _check_messages([*messages, *output])
    _require(outputs[0] != outputs[1], "the two outputs must differ")


CHECKS: dict[Method, Callable[[Any], None]] = {"sft": check_supervised, "dpo": check_preference}


def check_file(path: Path, method: Method) -> int:
    """Returns how many lines it has."""
    rows = 0
    with path.open("rb") as lines:
        for rows, line in enumerate(lines, 1):
            try:
                CHECKS[method](json.loads(line))
            except ValueError as error:
                raise Invalid(f"{path.name}, line {rows}: {error}.") from None
    in_range = MIN_ROWS <= rows <= MAX_ROWS
    _require(in_range, f"{path.name} has {rows} lines. Fireworks takes {MIN_ROWS} to {MAX_ROWS:,}.")
    return rows
