"""The ingest worker: batches from SQS, and a scheduled sweep for whatever was missed."""

from typing import Any

from hyrox_coach.core.jobs.service import (
    LambdaContext,
    Worker,
    instance_loop,
    queue_due,
    seconds_left,
)
from hyrox_coach.core.runtime import Runtime, instance_runtime
from hyrox_coach.knowledge.service.ingest import INGEST, sweep

KINDS = (INGEST,)


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return instance_loop().run(handle(instance_runtime(), event, seconds_left(context)))


async def handle(runtime: Runtime, event: dict[str, Any], time_limit_s: float) -> dict[str, Any]:
    worker = Worker(runtime, KINDS, time_limit_s)
    if "Records" in event:
        return await worker.run_messages(event["Records"])
    missed = await sweep(runtime)
    if runtime.queue:
        return {"missed": missed, "queued": await queue_due(runtime, [k.name for k in KINDS])}
    return {"missed": missed, "jobs": dict(await worker.run_due())}
