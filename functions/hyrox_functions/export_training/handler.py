"""The export-training function. It has no URL: a schedule invokes it."""

import asyncio
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from hyrox_coach.core.errors import Unavailable
from hyrox_coach.core.jobs.service import LambdaContext, instance_loop, seconds_left
from hyrox_coach.core.observability import log_failure, logger
from hyrox_coach.core.runtime import Runtime, instance_runtime
from hyrox_coach.tuning.service.export import export_training_data


async def run_export(
    runtime: Runtime, run_key: str | None = None, limit_s: float | None = None
) -> dict[str, Any]:
    try:
        async with asyncio.timeout(limit_s):
            result = await export_training_data(runtime, run_key)
    except TimeoutError:
        raise Unavailable(
            "The export did not finish within the function's time limit. Run `hyrox-coach invoke "
            "export-training`, which has none.",
            code="export_timeout",
        ) from None
    logger.info("export", extra={"status": result.status, "examples": result.examples})
    return asdict(result)


def handler(event: Mapping[str, Any] | None, context: LambdaContext) -> dict[str, Any]:
    # EventBridge keeps an event's id when it delivers it again, and Lambda a retry's request id.
    run_key = (event or {}).get("id") or getattr(context, "aws_request_id", None)
    try:
        return instance_loop().run(run_export(instance_runtime(), run_key, seconds_left(context)))
    except Exception as error:
        log_failure("export_failed", error)
        raise
