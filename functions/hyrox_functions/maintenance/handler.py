"""The maintenance function: retention, on a schedule. It has no URL."""

import asyncio
from dataclasses import asdict

from hyrox_coach.core.observability import log_failure, logger
from hyrox_coach.core.runtime import instance_runtime
from hyrox_coach.retention.service import apply_retention


def handler(event: object, context: object) -> dict[str, int]:
    try:
        cleared = asyncio.run(_run())
    except Exception as error:
        log_failure("retention_failed", error)
        raise
    logger.info("retention", extra=cleared)
    return cleared


async def _run() -> dict[str, int]:
    runtime = instance_runtime()
    try:
        return asdict(await apply_retention(runtime))
    finally:
        # Runs are minutes apart, so the pooler gets its connection back.
        await runtime.close()
