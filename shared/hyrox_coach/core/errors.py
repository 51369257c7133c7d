"""The one exception family. Each error has a stable code and a detail that says what to do."""

from typing import Any, ClassVar


class CoachError(Exception):
    status: ClassVar[int] = 500
    default_code: ClassVar[str] = "internal_error"

    def __init__(self, detail: str, *, code: str | None = None, **extra: Any) -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.default_code
        self.extra = extra


class Malformed(CoachError):
    status = 400
    default_code = "malformed_request"


class Unauthorized(CoachError):
    status = 401
    default_code = "invalid_token"


class Forbidden(CoachError):
    status = 403
    default_code = "forbidden"


class NotFound(CoachError):
    status = 404
    default_code = "not_found"


class Conflict(CoachError):
    status = 409
    default_code = "conflict"


class TooLarge(CoachError):
    status = 413
    default_code = "too_large"


class Invalid(CoachError, ValueError):
    """Also a ValueError, so that Pydantic reports it against the field being validated."""

    status = 422
    default_code = "invalid_request"

    def __init__(
        self, detail: str, *, field: str | None = None, code: str | None = None, **extra: Any
    ) -> None:
        super().__init__(detail, code=code, **extra)
        self.field = field


class Retryable(CoachError):
    def __init__(
        self, detail: str, *, code: str | None = None, retry_after_s: int = 5, **extra: Any
    ) -> None:
        super().__init__(detail, code=code, **extra)
        self.retry_after_s = retry_after_s


class RateLimited(Retryable):
    status = 429
    default_code = "rate_limited"


class Unavailable(Retryable):
    status = 503
    default_code = "unavailable"


class Misconfigured(CoachError):
    """The operator must change a setting, which the detail names."""

    default_code = "misconfigured"
