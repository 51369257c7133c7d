"""The token in a calendar link: the athlete's id, then a secret that they can revoke."""

import secrets
from uuid import UUID

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Unauthorized
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.plans.store import calendar_secret, set_calendar_secret

_ID_LENGTH = 32


async def ensure_link(caller: Caller) -> None:
    """The first plan comes with a link. One that was revoked stays revoked."""
    await set_calendar_secret(caller.sql, secrets.token_hex(24), overwrite=False)


async def renew_link(caller: Caller) -> None:
    await set_calendar_secret(caller.sql, secrets.token_hex(24))


async def revoke_link(caller: Caller) -> None:
    await set_calendar_secret(caller.sql, None)


async def link_token(caller: Caller) -> str | None:
    secret = await calendar_secret(caller.sql)
    return secret and caller.id.hex + secret


async def owner_of(token: str, runtime: Runtime) -> Caller:
    """The id only says whose secret to compare with, so no query crosses athletes."""
    refusal = Unauthorized(
        "This calendar link is wrong or revoked. Copy a new one from the app.",
        code="invalid_calendar_link",
    )
    try:
        caller = Caller.signed_in(UUID(hex=token[:_ID_LENGTH]), runtime)
    except ValueError:
        raise refusal from None
    expected = await link_token(caller)
    if not expected or not secrets.compare_digest(
        expected.encode(), token.encode(errors="replace")
    ):
        raise refusal
    return caller
