"""The one exception family.

Each error has a stable `code`, a `detail` that tells a programmer or the model what to do, a
`message` for the athlete, and perhaps a `hint` for the operator.
"""

from typing import Any, ClassVar

from hyrox_coach.core.messages import (
    for_the_athlete,
    for_the_operator,
    is_typed_by_athletes,
    name_and_unit,
)

APP_FAULT = "The app sent something that the coach cannot read. Reload it and try again."


class CoachError(Exception):
    status: ClassVar[int] = 500
    default_code: ClassVar[str] = "internal_error"
    default_message: ClassVar[str] = "Something went wrong on our side. Try again in a moment."

    def __init__(
        self, detail: str, *, code: str | None = None, message: str | None = None, **extra: Any
    ) -> None:
        """Give a `message` only where the plain sentences of the detail would not do."""
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.default_code
        self.extra = extra
        self._message = message

    @property
    def message(self) -> str:
        return self._message or self._plain_detail() or self.default_message

    @property
    def hint(self) -> str | None:
        return self.detail if self._is_our_fault else for_the_operator(self.detail)

    def described(self) -> dict[str, str]:
        """What a problem document and a failed answer both say."""
        told = {"code": self.code, "detail": self.detail, "message": self.message}
        return told | ({"hint": self.hint} if self.hint else {})

    @property
    def _is_our_fault(self) -> bool:
        return self.status >= 500

    def _plain_detail(self) -> str:
        return "" if self._is_our_fault else for_the_athlete(self.detail)


class Malformed(CoachError):
    status = 400
    default_code = "malformed_request"
    default_message = APP_FAULT


class Unauthorized(CoachError):
    status = 401
    default_code = "invalid_token"
    default_message = "You are signed out. Sign in again."


class Forbidden(CoachError):
    status = 403
    default_code = "forbidden"
    default_message = "Your account is not allowed to do that."


class NotFound(CoachError):
    status = 404
    default_code = "not_found"
    default_message = "That could not be found. It may have been deleted."


class Conflict(CoachError):
    status = 409
    default_code = "conflict"
    default_message = "That could not be done, because something has changed. Reload and try again."


class Gone(CoachError):
    status = 410
    default_code = "deleted"
    default_message = "That has been deleted."


class Stale(CoachError):
    """An `If-Match` or `If-None-Match` does not hold."""

    status = 412
    default_code = "precondition_failed"
    default_message = "That has been changed elsewhere. Reload it and try again."


class TooLarge(CoachError):
    status = 413
    default_code = "too_large"
    default_message = "That is too large. Send it in smaller parts."


class Invalid(CoachError, ValueError):
    """Also a ValueError, so that Pydantic reports it against the field being validated."""

    status = 422
    default_code = "invalid_request"
    default_message = "That could not be used. Check it and try again."

    def __init__(
        self, detail: str, *, field: str | None = None, code: str | None = None, **extra: Any
    ) -> None:
        super().__init__(detail, code=code, **extra)
        self.field = field

    def _plain_detail(self) -> str:
        if (plain := for_the_athlete(self.detail, self.field)) or not self.field:
            return plain
        typed = is_typed_by_athletes(self.field)
        return f"Check the {name_and_unit(self.field)[0]}." if typed else APP_FAULT


class Retryable(CoachError):
    def __init__(
        self, detail: str, *, code: str | None = None, retry_after_s: int = 5, **extra: Any
    ) -> None:
        super().__init__(detail, code=code, **extra)
        self.retry_after_s = retry_after_s


class RateLimited(Retryable):
    status = 429
    default_code = "rate_limited"
    default_message = "That was too much at once. Try again in a moment."


class Unavailable(Retryable):
    status = 503
    default_code = "unavailable"
    default_message = "The coach is not available right now. Try again in a moment."


class Misconfigured(CoachError):
    """The operator must change a setting, which the detail names."""

    default_code = "misconfigured"
    default_message = "The coach is not set up correctly. Tell whoever runs it."
