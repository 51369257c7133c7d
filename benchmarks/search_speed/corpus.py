"""A large knowledge base, grown from real documents and their real vectors.

Every real document is a chunk. Each further chunk joins the first half of one to the second half
of one of its 50 nearest neighbours. Its vector is a random blend of theirs, plus noise.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector

from hyrox_cli.migrate import Connection
from hyrox_coach.core.providers.embedder import DIMENSIONS, Embedder
from hyrox_coach.knowledge.ingestion.chunker import indexed_text

from benchmarks.retrieval import baseline
from benchmarks.retrieval.beir import LabelledSet

_NEIGHBOURS = 50
_NOISE = 0.25
_TOPICS = 8
_BATCH = 10_000

_STAGE = """
    create temp table halves (
        id integer primary key, collection text, topic integer, head text, tail text,
        head_terms tsvector generated always as (private.terms_of(head)) stored,
        tail_terms tsvector generated always as (private.terms_of(tail)) stored,
        head_fts tsvector generated always as (to_tsvector('english', head)) stored,
        tail_fts tsvector generated always as (to_tsvector('english', tail)) stored
    ) with (toast_tuple_target = 8160);
    create temp table pairs (n integer, first integer, second integer, embedding extensions.halfvec)
        with (toast_tuple_target = 8160);
    insert into public.document_uploads (path, name) values ('grown', 'grown');
"""
_PAIRS = "pairs join halves a on a.id = first join halves b on b.id = second"
_ADD = f"""
    insert into public.knowledge_chunks (document_id, fingerprint, source_document, title, content,
        content_type, metadata, terms, embedder, embedding)
    select (select id from public.document_uploads where path = 'grown'), n, n, n, a.head || b.tail,
        case when n %% 10 < 3 then 'faq' else 'general' end,
        jsonb_build_object('collection', a.collection, 'topic', a.topic,
            'of_10', n %% 10, 'of_33', n %% 33, 'of_100', n %% 100, 'of_3000', n %% 3000),
        a.head_terms || b.tail_terms, %s, embedding
    from {_PAIRS}
"""
_ADD_TO_BASELINE = f"""
    insert into baseline.chunks
    select n, n, a.head || b.tail, a.head_fts || b.tail_fts, embedding
    from {_PAIRS}
"""
_HNSW = "public.knowledge_chunks_embedding_idx"


async def grow(
    owner: Connection, sets: Sequence[LabelledSet], embedder: Embedder, size: int
) -> None:
    names = [each.name for each in sets for _ in each.chunks][:size]
    texts = [indexed_text(chunk.as_chunk()) for each in sets for chunk in each.chunks][:size]
    real = np.array(await embedder.embed(texts), dtype=np.float32)
    real = real[:, : np.flatnonzero(real.any(axis=0))[-1] + 1]
    random = np.random.default_rng(1)
    topics = (real @ real[random.choice(len(real), _TOPICS)].T).argmax(axis=1).tolist()

    owner.execute(_STAGE + baseline.TABLE)
    with owner.cursor().copy("copy halves (id, collection, topic, head, tail) from stdin") as copy:
        for index, text in enumerate(texts):
            middle = text.rfind(" ", 0, len(text) // 2) + 1
            copy.write_row((index, names[index], topics[index], text[:middle], text[middle:]))

    # Building the graph once is quicker than growing it.
    ((create_index,),) = owner.execute(f"select pg_get_indexdef('{_HNSW}'::regclass)")
    owner.execute(f"drop index {_HNSW}; set maintenance_work_mem = '1GB'; set work_mem = '256MB'")
    for batch in _pairs(real, size, random):
        owner.execute("truncate pairs")
        with owner.cursor().copy("copy pairs from stdin (format binary)") as copy:
            copy.set_types(["int4", "int4", "int4", "bytea"])
            for row in batch:
                copy.write_row(row)
        owner.execute(_ADD, (embedder.name,))
        owner.execute(_ADD_TO_BASELINE)
        print(f"Loaded {batch[-1][0] + 1:,} chunks", flush=True)
    for statement in (str(create_index), baseline.INDEXES, "vacuum analyze"):
        owner.execute(statement)


def _pairs(
    real: NDArray[np.float32], size: int, random: np.random.Generator
) -> Iterator[list[tuple[Any, ...]]]:
    neighbours = np.concatenate(
        [
            np.argpartition(-block @ real.T, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
            for block in np.array_split(real, 20)
        ]
    )
    for start in range(0, size, _BATCH):
        numbers = np.arange(start, min(start + _BATCH, size))
        first, grown = numbers % len(real), numbers >= len(real)
        partners = neighbours[first, random.integers(_NEIGHBOURS, size=len(first))]
        second = np.where(grown, partners, first)
        blend = random.uniform(0.35, 0.65, (len(first), 1))
        noise = random.normal(0, _NOISE / real.shape[1] ** 0.5, (len(first), real.shape[1]))
        vectors = blend * real[first] + (1 - blend) * real[second] + noise * grown[:, None]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        padded = np.pad(vectors, ((0, 0), (0, DIMENSIONS - real.shape[1])))
        halfvecs = [HalfVector(row).to_binary() for row in padded]
        yield list(zip(numbers.tolist(), first.tolist(), second.tolist(), halfvecs, strict=True))
