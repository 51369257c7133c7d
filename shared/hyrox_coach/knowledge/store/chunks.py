"""Writing a document's chunks, shared or private. Runs as the worker."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from psycopg.sql import SQL, Composed

from hyrox_coach.core.database import Sql, Statement, jsonb
from hyrox_coach.knowledge.store.documents import Document


@dataclass(frozen=True, slots=True)
class Chunk:
    source_document: str
    title: str
    section_title: str | None
    content: str
    content_type: str = "general"
    page: int | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ChunkRow:
    chunk: Chunk
    ordinal: int
    fingerprint: str
    indexed_text: str
    # None keeps the vector that is stored.
    embedding: str | None


_PAGE = 1000
_DETAILS = "ordinal, source_document, title, section_title, content, content_type, page, metadata"
_GIVEN = """
    jsonb_to_recordset(%(rows)s) given (
        fingerprint text, ordinal integer, source_document text, title text, section_title text,
        content text, content_type text, page integer, metadata jsonb, indexed_text text,
        embedding text
    )
"""


def _of(alias: str, columns: str) -> str:
    return ", ".join(f"{alias}.{column}" for column in columns.split(", "))


_INSERT = f"""
    insert into {{table}}
        ({{owner_column}} document_id, fingerprint, {_DETAILS}, terms, embedder, embedding)
    select {{owner}} %(id)s, fingerprint, {_DETAILS},
        private.terms_of(indexed_text), %(embedder)s, embedding::extensions.halfvec
    from {_GIVEN}
    on conflict (document_id, fingerprint) do update
    set ({_DETAILS}, embedder, embedding) = ({_of("excluded", f"{_DETAILS}, embedder, embedding")})
"""
_UPDATE = f"""
    update {{table}} chunk set ({_DETAILS}) = ({_of("given", _DETAILS)})
    from {_GIVEN}
    where chunk.document_id = %(id)s and chunk.fingerprint = given.fingerprint
        and ({_of("chunk", _DETAILS)}) is distinct from ({_of("given", _DETAILS)})
"""


def _statement(document: Document, query: str, **params: Any) -> Statement:
    private = document.user_id is not None
    composed: Composed = SQL(query).format(
        table=SQL("public.user_knowledge_chunks" if private else "public.knowledge_chunks"),
        owner_column=SQL("user_id," if private else ""),
        owner=SQL("%(user_id)s," if private else ""),
    )
    return composed, {"id": document.id, "user_id": document.user_id, **params}


async def stored_embedders(
    sql: Sql, document: Document, fingerprints: Sequence[str]
) -> dict[str, str]:
    """The embedder of each of these chunks that is stored."""
    # A lateral lookup, since the statistics know nothing of a document that is being written.
    query = """
        select chunk.* from unnest(%(wanted)s::text[]) wanted, lateral (
            select fingerprint, embedder from {table}
            where document_id = %(id)s and fingerprint = wanted limit 1
        ) chunk
    """
    rows = await sql.all(*_statement(document, query, wanted=list(fingerprints)))
    return {row["fingerprint"]: row["embedder"] for row in rows}


async def embedders_by_page(sql: Sql, document: Document) -> AsyncIterator[dict[str, str]]:
    """Every chunk's embedder, by fingerprint. Needs a transaction, for its cursor."""
    query = """
        declare stored_chunks no scroll cursor for
        select fingerprint, embedder from {table} where document_id = %(id)s
    """
    fetch = (f"fetch {_PAGE} from stored_chunks", None)
    _, rows = await sql.batch(_statement(document, query), fetch)
    while rows:
        yield {row["fingerprint"]: row["embedder"] for row in rows}
        rows = await sql.all(*fetch) if len(rows) == _PAGE else []
    await sql.run("close stored_chunks")


async def embedded_otherwise(
    sql: Sql, document: Document, embedder: str, limit: int
) -> dict[int, Chunk]:
    query = """
        select id, source_document, title, section_title, content from {table}
        where document_id = %(id)s and embedder <> %(embedder)s limit %(limit)s
    """
    rows = await sql.all(*_statement(document, query, embedder=embedder, limit=limit))
    return {row.pop("id"): Chunk(**row) for row in rows}


async def set_vectors(
    sql: Sql, document: Document, embedder: str, vectors: Mapping[int, str]
) -> None:
    query = """
        update {table} chunk set embedder = %(embedder)s, embedding = vector::extensions.halfvec
        from unnest(%(ids)s::bigint[], %(vectors)s::text[]) given (id, vector)
        where chunk.id = given.id
    """
    ids, literals = list(vectors), list(vectors.values())
    await sql.run(*_statement(document, query, embedder=embedder, ids=ids, vectors=literals))


async def stored_through_api(
    sql: Sql, keys: Sequence[tuple[str, str]], embedder: str
) -> set[tuple[str, str]]:
    """Those pairs of source and fingerprint that already have this embedder's vector."""
    query = """
        select path, fingerprint from unnest(%s::text[], %s::text[]) wanted (path, fingerprint)
        where exists (
            select from public.document_uploads document
                join public.knowledge_chunks chunk on chunk.document_id = document.id
            where document.user_id is null and origin = 'api' and document.path = wanted.path
                and chunk.fingerprint = wanted.fingerprint and chunk.embedder = %s
        )
    """
    rows = await sql.all(query, ([key[0] for key in keys], [key[1] for key in keys], embedder))
    return {(row["path"], row["fingerprint"]) for row in rows}


async def write_chunks(
    sql: Sql, document: Document, embedder: str, rows: Sequence[ChunkRow]
) -> None:
    fresh = [_record(row) for row in rows if row.embedding]
    kept = [_record(row) for row in rows if not row.embedding]
    await sql.batch(
        *(
            _statement(document, query, rows=jsonb(records), embedder=embedder)
            for query, records in ((_INSERT, fresh), (_UPDATE, kept))
            if records
        )
    )


def _record(row: ChunkRow) -> dict[str, Any]:
    return {name: getattr(row.chunk, name) for name in Chunk.__slots__} | {
        "ordinal": row.ordinal,
        "fingerprint": row.fingerprint,
        "indexed_text": row.indexed_text,
        "embedding": row.embedding,
    }


async def delete_chunks(sql: Sql, document: Document, fingerprints: Sequence[str]) -> None:
    query = "delete from {table} where document_id = %(id)s and fingerprint = any (%(stale)s)"
    await sql.run(*_statement(document, query, stale=list(fingerprints)))


async def delete_source(sql: Sql, source_document: str) -> int:
    """Delete the shared chunks of one source within files of ready-made chunks."""
    query = """
        with deleted as (
            delete from public.knowledge_chunks where source_document = %s returning document_id
        ), counted as (
            select document_id, count(*) as lost from deleted group by document_id
        )
        update public.document_uploads set chunk_count = chunk_count - lost, digest = null
        from counted where id = document_id returning lost
    """
    return sum(row["lost"] for row in await sql.all(query, (source_document,)))
