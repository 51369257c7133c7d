"""Runs durable jobs. A job may run more than once, so its work must be safe to repeat."""

import asyncio
import json
import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Protocol

from hyrox_coach.core.database import Sql
from hyrox_coach.core.errors import CoachError, Invalid, Unavailable
from hyrox_coach.core.jobs import store
from hyrox_coach.core.jobs.store import Job
from hyrox_coach.core.metrics import Metric, emit
from hyrox_coach.core.observability import log_failure, logger
from hyrox_coach.core.runtime import Runtime

LEASE_S = 20.0
FIRST_RETRY_S = 2
LONGEST_RETRY_S = 900
# Left at the end of an invocation, to hand back the job in progress.
MARGIN_S = 10
QUEUED_AT_ONCE = 200

Outcome = Literal["done", "retry", "dead", "out_of_time", "withdrawn"]


@dataclass(frozen=True)
class JobKind:
    name: str
    # Raising Invalid ends the job at once. Any other error is retried.
    run: Callable[[Runtime, Job], Awaitable[object]]
    max_attempts: int = 8
    on_dead: Callable[[Runtime, Job, Exception], Awaitable[object]] | None = None


class LambdaContext(Protocol):
    def get_remaining_time_in_millis(self) -> int: ...


def seconds_left(context: LambdaContext) -> float:
    return context.get_remaining_time_in_millis() / 1000 - MARGIN_S


@cache
def instance_loop() -> asyncio.Runner:
    """One for the life of a Lambda instance, as its connections belong to it."""
    return asyncio.Runner()


class CutOff(CoachError):
    """Every attempt ended in a crash or at the time limit."""

    default_code = "cut_off"


class Worker:
    """For one invocation. After `time_limit_s` it takes no job, and hands back the one it has."""

    def __init__(
        self, runtime: Runtime, kinds: Sequence[JobKind], time_limit_s: float = math.inf
    ) -> None:
        self._runtime = runtime
        self._sql = runtime.worker_db.as_service()
        self._kinds = {kind.name: kind for kind in kinds}
        self._deadline = time.monotonic() + time_limit_s
        self._jobs_begun = 0

    @property
    def time_left_s(self) -> float:
        return self._deadline - time.monotonic()

    async def run_due(self) -> Counter[Outcome]:
        outcomes: Counter[Outcome] = Counter()
        while self.time_left_s > 0 and (job := await self.claim()):
            outcomes[await self.run(job)] += 1
        return outcomes

    async def run_messages(self, records: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """Answers an SQS batch. A job that failed is no failed message: its row schedules it."""
        failed = [record for record in records if not await self._run_message(record)]
        return {"batchItemFailures": [{"itemIdentifier": r["messageId"]} for r in failed]}

    async def claim(self, job_id: int | None = None) -> Job | None:
        return await store.claim(self._sql, list(self._kinds), LEASE_S, job_id)

    async def run(self, job: Job) -> Outcome:
        self._jobs_begun += 1
        outcome = await self._attempt(self._kinds[job.kind], job)
        fields = {"job_id": job.id, "kind": job.kind, "attempt": job.attempts, "outcome": outcome}
        logger.info("job_ended", extra=fields)
        return outcome

    async def _run_message(self, record: Mapping[str, Any]) -> bool:
        if self.time_left_s <= 0:
            return False
        try:
            job = await self.claim(int(json.loads(record["body"])["job_id"]))
            return job is None or await self.run(job) != "out_of_time"
        except Exception as error:
            log_failure("job_message_failed", error, message_id=record["messageId"])
            return False

    async def _attempt(self, kind: JobKind, job: Job) -> Outcome:
        if job.attempts > kind.max_attempts:
            return await self._give_up(kind, job, CutOff("The work was cut off each time."))
        try:
            outcome = await self._run_under_lease(kind, job)
        except asyncio.CancelledError:
            with suppress(CoachError):
                await store.retry(self._sql, job, "stopped", 0, counted=False)
            raise
        except Exception as error:
            log_failure("job_failed", error, job_id=job.id, kind=job.kind)
            if isinstance(error, Invalid) or job.attempts >= kind.max_attempts:
                return await self._give_up(kind, job, error)
            delay_s = min(FIRST_RETRY_S * 2 ** (job.attempts - 1), LONGEST_RETRY_S)
            await store.retry(self._sql, job, _code(error), delay_s)
            return "retry"
        if outcome == "done":
            await store.finish(self._sql, job)
        elif outcome == "out_of_time":
            # Only a job that had the whole invocation is to blame.
            await store.retry(self._sql, job, outcome, 0, counted=self._jobs_begun == 1)
        return outcome

    async def _run_under_lease(self, kind: JobKind, job: Job) -> Outcome:
        work = asyncio.ensure_future(kind.run(self._runtime, job))
        try:
            while True:
                await asyncio.wait([work], timeout=min(LEASE_S / 4, max(self.time_left_s, 0)))
                # A database that is briefly away has not taken the job from us.
                with suppress(Unavailable):
                    if not (work.done() or await store.renew(self._sql, job, LEASE_S)):
                        return "withdrawn"
                if work.done():
                    work.result()
                    return "done"
                if self.time_left_s <= 0:
                    return "out_of_time"
        finally:
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)

    async def _give_up(self, kind: JobKind, job: Job, error: Exception) -> Outcome:
        if kind.on_dead:
            await kind.on_dead(self._runtime, job, error)
        await store.give_up(self._sql, job, _code(error))
        emit({Metric.DEAD_JOBS: 1})
        return "dead"


async def queue_due(runtime: Runtime, kinds: Sequence[str], sql: Sql | None = None) -> int:
    """Send due jobs to the queue, if there is one. With an athlete's `sql`, only theirs."""
    if runtime.queue is None:
        return 0
    sql = sql or runtime.worker_db.as_service()
    job_ids = await store.mark_queued(sql, kinds, QUEUED_AT_ONCE)
    try:
        await runtime.queue.send(job_ids)
    except CoachError:
        await store.unmark_queued(sql, job_ids)
        raise
    return len(job_ids)


def _code(error: Exception) -> str:
    return error.code if isinstance(error, CoachError) else type(error).__name__
