"""Keeps what an athlete says: at the end of each turn, and again in the summarize function."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.database import Sql, Statement, Transaction
from hyrox_coach.core.errors import Unavailable
from hyrox_coach.core.jobs.service import queue_due
from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.memory.engine.facts import Fact, Memory, facts_in, replaces, same_words
from hyrox_coach.memory.service.index import index_now, with_vector
from hyrox_coach.memory.service.sensitive import is_sensitive
from hyrox_coach.memory.store import memories, summaries, turns
from hyrox_coach.memory.store.memories import Indexed

# Ten messages.
SUMMARY_EVERY_TURNS = 5
QUIET = timedelta(minutes=10)


@dataclass(frozen=True)
class Heard:
    """A fact, and the message that it came from."""

    fact: Fact
    message_id: str
    message: str
    replaced: Sequence[UUID] = ()
    """Memories that a model found it to replace."""


@dataclass(frozen=True)
class Exchange:
    chat_id: str
    question_id: str
    question: str
    previous_question: str
    embedding: Vector | None


async def learn_facts(caller: Caller, exchange: Exchange) -> list[Fact]:
    """By rules, so that they reach the very next prompt of any chat."""
    facts = facts_in(exchange.question, exchange.previous_question)
    if facts and is_sensitive(exchange.question):
        return []
    if facts:
        indexed = await index_now(caller.runtime, [fact.text for fact in facts])
        heard = [Heard(fact, exchange.question_id, exchange.question) for fact in facts]
        async with caller.sql.transaction() as sql:
            await save_facts(sql, exchange.chat_id, heard, indexed)
    return facts


async def remember_exchange(caller: Caller, exchange: Exchange) -> None:
    """Runs before the answer's last event, since Lambda freezes after it."""
    chat_id, question = exchange.chat_id, exchange.question
    statements = [
        memories.LOCK_MEMORY,
        summaries.request_summary(chat_id, SUMMARY_EVERY_TURNS, QUIET),
    ]
    if not is_sensitive(question):
        indexed = with_vector(caller.runtime, question, exchange.embedding)
        statements += [turns.index_message(chat_id, exchange.question_id, question, indexed)]
    _, requested, *_ = await caller.sql.batch(*statements)
    await learn_facts(caller, exchange)
    if requested and requested[0]["due"]:
        await wake_summarizer(caller)


async def wake_summarizer(caller: Caller) -> None:
    if isinstance(caller.sql, Transaction):
        # The worker cannot see the job before it is committed.
        outside = Caller.signed_in(caller.id, caller.runtime)
        caller.sql.afterwards.append(partial(wake_summarizer, outside))
        return
    # The job is saved, and the next scheduled run finds it.
    with suppress(Unavailable):
        await queue_due(caller.runtime, [summaries.SUMMARIZE], caller.sql)


async def save_facts(
    sql: Sql, chat_id: str, heard: Sequence[Heard], indexed: Sequence[Indexed]
) -> None:
    """Safe to repeat, and the order of arrival does not matter. Use inside a transaction."""
    known = await memories.lock_all(sql)
    said_at = await turns.still_said(sql, chat_id, {h.message_id: h.message for h in heard})
    statements: list[Statement] = []
    for each, vector in zip(heard, indexed, strict=True):
        fact, source = each.fact, (chat_id, each.message_id)
        siblings = [m for m in known if (m.chat_id, m.message_id) == source]
        if each.message_id not in said_at or any(same_words(m.text, fact.text) for m in siblings):
            continue
        when = said_at[each.message_id]
        new = Memory(uuid4(), *source, fact.text, fact.topic, fact.origin, when, thread=uuid4())
        # Two facts of one message both stand, unless it corrects itself.
        current = [m for m in known if not m.superseded and (fact.corrects or m not in siblings)]
        later = [m for m in current if (m.edited_at or m.said_at) > new.said_at]
        if winner := next((m for m in later if replaces(m.fact, fact)), None):
            new = replace(new, superseded=True, thread=winner.thread)
        elif threads := [
            m.thread
            for m in current
            if m not in later and (m.id in each.replaced or replaces(fact, m.fact))
        ]:
            statements.append(memories.supersede(threads, new.thread))
            known = [replace(m, superseded=True) if m.thread in threads else m for m in known]
        statements.append(memories.insert(new, vector))
        known.append(new)
    if statements:
        await sql.batch(*statements)
