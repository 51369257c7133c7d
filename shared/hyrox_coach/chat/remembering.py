"""Memory's part in a turn: what it brings before the answer, and what it keeps after."""

import asyncio
from collections.abc import Awaitable

from hyrox_coach.chat.screening import shown_flags
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.memory.service.learning import Exchange, remember_exchange
from hyrox_coach.memory.service.recall import recall
from hyrox_coach.memory.store.turns import note_recalled

_KEEP_WITHIN_S = 10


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
    if shown_flags(turn.answer):
        return
    try:
        async with asyncio.timeout(_KEEP_WITHIN_S):
            await remember_exchange(turn.caller, exchange_of(turn))
    except Exception as error:
        log_failure("turn_not_remembered", error, answer_id=turn.answer.id)
