"""An answer as the AI SDK's UI message stream, with only the events that versions 6 and 7 share."""

import json
import time
from collections.abc import AsyncIterator, Iterator
from typing import Any

from fastapi.responses import StreamingResponse

from hyrox_coach.chat.engine import SavedAnswer
from hyrox_coach.chat.parts import ToolPart, is_text, is_tool
from hyrox_coach.chat.service.conversation import Growth

Event = dict[str, Any]

_HEADERS = {
    "cache-control": "no-cache",
    "connection": "keep-alive",
    "x-vercel-ai-ui-message-stream": "v1",
    "x-accel-buffering": "no",
}
_KEEP_ALIVE_S = 10
_ABANDONED = "The answer was interrupted. Send the message again to retry."


class EventWriter:
    """Turns each state of an answer into the events that a client has not had yet."""

    def __init__(self) -> None:
        self._started = False
        self._parts_sent = 0
        self._in_step = False
        self._open_part: int | None = None
        self._chars_sent = 0

    def events(self, answer: SavedAnswer) -> Iterator[Event]:
        if not self._started:
            self._started = True
            model = {key: value for key, value in answer.metadata.items() if key == "model"}
            yield {"type": "start", "messageId": answer.id, "messageMetadata": model}
        yield from self._more_text(answer)
        while self._parts_sent < len(answer.parts):
            yield from self._next_part(answer)
            self._parts_sent += 1
        if answer.status != "running":
            yield from self._close_text(answer)
            yield from self._close_step()
            yield from _ending(answer)

    def _next_part(self, answer: SavedAnswer) -> Iterator[Event]:
        part = answer.parts[self._parts_sent]
        kind = part["type"]
        if kind != "source-document":
            yield from self._close_text(answer)
        if is_text(part):
            self._open_part, self._chars_sent = self._parts_sent, 0
            yield {"type": f"{kind}-start", "id": str(self._open_part)}
            yield from self._more_text(answer)
        elif kind == "step-start":
            yield from self._close_step()
            self._in_step = True
            yield {"type": "start-step"}
        elif is_tool(part):
            yield from _tool_events(part)
        else:
            yield dict(part)

    def _more_text(self, answer: SavedAnswer) -> Iterator[Event]:
        if self._open_part is not None:
            part = answer.parts[self._open_part]
            assert is_text(part)
            if delta := part["text"][self._chars_sent :]:
                self._chars_sent += len(delta)
                yield {"type": f"{part['type']}-delta", "id": str(self._open_part), "delta": delta}

    def _close_text(self, answer: SavedAnswer) -> Iterator[Event]:
        if self._open_part is not None:
            yield {
                "type": f"{answer.parts[self._open_part]['type']}-end",
                "id": str(self._open_part),
            }
            self._open_part = None

    def _close_step(self) -> Iterator[Event]:
        if self._in_step:
            self._in_step = False
            yield {"type": "finish-step"}


def _tool_events(part: ToolPart) -> Iterator[Event]:
    call = {"toolCallId": part["toolCallId"], "providerExecuted": True}
    name = part["type"].removeprefix("tool-")
    yield {"type": "tool-input-available", **call, "toolName": name, "input": part["input"]}
    if part["state"] == "output-error":
        yield {"type": "tool-output-error", **call, "errorText": part["errorText"]}
    else:
        yield {"type": "tool-output-available", **call, "output": part["output"]}


def _ending(answer: SavedAnswer) -> Iterator[Event]:
    metadata: Event = answer.metadata | {"status": answer.status}
    reason = metadata.get("finish_reason", "stop")
    if answer.status == "failed":
        reason = "error"
        # The client stops reading at an error, so it gets the status first.
        yield {"type": "message-metadata", "messageMetadata": metadata}
        yield {"type": "error", "errorText": metadata.get("error", {}).get("message", _ABANDONED)}
    elif answer.status == "stopped":
        reason = "other"
        yield {"type": "abort", "reason": "stopped"}
    yield {"type": "finish", "finishReason": reason, "messageMetadata": metadata}


async def _frames(growth: Growth) -> AsyncIterator[str]:
    writer, last_sent_at = EventWriter(), time.monotonic()
    async for answer in growth:
        frames = "".join(f"data: {json.dumps(event)}\n\n" for event in writer.events(answer))
        if frames or time.monotonic() - last_sent_at >= _KEEP_ALIVE_S:
            last_sent_at = time.monotonic()
            yield frames or ": keep-alive\n\n"
    yield "data: [DONE]\n\n"


class UIMessageStream(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, growth: Growth, status_code: int = 200) -> None:
        super().__init__(_frames(growth), status_code, _HEADERS)
