"""Structured logs. They carry ids, counts and timings: never message text or health data."""

import traceback

from aws_lambda_powertools import Logger

logger = Logger(service="hyrox-coach")


def log_failure(event: str, error: BaseException, **fields: object) -> None:
    """Log where an error arose without its message, which can quote an athlete's data."""
    frames = traceback.extract_tb(error.__traceback__)
    logger.error(
        event,
        extra={
            "error": type(error).__name__,
            "code": getattr(error, "code", None) or getattr(error, "sqlstate", None),
            "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames[-12:]],
            **fields,
        },
    )
