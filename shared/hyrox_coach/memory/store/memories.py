"""Facts remembered across chats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from hyrox_coach.core.database import Sql, Statement, jsonb
from hyrox_coach.memory.engine.facts import Memory

# Every write to an athlete's memory begins with this, so that learning and forgetting take turns.
LOCK_MEMORY: Statement = (
    "select pg_advisory_xact_lock(hashtextextended('memory ' || private.athlete_id(), 0))",
    None,
)
# With its date, so that "what did I say in March?" finds it.
DATED_TERMS = "private.terms_of(to_char({date}, 'FMDD FMMonth YYYY ') || %(words)s)"

_SELECT = """
    select id, session_id as chat_id, message_id, text, topic, origin, thread, superseded,
      profile_copy, said_at, edited_at
    from public.memories
"""


@dataclass(frozen=True)
class Indexed:
    """A text as search sees it. With the embedder down it has no vector."""

    words: str
    embedder: str
    embedding: list[float] | None

    @property
    def parameters(self) -> dict[str, str | None]:
        from pgvector import HalfVector

        vector = HalfVector(self.embedding).to_text() if self.embedding else None
        return {"words": self.words, "embedder": vector and self.embedder, "embedding": vector}


async def list_current(
    sql: Sql, limit: int, before: tuple[datetime, str] | None = None
) -> list[Memory]:
    query = f"""
        {_SELECT} where not superseded and (said_at, id::text) < (%s::timestamptz, %s)
        order by said_at desc, id::text desc limit %s
    """
    return [Memory(**row) for row in await sql.all(query, (*(before or ("infinity", "")), limit))]


async def lock_all(sql: Sql) -> list[Memory]:
    """Replaced ones too, oldest first. Use inside a transaction."""
    _, rows = await sql.batch(LOCK_MEMORY, (f"{_SELECT} order by said_at, id", None))
    return [Memory(**row) for row in rows]


def insert(memory: Memory, indexed: Indexed) -> Statement:
    query = f"""
        insert into public.memories (
          id, session_id, message_id, text, topic, origin, thread, superseded, said_at, terms,
          embedder, embedding
        ) values (
          %(id)s, %(chat_id)s, %(message_id)s, %(text)s, %(topic)s, %(origin)s, %(thread)s,
          %(superseded)s, %(said_at)s, {DATED_TERMS.format(date="%(said_at)s")}, %(embedder)s,
          %(embedding)s::extensions.halfvec
        )
    """
    return query, vars(memory) | indexed.parameters


def supersede(threads: Sequence[UUID], by_thread: UUID) -> Statement:
    query = "update public.memories set superseded = true, thread = %s where thread = any (%s)"
    return query, (by_thread, list(threads))


def reinstate(ids: Sequence[UUID]) -> Statement:
    return "update public.memories set superseded = false where id = any (%s)", (list(ids),)


def delete(ids: Sequence[UUID]) -> Statement:
    return "delete from public.memories where id = any (%s)", (list(ids),)


def rewrite(memory: Memory, indexed: Indexed) -> Statement:
    query = f"""
        update public.memories set text = %(text)s, topic = %(topic)s, origin = %(origin)s,
          profile_copy = %(profile_copy)s, edited_at = %(edited_at)s,
          terms = {DATED_TERMS.format(date="said_at")}, embedder = %(embedder)s,
          embedding = %(embedding)s::extensions.halfvec
        where id = %(id)s
    """
    copy = {"profile_copy": memory.profile_copy and jsonb(memory.profile_copy)}
    return query, vars(memory) | indexed.parameters | copy
