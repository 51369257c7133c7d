"""Stands in for EventBridge and SQS: runs schedules and due jobs in the server's process."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from hyrox_coach.core.jobs.service import JobKind, Worker
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.service.ingest import sweep
from hyrox_functions.ingest import worker as ingest
from hyrox_functions.summarize import runs as summarize

JOB_KINDS: tuple[JobKind, ...] = (
    *ingest.KINDS,
    *summarize.KINDS,
)
POLL_S = 0.4
SWEEP_S = 60
# So that a short job need not wait for a long one.
JOBS_AT_ONCE = 3


async def repeat(name: str, every_s: float, run: Callable[[], Awaitable[object]]) -> None:
    """Runs never overlap, and one that fails does not end the others."""
    while True:
        await asyncio.sleep(every_s)
        await _logged(name, run())


async def run_jobs(runtime: Runtime, kinds: Sequence[JobKind]) -> None:
    worker = Worker(runtime, kinds)
    places = asyncio.Semaphore(JOBS_AT_ONCE)

    async def start_due(tasks: asyncio.TaskGroup) -> None:
        while True:
            async with places:
                job = await worker.claim()
            if job is None:
                return
            # Nothing else takes a place, so the one just given back is still free.
            await places.acquire()
            task = tasks.create_task(_logged(job.kind, worker.run(job)))
            task.add_done_callback(lambda _: places.release())

    await _logged("sweep", sweep(runtime))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(repeat("sweep", SWEEP_S, partial(sweep, runtime)))
        await repeat("jobs", POLL_S, partial(start_due, tasks))


async def _logged(name: str, work: Awaitable[object]) -> None:
    try:
        await work
    except Exception as error:
        log_failure("schedule_failed", error, schedule=name)
