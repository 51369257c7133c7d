"""`Idempotency-Key`: a POST's write and its stored reply commit together, or not at all."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Header, Request
from pydantic import TypeAdapter

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict
from hyrox_coach.core.web import saved_replies
from hyrox_coach.core.web.dependencies import SignedIn

Reply = TypeVar("Reply")


@dataclass(frozen=True)
class IdempotentWrite:
    caller: Caller
    key: str | None
    fingerprint: str

    async def run(self, reply: type[Reply], write: Callable[[Caller], Awaitable[Reply]]) -> Reply:
        """Run `write` in a transaction, or return what it returned for this key before."""
        async with self.caller.transaction() as caller:
            if self.key is None:
                return await write(caller)
            earlier = await saved_replies.claim(caller.sql, self.key, self.fingerprint)
            if earlier is None:
                result = await write(caller)
                await saved_replies.save_reply(caller.sql, self.key, result)
                return result
        if earlier.fingerprint != self.fingerprint:
            raise Conflict(
                "This Idempotency-Key was used for a different request. Send a new key.",
                code="idempotency_key_reused",
            )
        return TypeAdapter(reply).validate_python(earlier.reply)


async def _idempotent_write(
    caller: SignedIn,
    request: Request,
    key: Annotated[str | None, Header(alias="Idempotency-Key", max_length=200)] = None,
) -> IdempotentWrite:
    target = f"{request.url.path}?{request.url.query}\n".encode()
    fingerprint = hashlib.sha256(target + await request.body()).hexdigest() if key else ""
    return IdempotentWrite(caller, key or None, fingerprint)


Once = Annotated[IdempotentWrite, Depends(_idempotent_write)]
