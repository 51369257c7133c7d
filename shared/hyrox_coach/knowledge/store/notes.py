"""Private documents that the server writes during a request."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from hyrox_coach.core.database import Sql, jsonb
from hyrox_coach.knowledge.store.chunks import Chunk

NO_EMBEDDER = "none"

_THE_NOTE = "public.document_uploads where origin = 'note' and path = %(key)s"
# First, because its row lock makes two writers of one note take turns.
_SAVE_DOCUMENT = """
    insert into public.document_uploads (user_id, origin, path, name, status, chunk_count, embedder)
    values (private.athlete_id(), 'note', %(key)s, %(title)s, 'completed', %(count)s, %(embedder)s)
    on conflict (user_id, origin, path) do update set
        name = excluded.name, status = excluded.status, chunk_count = excluded.chunk_count,
        embedder = excluded.embedder
"""
_CLEAR_CHUNKS = f"""
    delete from public.user_knowledge_chunks where document_id = (select id from {_THE_NOTE})
"""
_ADD_CHUNKS = f"""
    insert into public.user_knowledge_chunks (
        user_id, document_id, fingerprint, ordinal, source_document, title, section_title, content,
        content_type, metadata, terms, embedder, embedding
    )
    select private.athlete_id(), (select id from {_THE_NOTE}), ordinal::text, ordinal,
        source_document, title, section_title, content, content_type, metadata,
        private.terms_of(indexed_text), %(embedder)s, embedding::extensions.halfvec
    from jsonb_to_recordset(%(chunks)s) given (
        ordinal integer, source_document text, title text, section_title text, content text,
        content_type text, metadata jsonb, indexed_text text, embedding text
    )
"""


@dataclass(frozen=True)
class IndexedNote:
    key: str
    title: str
    chunks: Sequence[Chunk]
    # One of each for every chunk.
    indexed_texts: Sequence[str]
    vectors: Sequence[list[float] | None]
    embedder: str


async def save_note(sql: Sql, note: IndexedNote) -> None:
    from pgvector import HalfVector

    chunks = [
        asdict(chunk)
        | {"ordinal": ordinal, "indexed_text": text}
        | {"embedding": vector and HalfVector(vector).to_text()}
        for ordinal, (chunk, text, vector) in enumerate(
            zip(note.chunks, note.indexed_texts, note.vectors, strict=True)
        )
    ]
    params = vars(note) | {"count": len(chunks), "chunks": jsonb(chunks)}
    await sql.batch(*((query, params) for query in (_SAVE_DOCUMENT, _CLEAR_CHUNKS, _ADD_CHUNKS)))


async def delete_note(sql: Sql, key: str) -> None:
    await sql.run(f"delete from {_THE_NOTE}", {"key": key})
