"""Every error becomes an RFC 9457 problem document here, and nowhere else."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException

from hyrox_coach.core.errors import (
    APP_FAULT,
    CoachError,
    Invalid,
    Malformed,
    Retryable,
    Unauthorized,
)
from hyrox_coach.core.validation import refusal

MEDIA_TYPE = "application/problem+json"


class FieldError(BaseModel):
    field: str
    detail: str
    message: str


class Problem(BaseModel):
    """An error. Show the athlete `message`. `code` is stable, `detail` tells a programmer what to
    do, and `hint` tells the operator."""

    model_config = ConfigDict(extra="allow")

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str
    message: str
    hint: str | None = None
    field: str | None = None
    errors: list[FieldError] | None = None


def _respond(status: int, headers: dict[str, str], fields: dict[str, Any]) -> JSONResponse:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, **fields)
    # An error may quote its input, which need not be encodable.
    encodable = {str: lambda text: text.encode(errors="replace").decode()}
    body = jsonable_encoder(dict(problem), exclude_none=True, custom_encoder=encodable)
    return JSONResponse(body, status, headers, media_type=MEDIA_TYPE)


def problem_response(error: CoachError) -> JSONResponse:
    headers, extra = {}, error.described() | error.extra
    if isinstance(error, Retryable):
        headers["Retry-After"] = str(error.retry_after_s)
    if isinstance(error, Unauthorized):
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, Invalid):
        extra["field"] = error.field
    return _respond(error.status, headers, extra)


def _from_validation(request: Request, error: RequestValidationError) -> CoachError:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return Malformed(f"The body is not valid JSON, at character {first['loc'][-1]}.")
    if tuple(first["loc"]) == ("body",) and first["type"] != "value_error":
        sent_as = request.headers.get("content-type", "")
        hint = "" if "json" in sent_as else ", with Content-Type: application/json"
        return Invalid(f"Send a JSON object as the body{hint}.", field="body")
    # The first step of a location only says whether it is in the body, the path or the query.
    return refusal({**e, "loc": e["loc"][1:] or e["loc"]} for e in error.errors())


def install_problem_handlers(app: FastAPI) -> None:
    @app.exception_handler(CoachError)
    async def on_coach_error(_: Request, error: CoachError) -> JSONResponse:
        return problem_response(error)

    @app.exception_handler(RequestValidationError)
    async def on_invalid_request(request: Request, error: RequestValidationError) -> JSONResponse:
        return problem_response(_from_validation(request, error))

    @app.exception_handler(HTTPException)
    async def on_http_error(_: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == HTTPStatus.BAD_REQUEST:
            return problem_response(
                Malformed("The body could not be read. Send UTF-8 JSON.", message=APP_FAULT)
            )
        code = HTTPStatus(error.status_code).name.lower()
        detail = f"{error.detail}. /openapi.json lists the routes."
        fields = {"code": code, "detail": detail, "message": APP_FAULT}
        return _respond(error.status_code, dict(error.headers or {}), fields)
