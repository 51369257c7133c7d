"""One chat with the coach over `POST /v1/chat`, shown in the terminal."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from uuid import uuid4

import httpx
from rich.console import Console

from hyrox_cli.errors import CommandError, Unreachable
from hyrox_cli.http import reason
from hyrox_cli.terminal.actions import Actions
from hyrox_cli.terminal.answer import AnswerView, Event

# A model on a CPU can think for minutes, and the server ends a turn that takes too long.
_PATIENT = httpx.Timeout(30, read=None)
_CUT_SHORT = "The answer was cut off before it finished. Ask again."


class Conversation:
    def __init__(
        self, api: httpx.Client, console: Console, *, offer_commands: bool = False
    ) -> None:
        self._api = api
        self._console = console
        self._offer_commands = offer_commands
        self._id = f"cli-{uuid4().hex}"
        self.actions = Actions(api, console, self._id)

    def say(self, text: str) -> None:
        """Show the answer as it arrives. Raises CommandError unless all of it did."""
        view = AnswerView(self._console, offer_commands=self._offer_commands)
        try:
            with closing(view):
                self._stream(text, view)
        except (KeyboardInterrupt, BrokenPipeError):
            # Hanging up does not stop the server from writing the answer.
            with suppress(httpx.HTTPError):
                self._api.post(f"/v1/chat/{self._id}/stop", timeout=5)
            raise
        finally:
            self.actions.note(view.cards)

    def _stream(self, text: str, view: AnswerView) -> None:
        message = {"id": uuid4().hex, "role": "user", "parts": [{"type": "text", "text": text}]}
        body = {"id": self._id, "messages": [message], "trigger": "submit-message"}
        problem: str | None = _CUT_SHORT
        try:
            with self._api.stream("POST", "/v1/chat", json=body, timeout=_PATIENT) as reply:
                if not reply.is_success:
                    raise CommandError(reason(reply))
                for event in _events(reply):
                    view.show(event)
                    if event["type"] == "error":
                        problem = event["errorText"]
                    elif event["type"] == "abort":
                        problem = "The answer was stopped."
                    elif event["type"] == "finish" and problem is _CUT_SHORT:
                        problem = _finish_problem(event.get("finishReason"))
        except httpx.ConnectError as error:
            raise Unreachable from error
        except httpx.TransportError:
            pass  # Reported below, unless the answer had already finished.
        if problem:
            raise CommandError(problem)


def _events(reply: httpx.Response) -> Iterator[Event]:
    # Not iter_lines, which also splits at U+2028 inside a JSON string.
    unfinished = b""
    for chunk in reply.iter_bytes():
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            field, _, value = line.partition(b":")
            if field == b"data" and value.strip() != b"[DONE]":
                yield json.loads(value)


def _finish_problem(finish_reason: str | None) -> str | None:
    if finish_reason == "error":
        return "The coach could not finish the answer. Ask again."
    if finish_reason == "length":
        return "The answer reached its length limit (HYROX_ANSWER_TOKENS) and stops there."
    return None
