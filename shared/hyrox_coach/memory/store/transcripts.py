"""Saved messages, as memory reads them."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hyrox_coach.core.database import Sql, Statement

# Longer than any pause between heartbeats, including a wait for a connection.
ABANDONED_AFTER_S = 45


def fail_abandoned(chat_id: str) -> Statement:
    """Runs before a chat is read, so that an answer whose instance died is never `running`."""
    return (
        """
        update public.conversation_messages set status = 'failed'
        where session_id = %s and status = 'running'
          and heartbeat_at < now() - make_interval(secs => %s)
        """,
        (chat_id, ABANDONED_AFTER_S),
    )


_PAGE = 500


@dataclass(frozen=True)
class Transcribed:
    chat_id: str
    id: str
    role: str
    text: str
    created_at: datetime
    recalled_chats: list[str]
    own_sources: list[dict[str, Any]]
    """Its source parts from the athlete's documents, when one chat is read."""


async def transcript(sql: Sql, chat_id: str | None = None) -> AsyncIterator[list[Transcribed]]:
    """Every message that is not yet forgotten, a page at a time."""
    query = f"""
        select session_id as chat_id, id, role, content as text, created_at, recalled_chats,
          jsonb_path_query_array(
            case when session_id = %(only)s then parts else '[]' end,
            '$[*] ? (@.providerMetadata.hyrox.scope == "mine")') as own_sources
        from public.conversation_messages
        where not withheld and (session_id, id) > (%(chat)s, %(id)s)
          and (%(only)s::text is null or session_id = %(only)s)
        order by session_id, id limit {_PAGE}
    """
    after = {"chat": "", "id": "", "only": chat_id}
    while rows := await sql.all(query, after):
        yield [Transcribed(**row) for row in rows]
        after |= {"chat": rows[-1]["chat_id"], "id": rows[-1]["id"]}
