"""Puts a case to the model through the product's own search, prompt and tool loop."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from hyrox_cli.evaluation.cases import Case
from hyrox_cli.evaluation.checks import Attempt, Call
from hyrox_coach.coach.answer import Answer
from hyrox_coach.coach.respond import respond
from hyrox_coach.coach.turn import Turn
from hyrox_coach.domain.vocabulary import GROUNDED
from hyrox_coach.errors import Unavailable
from hyrox_coach.prompting.prompt import Message
from hyrox_coach.services.athlete import Athlete
from hyrox_coach.services.profiles import change_profile
from hyrox_coach.services.readiness import assess_readiness
from hyrox_coach.services.runtime import Runtime
from hyrox_coach.store import chats
from hyrox_coach.store.training_evaluations import add_stand_in, remove_stand_in


@asynccontextmanager
async def _stand_in(runtime: Runtime) -> AsyncIterator[Athlete]:
    sql = runtime.worker_db.as_service()
    user_id = await add_stand_in(sql)
    try:
        yield Athlete.signed_in(user_id, runtime)
    finally:
        await remove_stand_in(sql, user_id)


async def _begin(athlete: Athlete, case: Case) -> Turn:
    """With no experiment to swap the model, and no red-flag screen to answer in its place."""
    # Consent makes the loop keep its prompt. The answer is never saved, so none is exported.
    await change_profile(athlete, case.profile.model_copy(update={"training_consent": True}))
    question = chats.Question("evaluation", "question", case.question)
    start = await chats.begin_turn(athlete.sql, question, case.id, "answer", {})
    turn = Turn(
        athlete, question.chat_id, question.id, question.text, Answer("answer"), start.profile
    )
    turn.readiness = await assess_readiness(athlete, turn.profile, turn.today)
    return turn


async def attempt_case(runtime: Runtime, case: Case) -> Attempt:
    async with _stand_in(runtime) as athlete:
        turn, started = await _begin(athlete, case), time.monotonic()
        error = None
        try:
            async with asyncio.timeout(runtime.settings.turn_timeout_s):
                embedding = asyncio.create_task(runtime.searcher.embed_query(case.question))
                await respond(turn, embedding)
        except TimeoutError:
            error = "The answer took too long (HYROX_TURN_TIMEOUT_S)."
        except Unavailable as failure:
            error = failure.detail
        seconds = time.monotonic() - started
    record = turn.record
    if not error and (turn.answer.metadata.get("model") == GROUNDED or record.prompt is None):
        error = turn.answer.metadata.get("notice", "Code answers this question, not the model.")
    given = [*(record.prompt or {}).get("messages", ()), *record.rounds]
    said = (m["content"] for m in record.rounds if m["role"] == "assistant" and m["content"])
    return Attempt(
        text="\n\n".join(said),
        calls=list(_calls(record.rounds)),
        sources=[source.text for source in turn.sources],
        given="\n".join(m["content"] for m in given if m["role"] != "assistant"),
        saved_by_code=bool(turn.new_injuries or turn.healed_injuries),
        error=error,
        seconds=round(seconds, 2),
        tokens=(record.prompt_tokens or 0) + (record.completion_tokens or 0),
    )


def _calls(rounds: list[Message]) -> Iterator[Call]:
    calls = (call["function"] for message in rounds for call in message.get("tool_calls", ()))
    results = (json.loads(message["content"]) for message in rounds if message["role"] == "tool")
    for call, result in zip(calls, results, strict=False):
        yield Call(call["name"], json.loads(call["arguments"]), result.get("error"))
