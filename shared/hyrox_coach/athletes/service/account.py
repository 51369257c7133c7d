"""Deleting an account: every row at once, and then its files."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from hyrox_coach.athletes.store import account
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.jobs.service import JobKind
from hyrox_coach.core.jobs.store import Job
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.providers.storage import ATHLETE_BUCKETS
from hyrox_coach.core.runtime import Runtime

# At the longest pause between attempts, about a month.
_ATTEMPTS = 3000
_NOTICE = (
    "Nothing of yours will be in any later training export. If you consented to training, redacted "
    "chats that were already exported stay in those files, and in any model trained on them, until "
    "the operator of this service deletes them. To ask for that, keep the ids listed here: "
    "they are given only once."
)


@dataclass(frozen=True)
class TrainingExports:
    ids: list[str]
    """Earlier exports that hold this athlete's chats"""
    notice: str = _NOTICE


@dataclass(frozen=True)
class Deletion:
    deleted: bool
    files: Literal["removed", "pending"]
    """`pending` if Storage was down. A job removes them as soon as it is back"""
    training_exports: TrainingExports


async def delete_account(caller: Caller) -> Deletion:
    """Rows go first: from then on the athlete's token can upload nothing. Safe to repeat."""
    exports = TrainingExports(await account.delete_account(caller.sql))
    try:
        await _remove_remains(caller)
        await account.note_files_removed(caller.sql)
    except CoachError as error:
        log_failure("account_files_left", error)
        return Deletion(True, "pending", exports)
    return Deletion(True, "removed", exports)


async def _remove_remains(caller: Caller) -> None:
    """What no cascade reaches."""
    await account.clear_sign_in_log(caller.sql)
    storage = caller.runtime.storage
    for bucket in ATHLETE_BUCKETS:
        await storage.remove(bucket, await storage.paths_under(bucket, str(caller.id)))


async def _finish_deletion(runtime: Runtime, job: Job) -> None:
    user_id = UUID(job.key)
    await _remove_remains(Caller(user_id, runtime.worker_db.as_athlete(user_id), runtime))


REMOVE_ACCOUNT_FILES = JobKind("remove_account_files", _finish_deletion, max_attempts=_ATTEMPTS)
