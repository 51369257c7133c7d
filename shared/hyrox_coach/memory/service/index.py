"""Makes texts ready for the memory index."""

from collections.abc import Sequence

from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.retrieval.query import searchable
from hyrox_coach.memory.store.memories import Indexed


def with_vector(runtime: Runtime, text: str, vector: Vector | None) -> Indexed:
    return Indexed(searchable(text), runtime.embedder.name, vector)


async def index_now(runtime: Runtime, texts: Sequence[str]) -> list[Indexed]:
    """For a request, which does not wait long. The summarize function adds missing vectors."""
    # Search is loaded by the request that needs it, not by every cold start.
    from hyrox_coach.knowledge.retrieval.search import searcher_of

    words = [searchable(text) for text in texts]
    vectors = await searcher_of(runtime).embed(words) if words else None
    return [
        with_vector(runtime, text, vectors[n] if vectors else None) for n, text in enumerate(texts)
    ]


async def index_or_fail(runtime: Runtime, texts: Sequence[str]) -> list[Indexed]:
    vectors = await runtime.embedder.embed([searchable(text) or "." for text in texts])
    return [with_vector(runtime, *each) for each in zip(texts, vectors, strict=True)]
