"""Tells the athlete's uploaded files from the notes that the server writes for them."""

from collections.abc import Collection

from hyrox_coach.core.database import Sql


async def any_uploaded(sql: Sql, names: Collection[str]) -> bool:
    """A private source counts as uploaded unless it is known to be a note."""
    query = """
        select 1 from unnest(%s::text[]) source where (
          select bool_and(origin = 'note') from public.document_uploads
          where user_id is not null and name = source
        ) is not true
    """
    return bool(names) and bool(await sql.all(query, (list(names),)))
