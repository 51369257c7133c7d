"""Decides what answers a question: the safety screen, a model, or the grounded coach."""

import asyncio
from collections.abc import Awaitable, Sequence

from hyrox_coach.coach.answer import Answer
from hyrox_coach.coach.model_choice import choose_model
from hyrox_coach.coach.model_loop import answer_with_model
from hyrox_coach.coach.remembering import needs_code, recall_for, remember_pain
from hyrox_coach.coach.turn import Turn
from hyrox_coach.content.safety import safety_reply
from hyrox_coach.domain.safety.red_flags import RedFlag
from hyrox_coach.domain.vocabulary import GROUNDED, SAFETY
from hyrox_coach.errors import Unavailable
from hyrox_coach.metrics import Metric, emit
from hyrox_coach.observability import logger
from hyrox_coach.providers.embedder import Vector
from hyrox_coach.services.retrieval import retrieve_for_turn
from hyrox_coach.store.experiments import record_exposure


def answerer(turn: Turn) -> str:
    """What is expected to answer, for the stream's first event."""
    by_model = turn.runtime.chat_model and not needs_code(turn.question)
    return choose_model(turn).model if by_model else GROUNDED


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
    await remember_pain(turn)
    earlier = [past.text for past in turn.history if past.role == "user"]
    # A follow-up's search drops this embedding, which memory still needs.
    own = asyncio.shield(embedding)
    search = retrieve_for_turn(
        turn.athlete, turn.question, profile=turn.profile, earlier=earlier, embedding=own
    )
    found, _ = await asyncio.gather(search, recall_for(turn, embedding))
    turn.passages, turn.intent, turn.record.retrieval = found.passages, found.intent, found.metrics

    if (model := turn.runtime.chat_model) and not needs_code(turn.question):
        if turn.experiment:
            exposure = record_exposure(turn.experiment, turn.athlete.id, turn.runtime.now())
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
    from hyrox_coach.coach.grounded.answer import answer_without_model

    return await answer_without_model(turn)
