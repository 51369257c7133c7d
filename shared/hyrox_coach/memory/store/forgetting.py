"""Taking words out of every later prompt. All of it runs in one transaction, under LOCK_MEMORY."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hyrox_coach.core.database import Sql, Statement
from hyrox_coach.core.jobs.store import enqueue
from hyrox_coach.memory.store.summaries import SUMMARIZE

MessageKey = tuple[str, str]
_LISTED = "(session_id, id) in (select * from unnest(%(chats)s::text[], %(ids)s::text[]))"


async def lock_chats(sql: Sql) -> set[str]:
    """Before any message, which is the order in which a new turn takes its locks."""
    rows = await sql.all("select id from public.conversation_sessions for no key update")
    return {row["id"] for row in rows}


async def withhold(sql: Sql, messages: Collection[MessageKey]) -> dict[str, datetime]:
    """A question takes its answers with it. Returns each chat touched, and from when.

    An answer still being written has seen the words and may yet repeat them, so it goes too.
    """
    listed = {"chats": [chat for chat, _ in messages], "ids": [each for _, each in messages]}
    query = f"""
        with withheld as (
          update public.conversation_messages set withheld = true
          where not withheld and (
            {_LISTED}
            or (session_id, turn) in (
              select session_id, turn from public.conversation_messages
              where role = 'user' and {_LISTED})
            or status = 'running'
            or (status = 'stopped' and latency_ms is null and heartbeat_at > now() - interval '1m'))
          returning session_id, id, created_at
        ), unindexed as (
          delete from public.memory_turns
          where (session_id, message_id) in (select session_id, id from withheld)
        )
        select session_id, min(created_at) as since from withheld group by session_id
    """
    return {row["session_id"]: row["since"] for row in await sql.all(query, listed)}


def drop_saved_prompts(chats: Collection[str] | None, since: datetime) -> Statement:
    """Of answers that were given in these chats or drew on them. With no chats, of every answer."""
    query = """
        update public.conversation_messages set prompt = null, rounds = '[]'
        where created_at >= %(since)s and (prompt is not null or rounds <> '[]') and (
          %(chats)s::text[] is null or session_id = any (%(chats)s) or recalled_chats && %(chats)s)
    """
    return query, {"chats": None if chats is None else list(chats), "since": since}


async def opening_questions(sql: Sql, chat_ids: Collection[str]) -> dict[str, list[str]]:
    query = """
        select id, array(
          select left(content, 500) from public.conversation_messages
          where session_id = s.id and role = 'user' and not withheld order by turn limit 5
        ) as questions
        from public.conversation_sessions s where id = any (%s)
    """
    return {row["id"]: row["questions"] for row in await sql.all(query, (list(chat_ids),))}


def restart_summary(chat_id: str, title: str) -> Sequence[Statement]:
    query = """
        update public.conversation_sessions
        set summary = null, summary_turn = 0, title = %s, memory_revision = memory_revision + 1
        where id = %s
    """
    return (query, (title, chat_id)), enqueue(SUMMARIZE, chat_id)


def withdraw_summary(chat_id: str) -> Statement:
    """A deleted chat's job finds nothing to do, and goes."""
    query = "update private.jobs set run_after = now() where kind = %s and key = %s"
    return query, (SUMMARIZE, chat_id)


@dataclass(frozen=True)
class ProfileWrite:
    chat_id: str
    message_id: str
    changes: dict[str, Any]
    previous: dict[str, Any]


async def profile_writes(sql: Sql) -> list[ProfileWrite]:
    """What chats and edited memories wrote to the profile, newest first."""
    query = """
        select session_id as chat_id, message_id, made -> 'changes' as changes,
          made -> 'previous' as previous
        from (
          select session_id, question_id as message_id, undo as made, created_at
          from public.coach_actions where tool = 'update_profile' and undone_at is null
          union all
          select session_id, message_id, profile_copy, edited_at
          from public.memories where profile_copy is not null
        ) writes order by created_at desc
    """
    return [ProfileWrite(**row) for row in await sql.all(query)]


async def delete_chat(sql: Sql, chat_id: str) -> bool:
    query = "delete from public.conversation_sessions where id = %s returning id"
    return bool(await sql.all(query, (chat_id,)))
