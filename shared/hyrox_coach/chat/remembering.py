"""Memory's part in a turn: what it brings before the answer, and what it keeps after."""

import asyncio
from collections.abc import Awaitable

from hyrox_coach.chat.offline.reading.own_records import asks_to_undo
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.core.text import shorten
from hyrox_coach.language.body import canonical_area
from hyrox_coach.language.wording import split_message
from hyrox_coach.memory.engine.cycle import mentions_cycle
from hyrox_coach.memory.engine.facts import facts_in
from hyrox_coach.memory.engine.requests import to_forget
from hyrox_coach.memory.service.learning import Exchange, remember_exchange
from hyrox_coach.memory.service.recall import recall
from hyrox_coach.memory.store.turns import note_recalled
from hyrox_coach.safety.engine.pain import reported_pain, resolved_pain

_NOTE_CHARS = 120
_KEEP_WITHIN_S = 10


def asks_to_forget(question: str) -> bool:
    return any(to_forget(part) for part in split_message(question))


def needs_code(question: str) -> bool:
    """A model has no tool for these, and could only claim to have done them."""
    return asks_to_forget(question) or any(map(asks_to_undo, split_message(question)))


async def recall_for(turn: Turn, embedding: Awaitable[Vector | None]) -> None:
    """With no model there is no prompt, and the memory skill searches for itself."""
    turn.embedding = await embedding
    if turn.runtime.chat_model:
        asked = (turn.chat_id, turn.question_id, turn.question)
        turn.recalled = await recall(turn.caller, *asked, turn.embedding)
        if chat_ids := turn.recalled.chat_ids:
            turn.record.also.append(note_recalled(turn.chat_id, turn.answer.id, chat_ids))


def exchange_of(turn: Turn) -> Exchange:
    previous = next((past.text for past in reversed(turn.history) if past.role == "user"), "")
    return Exchange(turn.chat_id, turn.question_id, turn.question, previous, turn.embedding)


async def keep(turn: Turn) -> None:
    """A failure here costs the answer nothing: the summarize function's sweep makes up for it."""
    try:
        async with asyncio.timeout(_KEEP_WITHIN_S):
            await remember_exchange(turn.caller, exchange_of(turn))
    except Exception as error:
        log_failure("turn_not_remembered", error, answer_id=turn.answer.id)


async def remember_pain(turn: Turn) -> None:
    """Saved by code, so that it reaches later workouts whether or not a model thinks of it."""
    question = turn.question
    known = {canonical_area(injury.area) for injury in turn.profile.injuries}
    new = tuple(area for area in reported_pain(question) if area not in known)
    healed = [area for area in resolved_pain(question) if area in known]
    # A note holds the words about that pain alone, so that nothing else is copied to the profile.
    said = {area: fact for fact in facts_in(question) for area in fact.painful_areas}
    corrected = [area for area, fact in said.items() if area in known and fact.corrects]
    fallback = None if mentions_cycle(question) else shorten(question, _NOTE_CHARS)
    injuries = [
        {"area": area, "note": shorten(said[area].text, _NOTE_CHARS) if area in said else fallback}
        for area in (*new, *corrected)
    ]
    if (injuries or healed) and not asks_to_forget(question):
        changes = {"injuries": injuries, "healed_injuries": healed}
        try:
            await turn.call_tool("update_profile", {k: v for k, v in changes.items() if v})
        except (Invalid, Conflict):
            return
        turn.new_injuries, turn.healed_injuries = new, tuple(healed)
