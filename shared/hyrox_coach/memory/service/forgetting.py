"""Deleting or editing a memory, and deleting a chat: the old words reach no later prompt."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from uuid import UUID

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.database import Sql
from hyrox_coach.core.errors import Invalid, NotFound
from hyrox_coach.language.citations import cited_numbers, without_markers
from hyrox_coach.memory.engine.echoes import (
    Echo,
    giveaways,
    gives_away,
    repeats_any,
    sentences,
    telling,
    words_of,
)
from hyrox_coach.memory.engine.facts import Memory, fact_from, same_words
from hyrox_coach.memory.engine.summary import title_from
from hyrox_coach.memory.service.index import index_now
from hyrox_coach.memory.service.learning import wake_summarizer
from hyrox_coach.memory.service.profile_copies import remove_copies, write_copy
from hyrox_coach.memory.service.sensitive import is_sensitive
from hyrox_coach.memory.store import forgetting as store
from hyrox_coach.memory.store import memories
from hyrox_coach.memory.store.forgetting import MessageKey
from hyrox_coach.memory.store.transcripts import Transcribed, transcript


async def delete_memory(caller: Caller, memory_id: UUID) -> None:
    async with caller.transaction() as writer:
        known = await memories.lock_all(writer.sql)
        await _forget(writer, known, [_find(known, memory_id)])
    await wake_summarizer(caller)


async def forget_matching(
    caller: Caller, matches: Callable[[Memory], bool], words: str = ""
) -> list[Memory]:
    """Returns the memories that went. Messages that repeat `words` go even with no memory."""
    async with caller.transaction() as writer:
        known = await memories.lock_all(writer.sql)
        chosen = [memory for memory in known if matches(memory)]
        await _forget(writer, known, chosen, words=words)
    await wake_summarizer(caller)
    return chosen


async def forget_everything(caller: Caller) -> None:
    async with caller.transaction() as writer:
        known = await memories.lock_all(writer.sql)
        await store.lock_chats(writer.sql)
        touched = await store.withhold(writer.sql, await _messages(writer.sql, lambda _: True))
        await remove_copies(writer, known, [], lambda _: True)
        await writer.sql.batch(memories.delete([memory.id for memory in known]))
        await _rebuild(writer.sql, touched)


async def edit_memory(caller: Caller, memory_id: UUID, text: str) -> Memory:
    if is_sensitive(text):
        raise Invalid(
            "text: warning symptoms and cycle details are not kept as memories. Tell the coach "
            "about a symptom in a chat, and record your cycle in a check-in.",
            field="text",
        )
    (indexed,) = await index_now(caller.runtime, [text])
    async with caller.transaction() as writer:
        known = await memories.lock_all(writer.sql)
        old = _find(known, memory_id)
        if old.text == text:
            return old
        await _forget(writer, known, [old], rewritten_as=text)
        edited = replace(
            old,
            text=text,
            topic=fact_from(text).topic,
            origin="athlete",
            profile_copy=await write_copy(writer, text),
            edited_at=writer.runtime.now(),
        )
        await writer.sql.batch(memories.rewrite(edited, indexed))
    await wake_summarizer(caller)
    return edited


async def delete_chat(caller: Caller, chat_id: str) -> bool:
    """What the athlete also said in another chat stays. Answers that drew on this one do not."""
    async with caller.transaction() as writer:
        sql = writer.sql
        known = await memories.lock_all(sql)
        if chat_id not in await store.lock_chats(sql):
            return False
        own = [memory for memory in known if memory.chat_id == chat_id]
        others = [memory for memory in known if memory.chat_id != chat_id]
        restated = _restated(own, others)
        standing = [m for m in others if not m.superseded or m in restated]
        gone = [m for m in own if not any(same_words(m.text, s.text) for s in standing)]
        said = [message async for page in transcript(sql, chat_id) for message in page]
        since = min((m.created_at for m in said), default=writer.runtime.now())
        since = min([since, *(memory.said_at for memory in own)])

        changed = await remove_copies(writer, own, standing, lambda w: w.chat_id == chat_id)
        await store.delete_chat(sql, chat_id)
        facts, drawn = [Echo.of(m.text) for m in gone], _drawn_from(said)

        def echoes(message: Transcribed) -> bool:
            if message.role == "user" or message.created_at < since:
                return False
            if any(echo.is_hinted_in(message.text) for echo in facts):
                return True
            return chat_id in message.recalled_chats and drawn(message.text)

        touched = await store.withhold(sql, await _messages(sql, echoes))
        await sql.batch(
            memories.reinstate([memory.id for memory in restated]),
            store.drop_saved_prompts(None if changed else {chat_id, *touched}, since),
            store.withdraw_summary(chat_id),
        )
        await _rebuild(sql, touched)
    await wake_summarizer(caller)
    return True


def _find(known: Sequence[Memory], memory_id: UUID) -> Memory:
    if found := next((m for m in known if m.id == memory_id and not m.superseded), None):
        return found
    raise NotFound("You have no memory with this id. GET /v1/memories lists them.")


def _restated(deleted: Sequence[Memory], others: Sequence[Memory]) -> list[Memory]:
    """Earlier tellings of the very same fact stand again. A corrected one does not."""
    current = {memory.thread: memory.text for memory in deleted if not memory.superseded}
    same = {m.thread: m for m in others if same_words(m.text, current.get(m.thread, ""))}
    return list(same.values())


def _drawn_from(chat: Sequence[Transcribed]) -> Callable[[str], bool]:
    """Tells a text that repeats the athlete's words in this chat, or their documents'.

    With the chat gone, deleting such a document could no longer find that text.
    """

    # Worked out only if some answer recalled the chat.
    @cache
    def traces() -> tuple[frozenset[frozenset[str]], list[Echo]]:
        texts = [message.text for message in chat if message.role == "user"]
        marks: set[frozenset[str]] = set()
        for message in chat:
            if cited := _cited_documents(message):
                texts.append(without_markers(message.text))
                quoted = telling(words_of(message.text) & words_of(cited))
                marks |= {frozenset([word]) for word in quoted}
        said = {sentence for text in texts for sentence in sentences(text) if "?" not in sentence}
        marks |= {frozenset([word]) for each in said for word in telling(words_of(each))}
        statements = [Echo.of(sentence) for sentence in said if telling(words_of(sentence))]
        return frozenset(marks.union(*map(giveaways, texts))), statements

    def is_drawn(text: str) -> bool:
        marks, statements = traces()
        return gives_away(marks, text) or repeats_any(statements, text)

    return is_drawn


def _cited_documents(answer: Transcribed) -> str:
    numbers = cited_numbers(answer.text)
    cited = (part for part in answer.own_sources if int(part["sourceId"]) in numbers)
    return "\n".join(part["providerMetadata"]["hyrox"]["text"] for part in cited)


async def _forget(
    caller: Caller,
    known: Sequence[Memory],
    chosen: Sequence[Memory],
    *,
    words: str = "",
    rewritten_as: str = "",
) -> None:
    """A memory takes with it the ones that it replaced, and any that repeats it."""
    sql = caller.sql
    await store.lock_chats(sql)
    repeats = [Echo.of(memory.text, rewritten_as) for memory in chosen]
    threads = {
        m.thread for m in known if m in chosen or any(e.is_repeated_in(m.text) for e in repeats)
    }
    gone = [memory for memory in known if memory.thread in threads]
    standing = [m for m in known if m.thread not in threads and not m.superseded]
    echoes = [(Echo.of(memory.text, rewritten_as), memory.said_at) for memory in gone]
    typed = Echo.of(words)

    def is_echo(message: Transcribed) -> bool:
        return typed.is_repeated_in(message.text) or any(
            (echo.is_hinted_in if message.created_at >= said_at else echo.is_repeated_in)(
                message.text
            )
            for echo, said_at in echoes
        )

    sources = {(memory.chat_id, memory.message_id) for memory in gone}
    touched = await store.withhold(sql, sources | await _messages(sql, is_echo))
    changed = await remove_copies(caller, gone, standing)
    kept = chosen if rewritten_as else ()
    await sql.batch(memories.delete([memory.id for memory in gone if memory not in kept]))
    if times := [*touched.values(), *(memory.said_at for memory in gone)]:
        drawn_on = {*touched, *(memory.chat_id for memory in gone)}
        await sql.batch(store.drop_saved_prompts(None if changed else drawn_on, min(times)))
    await _rebuild(sql, touched)


async def _messages(sql: Sql, chosen: Callable[[Transcribed], bool]) -> set[MessageKey]:
    def pick(page: Sequence[Transcribed]) -> set[MessageKey]:
        return {(message.chat_id, message.id) for message in page if chosen(message)}

    found: set[MessageKey] = set()
    async for page in transcript(sql):
        found |= await asyncio.to_thread(pick, page)
    return found


async def _rebuild(sql: Sql, chat_ids: Collection[str]) -> None:
    """The summary and the title go at once. The summarize function writes new ones."""
    openings = await store.opening_questions(sql, chat_ids) if chat_ids else {}
    for chat_id, questions in openings.items():
        await sql.batch(*store.restart_summary(chat_id, title_from(questions)))
