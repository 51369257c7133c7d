"""Documents, ready-made chunks, and the trigger's nudge. Files themselves go to Storage."""

import hmac
from dataclasses import dataclass
from typing import Annotated, Any
from uuid import UUID

from fastapi import APIRouter, Header, Query
from pydantic import ConfigDict, Field, model_validator

from hyrox_coach.core.errors import Unauthorized
from hyrox_coach.core.inputs import Input
from hyrox_coach.core.jobs.service import queue_due
from hyrox_coach.core.web.dependencies import CurrentRuntime, SignedIn
from hyrox_coach.core.web.idempotency import Once
from hyrox_coach.core.web.paging import Page, Paging
from hyrox_coach.knowledge.engine.documents import DocumentStatus, Scope
from hyrox_coach.knowledge.ingestion.ready_made import ReadyMadeChunk
from hyrox_coach.knowledge.service import documents
from hyrox_coach.knowledge.service.documents import ChunksAdded

router = APIRouter(prefix="/v1", tags=["documents"])

_EXAMPLE: dict[str, Any] = {
    "content": "Chalk is allowed at the rig, and nowhere else.",
    "source_document": "House rules",
    "section_title": "Grip",
    "content_type": "faq",
    "metadata": {"season": "26/27"},
}


class ReadyMadeChunks(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"chunks": [_EXAMPLE]}]})

    chunks: list[ReadyMadeChunk] = Field(min_length=1, max_length=1000)
    replace: bool = False
    """Also delete these sources' other chunks from earlier requests."""

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, body: Any) -> Any:
        return {"chunks": body} if isinstance(body, list) else body


@dataclass(frozen=True)
class Nudged:
    queued: int


@router.get("/documents")
async def list_documents(
    caller: SignedIn,
    paging: Paging,
    scope: Annotated[Scope, Query(description="Only `shared` lists the starter documents")] = "all",
) -> Page[DocumentStatus]:
    """The athlete's uploads, newest first. An admin also sees the shared documents."""
    found = await documents.list_documents(caller, scope, paging.fetch, paging.before)
    return paging.page(found, lambda document: (document.created_at, str(document.id)))


@router.get("/documents/{document_id}")
async def get_document(caller: SignedIn, document_id: UUID) -> DocumentStatus:
    """`error` says why it failed or is delayed, and `notice` what part of it was not read."""
    return await documents.get_document(caller, document_id)


@router.delete("/documents/{document_id}", status_code=204)
async def delete_document(caller: SignedIn, document_id: UUID) -> None:
    """Delete the document, its chunks and its file."""
    await documents.delete_document(caller, document_id)


@router.post("/knowledge/chunks")
async def add_knowledge_chunks(once: Once, body: ReadyMadeChunks) -> ChunksAdded:
    """Admins: store each chunk whole in the shared knowledge. Sending one again adds nothing."""
    chunks = [row.as_chunk() for row in body.chunks]
    # Embedding can take longer than a transaction may wait.
    store = await documents.embed_chunks(once.caller, chunks, replace=body.replace)
    return await (once.run(ChunksAdded, lambda _: store()) if once.key else store())


@router.post("/ingest/nudge", status_code=202)
async def nudge_ingest(
    runtime: CurrentRuntime, x_nudge_secret: Annotated[str, Header()] = ""
) -> Nudged:
    """For the upload trigger: hand the due jobs to the worker."""
    secret = runtime.settings.nudge_secret
    if not (
        secret and hmac.compare_digest(x_nudge_secret.encode(), secret.get_secret_value().encode())
    ):
        raise Unauthorized("Send HYROX_NUDGE_SECRET as X-Nudge-Secret.", code="invalid_secret")
    return Nudged(await queue_due(runtime, ["ingest"]))
