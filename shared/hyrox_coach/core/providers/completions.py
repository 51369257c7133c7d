"""A streamed completion, put back together. Nothing here needs the SDK."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from hyrox_coach.core.settings import Settings
from hyrox_coach.core.text import storable

Json = dict[str, Any]


@dataclass(frozen=True)
class ModelChoice:
    model: str
    reasoning_effort: str | None
    setting: str
    """Where the operator changes `model`."""


def everyday_model(settings: Settings) -> ModelChoice:
    return ModelChoice(settings.chat_model, settings.chat_reasoning_effort, "HYROX_CHAT_MODEL")


def analysis_model(settings: Settings) -> ModelChoice:
    effort = settings.analysis_reasoning_effort
    if settings.analysis_model:
        return ModelChoice(settings.analysis_model, effort, "HYROX_ANALYSIS_MODEL")
    return ModelChoice(settings.chat_model, effort, "HYROX_CHAT_MODEL")


@dataclass(frozen=True)
class Delta:
    kind: Literal["text", "reasoning"]
    text: str


@dataclass
class ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""


@dataclass
class Completion:
    text: str = ""
    reasoning: str = ""
    tool_calls: list[ToolCall] = field(default_factory=list)
    finish_reason: str | None = None
    usage: Json = field(default_factory=dict)
    _calls_by_index: dict[int | None, ToolCall] = field(default_factory=dict)

    def absorb(self, chunk: Json) -> Iterator[Delta]:
        # Usage comes on the finishing chunk, or on one after it that has no choices.
        self.usage = chunk.get("usage") or self.usage
        for choice in chunk.get("choices") or ():
            delta = choice.get("delta") or {}
            if thought := storable(delta.get("reasoning_content") or delta.get("reasoning") or ""):
                self.reasoning += thought
                yield Delta("reasoning", thought)
            if text := storable(delta.get("content") or ""):
                self.text += text
                yield Delta("text", text)
            for fragment in delta.get("tool_calls") or ():
                self._join(fragment)
            self.finish_reason = choice.get("finish_reason") or self.finish_reason

    def _join(self, fragment: Json) -> None:
        function = fragment.get("function") or {}
        if isinstance(function, str):
            function = json.loads(function)
        call_id, name = fragment.get("id") or "", function.get("name") or ""
        call = self._calls_by_index.get(fragment.get("index"))
        # Some servers give every call the same index, and only a new id tells them apart.
        if call is None or (name and call_id and call.id and call_id != call.id):
            call = self._calls_by_index[fragment.get("index")] = ToolCall()
            self.tool_calls.append(call)
        arguments = function.get("arguments") or ""
        call.id = call.id or storable(call_id)
        call.name += storable(name) if name != call.name else ""
        call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
