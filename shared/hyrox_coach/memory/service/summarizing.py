"""One chat's job: index its turns, take its facts and roll its summary forward.

Each stretch is saved as it is done, so a job that is cut off goes on from there. A stretch whose
words were taken back meanwhile is thrown away and read again.
"""

from collections.abc import Sequence

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.jobs.service import JobKind
from hyrox_coach.core.jobs.store import Job
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.vocabulary import GROUNDED, SAFETY
from hyrox_coach.language.citations import cited_numbers
from hyrox_coach.memory.engine.cycle import mentions_cycle
from hyrox_coach.memory.engine.echoes import words_of
from hyrox_coach.memory.engine.facts import facts_in
from hyrox_coach.memory.engine.summary import Said, extend_summary, title_from
from hyrox_coach.memory.service.index import index_or_fail, with_vector
from hyrox_coach.memory.service.learning import QUIET, Heard, save_facts
from hyrox_coach.memory.service.scribe import Scribe
from hyrox_coach.memory.service.sensitive import is_sensitive
from hyrox_coach.memory.store import memories, summaries, turns
from hyrox_coach.memory.store.summaries import Message, Stretch

_TURNS_AT_ONCE = 15
_VECTORS_AT_ONCE = 64
_KNOWN_FACTS = 60
# These only repeat the knowledge base and the athlete's records, which are searched anyway.
_NOT_INDEXED = (GROUNDED, SAFETY)


async def summarize_chat(runtime: Runtime, job: Job) -> None:
    assert job.user_id is not None
    caller, chat_id, scribe = Caller.signed_in(job.user_id, runtime), job.key, Scribe(runtime)
    while stretch := await summaries.unsummarised(caller.sql, chat_id, _TURNS_AT_ONCE):
        await _summarise(caller, stretch, scribe)
    while stretch := await summaries.unremembered(caller.sql, chat_id, _TURNS_AT_ONCE):
        await _remember(caller, stretch, scribe)
    # Last, so that an embedder that is down holds up nothing else.
    await add_vectors(caller, chat_id)


def _usable(stretch: Stretch) -> list[Message]:
    """An answer can speak of the cycle unasked, since readiness may rest on it."""
    sensitive = {m.question for m in stretch.messages if is_sensitive(m.question or "")}
    return [
        message
        for message in stretch.messages
        if message.usable and message.question not in sensitive and not mentions_cycle(message.text)
    ]


def _substance(message: Message) -> str:
    """What the grounded coach says without a source is small talk, or is on record elsewhere."""
    if message.model != GROUNDED:
        return message.text
    return "\n\n".join(filter(cited_numbers, message.text.split("\n\n")))


async def _summarise(caller: Caller, stretch: Stretch, scribe: Scribe) -> None:
    said = [Said(message.role, _substance(message), message.saved) for message in _usable(stretch)]
    written = await scribe.summary(stretch.summary, said) if said else (stretch.summary, None)
    summary, title = written or (extend_summary(stretch.summary, said), None)
    questions = [each.text for each in said if each.role == "user"]
    # A title is given once, so that a chat can be found again in the list.
    title = (title or title_from(questions)) if questions and not stretch.summary else None
    async with caller.sql.transaction() as sql:
        if await summaries.lock_unchanged(sql, stretch):
            await sql.batch(summaries.save_summary(stretch, summary or None, title))


async def _remember(caller: Caller, stretch: Stretch, scribe: Scribe) -> None:
    usable, runtime = _usable(stretch), caller.runtime
    heard = await _facts(caller, [m for m in usable if m.role == "user"], scribe)
    index = [
        turns.index_message(stretch.chat_id, m.id, m.text, with_vector(runtime, m.text, None))
        for m in usable
        if not m.indexed and m.model not in _NOT_INDEXED
    ]
    async with caller.sql.transaction() as sql:
        if await summaries.lock_unchanged(sql, stretch):
            unembedded = [with_vector(runtime, each.fact.text, None) for each in heard]
            await save_facts(sql, stretch.chat_id, heard, unembedded)
            await sql.batch(*index, summaries.mark_remembered(stretch))


async def _facts(caller: Caller, messages: Sequence[Message], scribe: Scribe) -> list[Heard]:
    """The model adds to what the rules find, and never says the same again in other words."""
    previous = ["", *(message.text for message in messages)]
    heard = [
        Heard(fact, message.id, message.text)
        for message, before in zip(messages, previous, strict=False)
        for fact in facts_in(message.text, before)
    ]
    if not (messages and caller.runtime.chat_model):
        return heard
    known = await memories.list_current(caller.sql, _KNOWN_FACTS)
    for proposed in await scribe.facts(messages, known):
        words = words_of(proposed.fact.text)
        siblings = [each.fact for each in heard if each.message_id == proposed.message_id]
        if not any(
            (fact.topic and fact.topic == proposed.fact.topic)
            or 2 * len(words & words_of(fact.text)) > len(words)
            for fact in siblings
        ):
            heard.append(proposed)
    order = [message.id for message in messages]
    return sorted(heard, key=lambda each: order.index(each.message_id))


async def add_vectors(caller: Caller, chat_id: str) -> None:
    embedder = caller.runtime.embedder.name
    while stale := await turns.stale_vectors(caller.sql, chat_id, embedder, _VECTORS_AT_ONCE):
        indexed = await index_or_fail(caller.runtime, [each.text for each in stale])
        updates = (turns.set_vector(chat_id, *each) for each in zip(stale, indexed, strict=True))
        await caller.sql.batch(memories.LOCK_MEMORY, *updates)


SUMMARIZE_CHAT = JobKind(summaries.SUMMARIZE, summarize_chat)


async def request_due_work(runtime: Runtime, *, everything: bool = False) -> None:
    """Writes a job for each chat that has gone quiet and each week that has no review."""
    sql, embedder = runtime.worker_db.as_service(), runtime.embedder.name
    await summaries.request_due(sql, runtime.now(), QUIET, embedder, everything=everything)


async def jobs_in_hand(runtime: Runtime, kinds: Sequence[str]) -> int:
    return await summaries.count_in_hand(runtime.worker_db.as_service(), kinds)
