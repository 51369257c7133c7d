"""Documents as their owner sees them. Row security also shows an admin the shared ones."""

from datetime import datetime
from uuid import UUID

from hyrox_coach.core.database import Sql
from hyrox_coach.knowledge.engine.documents import DocumentStatus, Scope

_SELECT = """
    select id, name, status, chunk_count, error, notice,
        case when user_id is null then 'shared' else 'mine' end as scope,
        case when origin = 'upload' then path end as path, created_at, updated_at
    from public.document_uploads where origin <> 'note' and removed_at is null
"""
_SCOPES: dict[Scope, str] = {
    "all": "origin <> 'starter'",
    "mine": "user_id is not null",
    "shared": "user_id is null",
}


async def list_documents(
    sql: Sql, scope: Scope, limit: int, before: tuple[datetime, str] | None
) -> list[DocumentStatus]:
    query = f"""
        {_SELECT} and {_SCOPES[scope]} and (created_at, id::text) < (%s::timestamptz, %s)
        order by created_at desc, id::text desc limit %s
    """
    rows = await sql.all(query, (*(before or ("infinity", "")), limit))
    return [DocumentStatus(**row) for row in rows]


async def document_status(sql: Sql, document_id: UUID) -> DocumentStatus | None:
    row = await sql.first(f"{_SELECT} and id = %s", (document_id,))
    return DocumentStatus(**row) if row else None


async def is_admin(sql: Sql) -> bool:
    return bool((await sql.one("select private.is_admin() as is_admin"))["is_admin"])
