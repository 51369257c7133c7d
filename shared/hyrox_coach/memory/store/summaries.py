"""What the summarize function reads of a chat and writes to it, and how it is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from hyrox_coach.core.database import Sql, Statement
from hyrox_coach.memory.store.memories import LOCK_MEMORY
from hyrox_coach.memory.store.transcripts import fail_abandoned

SUMMARIZE = "summarize"
WEEKLY_REVIEW = "weekly_review"

_CHAT = """
    select summary, summary_turn, memory_revision as revision
    from public.conversation_sessions where id = %(chat_id)s
"""
_MESSAGES = """
    select m.id, m.role, m.turn, m.content as text, m.model, q.content as question,
      not (m.withheld or m.superseded or m.status = 'failed' or m.content = '') and not exists (
        select from public.conversation_messages flagged
        where (flagged.session_id, flagged.turn) = (m.session_id, m.turn) and not flagged.superseded
          and flagged.parts @? '$[*] ? (@.type starts with "data-safety")'
      ) as usable,
      array(
        select a.card ->> 'title' from public.coach_actions a
        where m.role = 'assistant' and a.undone_at is null and a.card ? 'action_id'
          and (a.session_id, a.question_id) = (m.session_id, q.id)
        order by a.created_at
      ) as saved,
      exists (
        select from public.memory_turns t where t.session_id = m.session_id and t.message_id = m.id
      ) as indexed
    from public.conversation_messages m
    left join lateral (
      select id, content from public.conversation_messages
      where session_id = m.session_id and turn = m.turn and role = 'user' limit 1
    ) q on true
    where m.session_id = %(chat_id)s
"""
_IN_ORDER = "order by m.turn, m.role desc, m.version"
_UNREMEMBERED = f"""
    {_MESSAGES} and not m.remembered and m.status <> 'running' {_IN_ORDER} limit 2 * %(turns)s
"""
# Whole turns, and none from a running answer on.
_UNSUMMARISED = f"""
    {_MESSAGES} and m.turn in (
      select distinct turn from public.conversation_messages
      where session_id = %(chat_id)s
        and turn > (select summary_turn from public.conversation_sessions where id = %(chat_id)s)
        and turn < all (
          select turn from public.conversation_messages
          where session_id = %(chat_id)s and status = 'running')
      order by turn limit %(turns)s
    ) {_IN_ORDER}
"""


@dataclass(frozen=True)
class Message:
    id: str
    role: str
    turn: int
    text: str
    model: str | None
    question: str | None
    """The athlete's message of the same turn."""
    usable: bool
    saved: list[str]
    indexed: bool


@dataclass(frozen=True)
class Stretch:
    """Some of a chat's messages, oldest first, and the chat as it stood when they were read."""

    chat_id: str
    summary: str | None
    summary_turn: int
    revision: int
    messages: list[Message]


async def unremembered(sql: Sql, chat_id: str, turns: int) -> Stretch | None:
    return await _stretch(sql, _UNREMEMBERED, chat_id, turns)


async def unsummarised(sql: Sql, chat_id: str, turns: int) -> Stretch | None:
    return await _stretch(sql, _UNSUMMARISED, chat_id, turns)


async def _stretch(sql: Sql, query: str, chat_id: str, turns: int) -> Stretch | None:
    params = {"chat_id": chat_id, "turns": turns}
    _, chat, rows = await sql.batch(fail_abandoned(chat_id), (_CHAT, params), (query, params))
    if not (chat and rows):
        return None
    return Stretch(chat_id, **chat[0], messages=[Message(**row) for row in rows])


async def lock_unchanged(sql: Sql, stretch: Stretch) -> bool:
    """False if the chat is gone, or words of it were taken back, since the stretch was read."""
    first = stretch.messages[0]
    # The first message tells this chat from a new one that was given its id.
    query = """
        select 1 from public.conversation_sessions s
        where id = %s and memory_revision = %s and summary_turn = %s and exists (
          select from public.conversation_messages
          where session_id = s.id and id = %s and starts_with(content, %s))
        for no key update
    """
    params = (stretch.chat_id, stretch.revision, stretch.summary_turn, first.id, first.text)
    _, rows = await sql.batch(LOCK_MEMORY, (query, params))
    return bool(rows)


def mark_remembered(stretch: Stretch) -> Statement:
    query = """
        update public.conversation_messages set remembered = true
        where session_id = %s and id = any (%s)
    """
    return query, (stretch.chat_id, [message.id for message in stretch.messages])


def save_summary(stretch: Stretch, summary: str | None, title: str | None) -> Statement:
    query = """
        update public.conversation_sessions
        set summary = %s, summary_turn = %s, title = coalesce(%s, title) where id = %s
    """
    return query, (summary, stretch.messages[-1].turn, title, stretch.chat_id)


def request_summary(chat_id: str, after_turns: int, quiet: timedelta) -> Statement:
    """Due at once with so many turns uncovered, and else when the chat has been quiet."""
    query = """
        select due, private.enqueue_job(
          user_id, %(kind)s, id, '{}', case when due then interval '0' else %(quiet)s end)
        from public.conversation_sessions s, lateral (
          select max(turn) - s.summary_turn >= %(turns)s as due
          from public.conversation_messages where session_id = s.id
        ) backlog
        where id = %(chat_id)s
    """
    return query, {"kind": SUMMARIZE, "chat_id": chat_id, "turns": after_turns, "quiet": quiet}


async def request_due(
    sql: Sql, now: datetime, quiet: timedelta, embedder: str, *, everything: bool
) -> None:
    """Across athletes, as the worker."""
    await sql.batch(
        ("select private.request_summaries(%s, %s, %s)", (quiet, everything, embedder)),
        ("select private.request_weekly_reviews(%s)", (now,)),
    )


async def count_in_hand(sql: Sql, kinds: Sequence[str]) -> int:
    """Jobs that are due, whether or not a worker has them."""
    query = """
        select count(*) from private.jobs
        where kind = any (%s) and dead_at is null and run_after <= now()
    """
    return int((await sql.one(query, (list(kinds),)))["count"])


async def delete_notes_before(sql: Sql, prefix: str, key: str) -> None:
    query = """
        delete from public.document_uploads
        where origin = 'note' and starts_with(path, %s) and path < %s
    """
    await sql.run(query, (prefix, key))
