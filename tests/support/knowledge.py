"""Arranging knowledge for a test, through the product's own indexer."""

import json

from hyrox_coach.knowledge.ingestion.indexer import Indexer, Version
from hyrox_coach.knowledge.store.chunks import Chunk
from hyrox_coach.knowledge.store.documents import begin_document


async def add_private(runtime, user_id, name, *texts, **fields):
    sql = runtime.worker_db.as_service()
    document = await begin_document(sql, "upload", name, name, user_id)
    chunks = [Chunk(name, name, None, text, **fields) for text in texts]
    await Indexer(sql, runtime.embedder).index(document, Version(chunks))
    return document


def jsonl(*rows):
    return "\n".join(json.dumps(row) for row in rows)
