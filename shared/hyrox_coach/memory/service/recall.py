"""Searches what an athlete has said in any chat."""

from dataclasses import replace
from datetime import datetime

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.knowledge.retrieval.calibration import Calibration, calibration_for
from hyrox_coach.memory.engine.echoes import Echo
from hyrox_coach.memory.engine.facts import Memory, same_words
from hyrox_coach.memory.engine.recalled import Recalled, RecalledFact, RecalledTurn
from hyrox_coach.memory.service.index import with_vector
from hyrox_coach.memory.store import memories
from hyrox_coach.memory.store import turns as turn_store
from hyrox_coach.memory.store.turns import Found, Hit

_FACTS = 20
_CANDIDATES = 20
_TURNS = 4
# The prompt has these verbatim.
_RECENT_TURNS = 3


def _calibration(caller: Caller) -> Calibration:
    return calibration_for(caller.runtime.embedder.name, caller.runtime.settings)


async def search_memory(
    caller: Caller, text: str, embedding: Vector | None, asked_in: tuple[str, str] | None = None
) -> Found:
    """Facts and turns, each best first, in one round trip. `asked_in` is a chat and a message."""
    query = with_vector(caller.runtime, text, embedding)
    weight = _calibration(caller).vector_weight
    return await turn_store.search(
        caller.sql, query, weight, facts=_FACTS, turns=_CANDIDATES, asked_in=asked_in
    )


async def recall(
    caller: Caller, chat_id: str, question_id: str, question: str, embedding: Vector | None
) -> Recalled:
    """Facts are few, and all that fit are offered. A past turn has to bear on the question."""
    found = await search_memory(caller, question, embedding, (chat_id, question_id))
    facts = [RecalledFact(h.chat_id, h.text, h.said_at) for h in found.hits if h.is_fact]
    recalled = Recalled(facts, corrected=[Echo.of(*pair) for pair in found.corrections])
    is_relevant = _calibration(caller).is_relevant

    def adds_something(hit: Hit) -> bool:
        at_hand = hit.chat_id == chat_id and hit.turn >= (found.turn or 0) - _RECENT_TURNS
        known = (question, *(fact.text for fact in facts), *(turn.text for turn in turns))
        shown = any(hit.text[:1000] == turn.before for turn in turns)
        return not (at_hand or shown or any(same_words(hit.text, text) for text in known))

    turns: list[RecalledTurn] = []
    for hit in found.hits:
        if hit.is_fact or len(turns) == _TURNS or not is_relevant(hit.score, hit.similarity):
            continue
        current_before = hit.before is None or recalled.is_current(hit.before)
        # An answer to a statement that was later corrected rests on it.
        if not current_before and hit.role == "assistant":
            continue
        if adds_something(hit) and recalled.is_current(hit.text):
            before = hit.before if current_before else None
            turns.append(
                RecalledTurn(hit.chat_id, hit.message_id, hit.role, hit.text, before, hit.said_at)
            )
    return replace(recalled, turns=turns)


async def current_memories(
    caller: Caller, limit: int, before: tuple[datetime, str] | None
) -> list[Memory]:
    return await memories.list_current(caller.sql, limit, before)
