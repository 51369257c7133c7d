"""The summarize function. It has no URL: a schedule and a queue invoke it."""

from collections.abc import Mapping
from typing import Any

from hyrox_coach.core.jobs.service import LambdaContext, Worker, instance_loop, seconds_left
from hyrox_coach.core.runtime import Runtime, instance_runtime
from hyrox_functions.summarize.runs import KINDS, hand_to_queue, run_scheduled


async def handle(
    runtime: Runtime, event: Mapping[str, Any] | None, limit_s: float
) -> dict[str, Any]:
    if event and "Records" in event:
        return await Worker(runtime, KINDS, limit_s).run_messages(event["Records"])
    return await (hand_to_queue(runtime) if runtime.queue else run_scheduled(runtime, limit_s))


def handler(event: Mapping[str, Any] | None, context: LambdaContext) -> dict[str, Any]:
    return instance_loop().run(handle(instance_runtime(), event, seconds_left(context)))
