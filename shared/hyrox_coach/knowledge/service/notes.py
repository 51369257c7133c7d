"""Notes: what the server itself writes into an athlete's private knowledge."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.providers.embedder import Embedder
from hyrox_coach.core.text import storable
from hyrox_coach.knowledge.store.chunks import Chunk
from hyrox_coach.knowledge.store.notes import NO_EMBEDDER, IndexedNote, delete_note, save_note


async def put_note(
    caller: Caller, key: str, title: str, markdown: str, metadata: Mapping[str, Any] | None = None
) -> None:
    """Replace the note of this key. It embeds first, so is best called outside a transaction."""
    title, markdown = storable(title), storable(markdown)
    chunks = await asyncio.to_thread(_split, title, markdown, caller.runtime.embedder)
    chunks = [replace(chunk, metadata={**chunk.metadata, **(metadata or {})}) for chunk in chunks]
    await save_note(caller.sql, await index_note(caller, key, title, chunks))


async def remove_note(caller: Caller, key: str) -> None:
    await delete_note(caller.sql, key)


async def index_note(caller: Caller, key: str, title: str, chunks: Sequence[Chunk]) -> IndexedNote:
    """Ready to be saved, with no vectors if the embedder is down."""
    from hyrox_coach.knowledge.ingestion.chunker import indexed_text
    from hyrox_coach.knowledge.retrieval.search import searcher_of

    texts = [indexed_text(chunk) for chunk in chunks]
    if vectors := await searcher_of(caller.runtime).embed(texts):
        return IndexedNote(key, title, chunks, texts, vectors, caller.runtime.embedder.name)
    return IndexedNote(key, title, chunks, texts, [None] * len(texts), NO_EMBEDDER)


def _split(title: str, markdown: str, embedder: Embedder) -> list[Chunk]:
    from hyrox_coach.knowledge.ingestion.chunker import split
    from hyrox_coach.knowledge.ingestion.markdown import read_markdown

    try:
        return split(read_markdown(markdown.encode()), source=title, title=title, embedder=embedder)
    except CoachError as error:
        # Counting tokens takes the embedder's vocabulary, which may be out of reach too.
        log_failure("note_not_split", error)
        return [Chunk(title, title, None, markdown)]
