"""What a route asks for: the runtime, or the athlete behind the bearer token."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Unauthorized
from hyrox_coach.core.quotas import count_request
from hyrox_coach.core.runtime import Runtime

_bearer = HTTPBearer(auto_error=False, bearerFormat="JWT", description="A Supabase access token")


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime()
    return runtime


CurrentRuntime = Annotated[Runtime, Depends(_runtime)]
OptionalBearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


async def signed_in(
    request: Request,
    runtime: CurrentRuntime,
    bearer: OptionalBearer,
) -> Caller:
    if bearer is None:
        raise Unauthorized(
            "Send the athlete's Supabase access token as Authorization: Bearer <token>.",
            code="missing_token",
        )
    user_id = await request.app.state.verifier().user_id(bearer.credentials)
    return Caller.signed_in(user_id, runtime)


# For a route that applies a quota of its own.
SignedInUncounted = Annotated[Caller, Depends(signed_in)]


async def counted(caller: SignedInUncounted) -> Caller:
    if statements := count_request(caller.runtime.settings):
        await caller.sql.batch(*statements)
    return caller


SignedIn = Annotated[Caller, Depends(counted)]
