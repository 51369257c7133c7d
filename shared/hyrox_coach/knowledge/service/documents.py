"""What an athlete or an admin does to documents through the API."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Forbidden, NotFound
from hyrox_coach.knowledge.engine.documents import DocumentStatus, Scope
from hyrox_coach.knowledge.store import chunks as chunk_store
from hyrox_coach.knowledge.store import documents as document_store
from hyrox_coach.knowledge.store import statuses
from hyrox_coach.knowledge.store.chunks import Chunk

_MISSING = "There is no such document. GET /v1/documents lists yours."


@dataclass(frozen=True)
class ChunksAdded:
    chunk_count: int
    embedded: int
    document_ids: list[UUID]


async def get_document(caller: Caller, document_id: UUID) -> DocumentStatus:
    if (found := await statuses.document_status(caller.sql, document_id)) is None:
        raise NotFound(_MISSING)
    return found


async def delete_document(caller: Caller, document_id: UUID) -> None:
    from hyrox_coach.knowledge.service.library import Library

    if (found := await document_store.find_document(caller.sql, document_id)) is None:
        raise NotFound(_MISSING)
    await Library(caller.runtime).delete(found)


async def embed_chunks(
    caller: Caller, chunks: Sequence[Chunk], *, replace: bool
) -> Callable[[], Awaitable[ChunksAdded]]:
    """Returns the step that stores them, in one transaction. Each source is a document."""
    if not await statuses.is_admin(caller.sql):
        raise Forbidden("Only an admin may change the shared knowledge.", code="admin_only")
    from hyrox_coach.knowledge.ingestion.indexer import Fingerprints, Indexer, PendingChunk

    sql, embedder = caller.runtime.worker_db.as_service(), caller.runtime.embedder
    indexer = Indexer(sql, embedder)
    seen: dict[str, Fingerprints] = defaultdict(Fingerprints)
    entries = await asyncio.to_thread(lambda: [seen[c.source_document].entry(c) for c in chunks])
    keys = [(entry.chunk.source_document, entry.fingerprint) for entry in entries]
    stored = await chunk_store.stored_through_api(sql, keys, embedder.name)
    fresh = [entry for entry, key in zip(entries, keys, strict=True) if key not in stored]
    await indexer.embed(fresh)

    by_source: dict[str, list[PendingChunk]] = defaultdict(list)
    for entry in entries:
        by_source[entry.chunk.source_document].append(entry)

    async def store() -> ChunksAdded:
        async with sql.transaction() as transaction:
            # Documents are locked first and in order, so that two requests cannot deadlock.
            begun = [
                await document_store.begin_document(transaction, "api", source, source)
                for source in sorted(by_source)
            ]
            for document in begun:
                await indexer.write(transaction, document, by_source[document.path])
                if replace:
                    await indexer.delete_others(transaction, document, seen[document.path])
                await document_store.complete_document(
                    transaction, document, embedder=embedder.name
                )
        return ChunksAdded(len(entries), len(fresh), [document.id for document in begun])

    return store


async def list_documents(
    caller: Caller, scope: Scope, limit: int, before: tuple[datetime, str] | None
) -> list[DocumentStatus]:
    return await statuses.list_documents(caller.sql, scope, limit, before)
