"""The job that an upload's trigger writes, and what its owner is told of it."""

from contextlib import suppress

from hyrox_coach.core.errors import CoachError, NotFound
from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.jobs.service import CutOff, JobKind
from hyrox_coach.core.jobs.store import Job
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.service.library import Library
from hyrox_coach.knowledge.store import documents
from hyrox_coach.knowledge.store.documents import Document, sync_missed_uploads

# With the back-off, an outage of about two hours.
MAX_ATTEMPTS = 16
# Storage moves or deletes a file a moment before it says so.
ATTEMPTS_AT_A_MISSING_FILE = 3


async def _ingest(runtime: Runtime, job: Job) -> None:
    library = Library(runtime)
    if (document := await _begin(library, job)) is None:
        return None
    try:
        await _check_quota(library, document, runtime.settings.max_documents)
        await library.index_upload(document)
    except Unreadable as error:
        await library.refuse(document, error)
    except Exception as error:
        if isinstance(error, NotFound) and job.attempts >= ATTEMPTS_AT_A_MISSING_FILE:
            advice = "Storage cannot find the file. Upload it again, under a plainer name."
            return await library.fail(document, advice)
        with suppress(CoachError):
            delayed = f"{_cause(error)} The file is safe, and will be tried again."
            await documents.set_status(library.sql, document, "pending", delayed)
        raise


async def _give_up(runtime: Runtime, job: Job, error: Exception) -> None:
    library = Library(runtime)
    if document := await _begin(library, job):
        advice = "Split it into smaller files." if isinstance(error, CutOff) else "Upload it again."
        await library.fail(document, f"{_cause(error)} {advice}")


async def _begin(library: Library, job: Job) -> Document | None:
    return await documents.begin_upload(
        library.sql, job.payload["object_id"], job.payload["version"]
    )


async def _check_quota(library: Library, document: Document, limit: int) -> None:
    is_new = document.user_id and not document.chunk_count
    if is_new and await documents.uploads_ahead_of(library.sql, document) >= limit:
        raise Unreadable(
            f"You have reached the limit of {limit:,} documents (HYROX_MAX_DOCUMENTS). "
            "Delete one, and upload this file again."
        )


def _cause(error: Exception) -> str:
    """A setting that is wrong is for the operator, who finds it in the log."""
    if isinstance(error, CutOff):
        return "The file takes too long to index."
    if getattr(error, "code", None) == "embedder_unavailable":
        return "The embedding service is unavailable."
    return "Indexing was interrupted by a fault on our side."


INGEST = JobKind("ingest", _ingest, MAX_ATTEMPTS, _give_up)


async def sweep(runtime: Runtime) -> int:
    """Returns how many uploads had no job."""
    sql = runtime.worker_db.as_service()
    return await sync_missed_uploads(sql, runtime.settings.max_documents)
