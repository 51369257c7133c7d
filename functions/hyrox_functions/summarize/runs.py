"""The summarize function's runs: on a schedule, from its queue, and by hand."""

import asyncio
import math
from collections import Counter
from typing import Any

from hyrox_coach.athletes.service.account import REMOVE_ACCOUNT_FILES
from hyrox_coach.athletes.service.account_export import REMOVE_EXPORT
from hyrox_coach.core.jobs.service import QUEUED_AT_ONCE, Worker, queue_due
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.memory.service.reviews import REVIEW_WEEK
from hyrox_coach.memory.service.summarizing import SUMMARIZE_CHAT, jobs_in_hand, request_due_work

KINDS = (SUMMARIZE_CHAT, REVIEW_WEEK, REMOVE_ACCOUNT_FILES, REMOVE_EXPORT)
_NAMES = [kind.name for kind in KINDS]
_RESULT = {SUMMARIZE_CHAT.name: "chats", REVIEW_WEEK.name: "reviews"}
_WAIT_S = 0.2


async def run_queued(runtime: Runtime, time_limit_s: float = math.inf) -> Counter[str]:
    """The jobs that are due. One that fails is tried again later, and the rest go on."""
    worker, counts = Worker(runtime, KINDS, time_limit_s), Counter[str]()
    while worker.time_left_s > 0 and (job := await worker.claim()):
        outcome = await worker.run(job)
        if outcome == "done":
            counts[_RESULT.get(job.kind, "cleanups")] += 1
        elif outcome in ("retry", "dead"):
            counts["failed"] += 1
    return counts


async def run_scheduled(
    runtime: Runtime, time_limit_s: float = math.inf, *, everything: bool = False
) -> dict[str, Any]:
    """With `everything` no chat has to be quiet, and jobs that another run has are waited for."""
    await request_due_work(runtime, everything=everything)
    counts = await run_queued(runtime, time_limit_s)
    while (left := await jobs_in_hand(runtime, _NAMES)) and everything:
        await asyncio.sleep(_WAIT_S)
        counts += await run_queued(runtime, time_limit_s)
    done = {name: counts[name] for name in ("chats", "reviews", "cleanups", "failed")}
    return done | {"left": left}


async def hand_to_queue(runtime: Runtime) -> dict[str, Any]:
    """The scheduled run where there is a queue, so that many instances share the work."""
    await request_due_work(runtime)
    total = 0
    while (sent := await queue_due(runtime, _NAMES)) == QUEUED_AT_ONCE:
        total += sent
    return {"queued": total + sent}


async def run_everything(runtime: Runtime) -> dict[str, Any]:
    return await run_scheduled(runtime, everything=True)
