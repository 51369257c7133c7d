"""Removes what has had its time, and ends what a dead instance left open. Safe to repeat."""

from dataclasses import dataclass
from datetime import timedelta

from hyrox_coach.core.decisions import service
from hyrox_coach.core.metrics import Metric, emit
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.retention import store

# A phone that was offline for a holiday may still retry.
IDEMPOTENCY_KEYS_KEPT = timedelta(days=30)
DEAD_JOBS_KEPT = timedelta(days=30)
# An export's own job removes it within hours. This is for one whose job died or was lost.
ACCOUNT_EXPORTS_KEPT = timedelta(days=1)
KEYS_AT_ONCE = 5000


@dataclass(frozen=True)
class Cleared:
    abandoned_answers: int
    account_exports: int
    """Handed to a job, since only Storage's API can remove a file."""
    dead_jobs: int
    idempotency_keys: int
    coach_logs: int


async def apply_retention(runtime: Runtime) -> Cleared:
    """The long steps come last and commit as they go, so a run that is cut off loses nothing."""
    sql = runtime.worker_db.as_service()
    answers = await store.fail_abandoned_answers(sql)
    wait_s = await store.longest_job_wait_s(sql)
    emit({Metric.ABANDONED_ANSWERS: answers, Metric.JOB_WAIT_S: wait_s})
    exports = await store.request_export_removals(sql, ACCOUNT_EXPORTS_KEPT)
    jobs = await store.delete_dead_jobs(sql, DEAD_JOBS_KEPT)
    keys = 0
    while gone := await store.delete_idempotency_keys(sql, IDEMPOTENCY_KEYS_KEPT, KEYS_AT_ONCE):
        keys += gone
    return Cleared(answers, exports, jobs, keys, await service.purge(runtime))
