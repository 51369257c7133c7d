"""Decides what answers a question: the safety screen, a model, or the grounded coach."""

import asyncio
from collections.abc import Awaitable, Sequence

from hyrox_coach.chat.answer import Answer
from hyrox_coach.chat.model_choice import choose_model
from hyrox_coach.chat.model_loop import answer_with_model
from hyrox_coach.chat.remembering import recall_for
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import Unavailable
from hyrox_coach.core.metrics import Metric, emit
from hyrox_coach.core.observability import logger
from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.core.vocabulary import GROUNDED, SAFETY
from hyrox_coach.experiments.store import record_exposure
from hyrox_coach.knowledge.service.search import retrieve_for_turn
from hyrox_coach.safety.content import safety_reply
from hyrox_coach.safety.engine.red_flags import RedFlag


def answerer(turn: Turn) -> str:
    """What is expected to answer, for the stream's first event."""
    return choose_model(turn).model if turn.runtime.chat_model else GROUNDED


def write_safety_reply(answer: Answer, flags: Sequence[RedFlag]) -> None:
    reply = safety_reply(flags)
    card = {
        "title": reply.title,
        "urgency": reply.urgency,
        "action": reply.action,
        "flags": [flag.kind for flag in flags],
    }
    answer.metadata["model"] = SAFETY
    answer.add({"type": "data-safety", "id": f"{answer.id}-safety", "data": card})
    answer.write(reply.text)


async def respond(turn: Turn, embedding: Awaitable[Vector | None]) -> None:
    earlier = [past.text for past in turn.history if past.role == "user"]
    # A follow-up's search drops this embedding, which memory still needs.
    own = asyncio.shield(embedding)
    search = retrieve_for_turn(
        turn.caller, turn.question, profile=turn.profile, earlier=earlier, embedding=own
    )
    found, _ = await asyncio.gather(search, recall_for(turn, embedding))
    turn.passages, turn.intent, turn.record.retrieval = found.passages, found.intent, found.metrics

    if model := turn.runtime.chat_model:
        if turn.experiment:
            exposure = record_exposure(turn.experiment, turn.caller.id, turn.runtime.now())
            turn.record.also.append(exposure)
        parts_before = len(turn.answer.parts)
        try:
            return await answer_with_model(turn, model, choose_model(turn))
        except Unavailable as failure:
            logger.warning("model failed", extra={"code": failure.code})
            shown = {part["type"] for part in turn.answer.parts[parts_before:]}
            if shown - {"step-start", "reasoning"}:
                raise
            emit({Metric.MODEL_FALLBACKS: 1})
            # The athlete has seen nothing of that answer, so another can take its place.
            turn.answer.metadata |= {"model": GROUNDED, "notice": failure.detail}
            turn.record.prompt, turn.record.rounds = None, []
    # With a model that works, an instance never needs this.
    from hyrox_coach.chat.offline.answer import answer_without_model

    return await answer_without_model(turn)
