"""Past turns in the memory index, and the search over turns and facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from hyrox_coach.core.database import Sql, Statement
from hyrox_coach.memory.store.memories import DATED_TERMS, Indexed

_MOST_CORRECTIONS = 40

_SEARCH = """
    select hit.fact_id is not null as is_fact, hit.session_id as chat_id, hit.message_id,
      hit.similarity, hit.score, m.role, coalesce(fact.text, left(m.content, 4000)) as text,
      coalesce(fact.edited_at, fact.said_at, m.created_at) as said_at,
      (
        select left(b.content, 1000) from public.conversation_messages b
        join public.memory_turns t
          on (t.user_id, t.session_id, t.message_id) = (b.user_id, b.session_id, b.id)
        where hit.fact_id is null and b.session_id = m.session_id and b.role <> m.role
          and b.turn = m.turn - (m.role = 'user')::integer
        limit 1
      ) as before,
      m.turn
    from private.search_memory(
      %(words)s, %(embedding)s::extensions.halfvec, %(embedder)s, %(vector_weight)s::float8,
      %(facts)s::integer, %(turns)s::integer
    ) hit
    cross join lateral (
      select * from public.conversation_messages
      where session_id = hit.session_id and id = hit.message_id limit 1
    ) m
    left join public.memories fact on fact.id = hit.fact_id
    order by hit.rank desc
"""
_CORRECTIONS = f"""
    select old.text, coalesce(new.text, '') as standing from public.memories old
    left join public.memories new on new.thread = old.thread and not new.superseded
    where old.superseded and old.text is distinct from new.text
    order by old.said_at desc limit {_MOST_CORRECTIONS}
"""
_TURN = "select turn from public.conversation_messages where session_id = %s and id = %s"


@dataclass(frozen=True)
class Hit:
    is_fact: bool
    chat_id: str
    message_id: str
    turn: int
    role: str
    text: str
    before: str | None
    said_at: datetime
    similarity: float | None
    # Of its own words alone, from 0 to 1.
    score: float


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    corrections: list[tuple[str, str]]
    """Each replaced fact, with the one that now stands."""
    turn: int | None
    """That of the question being asked."""


@dataclass(frozen=True)
class Stale:
    """A fact or a message that has no vector from today's embedder."""

    fact_id: UUID | None
    message_id: str
    text: str


async def search(
    sql: Sql,
    query: Indexed,
    vector_weight: float,
    *,
    facts: int,
    turns: int,
    asked_in: tuple[str, str] | None = None,
) -> Found:
    limits = {"vector_weight": vector_weight, "facts": facts, "turns": turns}
    hits, corrections, asked = await sql.batch(
        (_SEARCH, query.parameters | limits), (_CORRECTIONS, None), (_TURN, asked_in or ("", ""))
    )
    return Found(
        [Hit(**row) for row in hits],
        [(row["text"], row["standing"]) for row in corrections],
        asked[0]["turn"] if asked else None,
    )


def index_message(chat_id: str, message_id: str, text: str, indexed: Indexed) -> Statement:
    """Does nothing if the message has been edited, replaced or forgotten since it was read."""
    query = f"""
        insert into public.memory_turns
          (session_id, message_id, position, said_at, terms, embedder, embedding)
        select session_id, id, 2 * turn + (role = 'assistant')::integer, created_at,
          {DATED_TERMS.format(date="created_at")}, %(embedder)s, %(embedding)s::extensions.halfvec
        from public.conversation_messages
        where session_id = %(chat_id)s and id = %(id)s and content = %(text)s
          and not withheld and not superseded
        on conflict do nothing
    """
    return query, indexed.parameters | {"chat_id": chat_id, "id": message_id, "text": text}


async def still_said(sql: Sql, chat_id: str, texts: dict[str, str]) -> dict[str, datetime]:
    """When each of these messages was sent, leaving out any since edited or forgotten."""
    query = """
        select id, content, created_at from public.conversation_messages
        where session_id = %s and id = any (%s) and not withheld for key share
    """
    rows = await sql.all(query, (chat_id, list(texts)))
    return {row["id"]: row["created_at"] for row in rows if row["content"] == texts[row["id"]]}


def note_recalled(chat_id: str, answer_id: str, recalled_chats: Sequence[str]) -> Statement:
    query = """
        update public.conversation_messages set recalled_chats = %s
        where session_id = %s and id = %s
    """
    return query, (list(recalled_chats), chat_id, answer_id)


async def stale_vectors(sql: Sql, chat_id: str, embedder: str, limit: int) -> list[Stale]:
    query = """
        select id as fact_id, message_id, text from public.memories
        where session_id = %(chat_id)s and embedder is distinct from %(embedder)s
        union all
        select null, m.id, m.content from public.memory_turns t
        join public.conversation_messages m on m.session_id = t.session_id and m.id = t.message_id
        where t.session_id = %(chat_id)s and t.embedder is distinct from %(embedder)s
        limit %(limit)s
    """
    rows = await sql.all(query, {"chat_id": chat_id, "embedder": embedder, "limit": limit})
    return [Stale(**row) for row in rows]


def set_vector(chat_id: str, stale: Stale, indexed: Indexed) -> Statement:
    vector = "set embedder = %(embedder)s, embedding = %(embedding)s::extensions.halfvec"
    query = (
        f"update public.memories {vector} where id = %(fact_id)s and text = %(text)s"
        if stale.fact_id
        else f"""update public.memory_turns {vector}
            where session_id = %(chat_id)s and message_id = %(message_id)s"""
    )
    return query, vars(stale) | indexed.parameters | {"chat_id": chat_id}
