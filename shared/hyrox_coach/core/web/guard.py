"""The outermost checks of a request, and the answer to an error that nothing else expected."""

from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hyrox_coach.core.errors import CoachError, Malformed, TooLarge
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.web.problems import problem_response

# Supabase's own routes, which the local stack proxies, have their own limits.
_GUARDED_PREFIX = "/v1/"


class RequestGuard:
    def __init__(self, app: ASGIApp, max_body_bytes: Callable[[], int]) -> None:
        self._app = app
        self._max_body_bytes = max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(_GUARDED_PREFIX):
            return await self._app(scope, receive, send)
        started = False

        async def send_and_note(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            if "\x00" in scope["path"] or b"%00" in scope["query_string"]:
                raise Malformed("The URL contains a NUL character. Remove it.")
            await self._app(scope, await self._read_body(scope, receive), send_and_note)
        except Exception as error:
            if not isinstance(error, CoachError):
                log_failure("request failed", error, method=scope["method"])
                error = CoachError("Something went wrong on our side. It is safe to try again.")
            if not started:
                await problem_response(error)(scope, receive, send)
        return None

    async def _read_body(self, scope: Scope, receive: Receive) -> Receive:
        limit = self._max_body_bytes()
        refusal = TooLarge(
            f"The request body is over {limit:,} bytes (HYROX_MAX_BODY_BYTES). Send less.",
            code="body_too_large",
            message=TooLarge.default_message,
        )
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and int(declared) > limit:
            raise refusal
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise Malformed("The connection closed before the whole body arrived.")
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > limit:
                raise refusal
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay
