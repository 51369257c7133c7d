"""Puts a case to the model through the product's own search, prompt and tool loop."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from hyrox_cli.evaluation.cases import Case
from hyrox_cli.evaluation.checks import Attempt, Call
from hyrox_coach.athletes.service.profiles import change_profile
from hyrox_coach.chat.answer import Answer
from hyrox_coach.chat.engine import Question
from hyrox_coach.chat.prompting.prompt import Message
from hyrox_coach.chat.respond import respond
from hyrox_coach.chat.screening import shown_flags
from hyrox_coach.chat.store import chats
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Unavailable
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.vocabulary import GROUNDED
from hyrox_coach.knowledge.retrieval.search import searcher_of
from hyrox_coach.readiness.service.scores import assess_readiness
from hyrox_coach.safety.content import safety_reply
from hyrox_coach.safety.tools import RAISE_RED_FLAG
from hyrox_coach.tuning.store.evaluations import add_stand_in, remove_stand_in


@asynccontextmanager
async def _stand_in(runtime: Runtime) -> AsyncIterator[Caller]:
    sql = runtime.worker_db.as_service()
    user_id = await add_stand_in(sql)
    try:
        yield Caller.signed_in(user_id, runtime)
    finally:
        await remove_stand_in(sql, user_id)


async def _begin(caller: Caller, case: Case) -> Turn:
    """With no experiment to swap the model, and no red-flag screen to answer in its place."""
    # Consent makes the loop keep its prompt. The answer is never saved, so none is exported.
    await change_profile(caller, case.profile.model_copy(update={"training_consent": True}))
    question = Question("evaluation", "question", case.question)
    start = await chats.begin_turn(caller.sql, question, case.id, "answer", {})
    turn = Turn(
        caller, question.chat_id, question.id, question.text, Answer("answer"), start.profile
    )
    turn.readiness = await assess_readiness(caller, turn.profile, turn.today)
    return turn


async def attempt_case(runtime: Runtime, case: Case) -> Attempt:
    async with _stand_in(runtime) as caller:
        turn, started = await _begin(caller, case), time.monotonic()
        error = None
        try:
            async with asyncio.timeout(runtime.settings.turn_timeout_s):
                embedding = asyncio.create_task(searcher_of(runtime).embed_query(case.question))
                await respond(turn, embedding)
        except TimeoutError:
            error = "The answer took too long (HYROX_TURN_TIMEOUT_S)."
        except Unavailable as failure:
            error = failure.detail
        seconds = time.monotonic() - started
    record = turn.record
    if not error and (turn.answer.metadata.get("model") == GROUNDED or record.prompt is None):
        error = turn.answer.metadata.get("hint", "The model did not answer.")
    given = [*(record.prompt or {}).get("messages", ()), *record.rounds]
    calls, said = list(_calls(record.rounds)), list(turn.drafts)
    # A model that raises a flag has chosen its fixed words.
    if any(call.name == RAISE_RED_FLAG.name for call in calls) and (
        flags := shown_flags(turn.answer)
    ):
        said.append(safety_reply(flags))
    return Attempt(
        text="\n\n".join(filter(None, said)),
        calls=calls,
        sources=[source.text for source in turn.sources],
        given="\n".join(m["content"] for m in given if m["role"] != "assistant"),
        error=error,
        seconds=round(seconds, 2),
        tokens=(record.prompt_tokens or 0) + (record.completion_tokens or 0),
    )


def _calls(rounds: list[Message]) -> Iterator[Call]:
    calls = (call["function"] for message in rounds for call in message.get("tool_calls", ()))
    results = (json.loads(message["content"]) for message in rounds if message["role"] == "tool")
    for call, result in zip(calls, results, strict=False):
        yield Call(
            call["name"],
            json.loads(call["arguments"]),
            result.get("error"),
            proposed=result.get("saved") is False,
        )
