"""The app factory that every function, and the local gateway, is built with."""

import warnings
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Literal

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic.warnings import UnsupportedFieldAttributeWarning
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from hyrox_coach.core.inputs import with_standard_bounds
from hyrox_coach.core.runtime import Runtime, instance_runtime
from hyrox_coach.core.web.guard import RequestGuard
from hyrox_coach.core.web.problems import MEDIA_TYPE, Problem, install_problem_handlers
from hyrox_coach.core.web.tokens import TokenVerifier

_DESCRIPTION = """\
A HYROX coach. Units are in the field names (`_s`, `_m`, `_kg`), dates are the athlete's local
dates, and errors are RFC 9457 problem documents with a stable `code` and a `message` to show.
"""
_PROBLEM = {"content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}}
_ERRORS: dict[int | str, dict[str, Any]] = {
    "422": {"description": "A field is not valid; `field` names it", **_PROBLEM},
    "4XX": {"description": "The request was refused", **_PROBLEM},
    "5XX": {"description": "The service failed; a 503 carries Retry-After", **_PROBLEM},
}


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document: dict[str, Any] = with_standard_bounds(super().openapi())
        problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"].update(problem.pop("$defs"), Problem=problem)
        return document


def _operation_id(route: APIRoute) -> str:
    """Generated clients use this name, so renaming a route's function breaks them."""
    return route.name


def _with_cors(app: ASGIApp, origins: str) -> ASGIApp:
    """The one place for CORS: on a function URL as well, it would double the headers."""
    return CORSMiddleware(
        app,
        allow_origins=[origin.strip().rstrip("/") for origin in origins.split(",")],
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=[
            "ETag",
            "Retry-After",
            "Content-Disposition",
            "x-vercel-ai-ui-message-stream",
        ],
        max_age=7200,
    )


def create_app(
    routers: Iterable[APIRouter], runtime: Callable[[], Runtime] = instance_runtime
) -> FastAPI:
    """`runtime` is called on the first request, so importing a handler reads no settings."""
    # FastAPI silences this harmless warning for the bodies it builds, but ours are built later.
    warnings.filterwarnings("ignore", category=UnsupportedFieldAttributeWarning)
    app = _Api(
        title="hyrox-coach",
        version="1",
        description=_DESCRIPTION,
        redoc_url=None,
        responses=_ERRORS,
        generate_unique_id_function=_operation_id,
    )
    app.state.runtime = runtime
    app.state.verifier = cache(lambda: TokenVerifier(runtime().settings))
    install_problem_handlers(app)
    app.add_middleware(RequestGuard, max_body_bytes=lambda: runtime().settings.max_body_bytes)
    app.add_middleware(lambda app: _with_cors(app, runtime().settings.cors_origins))

    @app.get("/health", tags=["service"])
    async def get_health() -> Health:
        """The process is up. It asks nothing of the database."""
        return Health()

    for router in routers:
        app.include_router(router)
    return app
