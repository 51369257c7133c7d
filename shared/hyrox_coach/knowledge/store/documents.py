"""The documents that chunks belong to, and their status. Runs as the worker."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from hyrox_coach.core.database import Sql, Statement
from hyrox_coach.knowledge.engine.documents import Status

Origin = Literal["starter", "command", "api", "upload", "note"]


@dataclass(frozen=True)
class Document:
    id: UUID
    user_id: UUID | None
    origin: Origin
    path: str
    name: str
    status: Status
    error: str | None
    chunk_count: int
    digest: str | None
    embedder: str | None
    removed_at: datetime | None
    # Of the file in Storage, for an upload.
    object_id: UUID | None
    version: str | None
    upload_metadata: dict[str, Any]


_COLUMNS = ", ".join(field.name for field in fields(Document))
# Every write names the version that it is about, and so leaves a newer one alone.
_THIS_VERSION = "id = %(id)s and version is not distinct from %(version)s"


async def shared_documents(sql: Sql) -> list[Document]:
    """Removed starter documents included."""
    query = f"""
        select {_COLUMNS} from public.document_uploads where user_id is null order by origin, path
    """
    return [Document(**row) for row in await sql.all(query)]


async def private_documents(sql: Sql) -> list[Document]:
    query = f"select {_COLUMNS} from public.document_uploads where user_id is not null"
    return [Document(**row) for row in await sql.all(query)]


async def begin_document(
    sql: Sql, origin: Origin, path: str, name: str, user_id: UUID | None = None
) -> Document:
    query = f"""
        insert into public.document_uploads (user_id, origin, path, name, status)
        values (%s, %s, %s, %s, 'processing')
        on conflict (user_id, origin, path) do update
        set name = excluded.name, status = 'processing', error = null, removed_at = null
        returning {_COLUMNS}
    """
    return Document(**await sql.one(query, (user_id, origin, path, name)))


async def begin_upload(sql: Sql, object_id: str, version: str) -> Document | None:
    """None if that version has been replaced, removed or indexed."""
    query = f"""
        update public.document_uploads set status = 'processing'
        where object_id = %s and version = %s and status <> 'completed' returning {_COLUMNS}
    """
    row = await sql.first(query, (object_id, version))
    return Document(**row) if row else None


async def uploads_ahead_of(sql: Sql, document: Document) -> int:
    """The owner's other documents that are searchable, or that came earlier and may become so."""
    query = """
        select count(*) from public.document_uploads other, public.document_uploads this
        where this.id = %(id)s and other.user_id = this.user_id and other.id <> this.id
            and other.origin = 'upload' and (other.chunk_count > 0 or (
                other.status <> 'failed'
                and (other.created_at, other.id) < (this.created_at, this.id)
            ))
    """
    return int((await sql.one(query, vars(document)))["count"])


async def sync_missed_uploads(sql: Sql, max_documents: int) -> int:
    """Makes the jobs that the trigger could not, and tells Storage's policy the limit."""
    limit = "update private.upload_limits set max_documents = %(n)s where max_documents <> %(n)s"
    sync = "select private.sync_missed_uploads() as made"
    _, rows = await sql.batch((limit, {"n": max_documents}), (sync, None))
    return int(rows[0]["made"])


async def lock_document(sql: Sql, document: Document) -> Document | None:
    """As it is now, or None if it has been replaced or removed."""
    query = f"""
        select {_COLUMNS} from public.document_uploads
        where {_THIS_VERSION} and removed_at is null for update
    """
    row = await sql.first(query, vars(document))
    return Document(**row) if row else None


async def complete_document(
    sql: Sql,
    document: Document,
    *,
    embedder: str,
    digest: str | None = None,
    notice: str | None = None,
    file: bytes | None = None,
) -> None:
    chunks = "user_knowledge_chunks" if document.user_id else "knowledge_chunks"
    complete = f"""
        update public.document_uploads
        set status = 'completed', error = null, digest = %s, embedder = %s, notice = %s,
            chunk_count = (select count(*) from public.{chunks} where document_id = %s)
        where id = %s
    """
    keep_file = """
        insert into private.document_files values (%s, %s)
        on conflict (document_id) do update set content = excluded.content
    """
    statements: list[Statement] = [(complete, (digest, embedder, notice, document.id, document.id))]
    if file is not None:
        statements.append((keep_file, (document.id, file)))
    await sql.batch(*statements)


async def set_status(sql: Sql, document: Document, status: Status, error: str | None) -> None:
    query = f"""
        update public.document_uploads set status = %(status)s, error = %(error)s
        where {_THIS_VERSION}
    """
    await sql.run(query, vars(document) | {"status": status, "error": error})


async def set_embedder(sql: Sql, document: Document, embedder: str) -> None:
    query = f"""
        update public.document_uploads set embedder = %(embedder)s
        where {_THIS_VERSION} and embedder <> %(embedder)s
    """
    await sql.run(query, vars(document) | {"embedder": embedder})


async def find_document(sql: Sql, document_id: UUID) -> Document | None:
    """As an athlete, row security leaves only their own, and the shared ones for an admin."""
    query = f"""
        select {_COLUMNS} from public.document_uploads
        where id = %s and origin <> 'note' and removed_at is null
    """
    row = await sql.first(query, (document_id,))
    return Document(**row) if row else None


async def kept_file(sql: Sql, document: Document) -> bytes | None:
    query = "select content from private.document_files where document_id = %s"
    row = await sql.first(query, (document.id,))
    return row["content"] if row else None


async def delete_document(sql: Sql, document: Document) -> None:
    await sql.run("delete from public.document_uploads where id = %s", (document.id,))


async def mark_removed(sql: Sql, document: Document) -> None:
    query = """
        update public.document_uploads set removed_at = now(), chunk_count = 0, digest = null
        where id = %s
    """
    await sql.run(query, (document.id,))
