"""Answers with a language model: stream, run its tools, and go on until it has answered."""

import json
from contextlib import aclosing
from typing import TYPE_CHECKING

from hyrox_coach.chat.prompting.prompt import Message, PromptInputs, build_prompt
from hyrox_coach.chat.rule_sources import rule_sources
from hyrox_coach.chat.tool_arguments import parse_arguments
from hyrox_coach.chat.toolbox import tool_schemas
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import CoachError, Invalid, Unavailable
from hyrox_coach.core.providers.completions import Completion, ModelChoice, ToolCall
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.language.citations import CitationFilter

if TYPE_CHECKING:
    from hyrox_coach.core.providers.chat_model import ChatModel

_CALLS_PER_ROUND = 12


async def answer_with_model(turn: Turn, model: "ChatModel", choice: ModelChoice) -> None:
    settings = turn.runtime.settings
    inputs = PromptInputs(
        question=turn.question,
        profile=turn.profile,
        today=turn.today,
        history=turn.history,
        proposals=turn.proposals,
        summary=turn.summary,
        recalled=turn.recalled,
        readiness=turn.readiness,
        intent=turn.intent,
        passages=[*rule_sources(turn), *turn.passages],
    )
    prompt = build_prompt(inputs, settings)
    if turn.profile.training_consent:
        turn.record.prompt = {"messages": prompt.messages, "tools": tool_schemas()}
    turn.offered = prompt.passages

    rounds = turn.record.rounds
    for round_number in range(settings.max_tool_rounds + 1):
        must_answer = round_number == settings.max_tool_rounds
        completion = await _stream(turn, model, choice, [*prompt.messages, *rounds], must_answer)
        calls = [] if must_answer else completion.tool_calls[:_CALLS_PER_ROUND]
        for position, call in enumerate(calls):
            call.id = call.id or f"call_{round_number}_{position}"
        rounds.append(_assistant_message(completion, calls))
        if not calls:
            _finish(turn, completion)
            return
        for call in calls:
            output = json.dumps(await _run(turn, call), ensure_ascii=False)
            rounds.append({"role": "tool", "tool_call_id": call.id, "content": output})


async def _stream(
    turn: Turn, model: "ChatModel", choice: ModelChoice, messages: list[Message], must_answer: bool
) -> Completion:
    completion = Completion()
    citations = CitationFilter(lambda: len(turn.sources))
    deltas = model.stream(
        choice,
        messages,
        completion,
        tools=tool_schemas(),
        cache_key=f"{turn.caller.id}:{turn.chat_id}",
        options={"tool_choice": "none"} if must_answer else None,
    )
    turn.answer.add({"type": "step-start"})
    try:
        async with aclosing(deltas):
            async for delta in deltas:
                if delta.kind == "text":
                    turn.send_offered_sources()
                    turn.write(citations.feed(delta.text))
                else:
                    turn.answer.write(delta.text, "reasoning")
    finally:
        turn.write(citations.flush())
        turn.record.add_usage(completion.usage)
    return completion


async def _run(turn: Turn, call: ToolCall) -> Json:
    turn.send_offered_sources()
    try:
        return await turn.call_tool(call.name, call.arguments)
    except Unavailable:
        raise
    except CoachError as refusal:
        return {"error": refusal.detail}


def _assistant_message(completion: Completion, calls: list[ToolCall]) -> Message:
    message: Message = {"role": "assistant", "content": completion.text}
    if completion.reasoning:
        # Kimi loses its train of thought unless its reasoning comes back with the tool results.
        message["reasoning_content"] = completion.reasoning
    if calls:
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": _resendable(call.arguments)},
            }
            for call in calls
        ]
    return message


def _resendable(arguments: str) -> str:
    """Servers parse earlier calls to fill their chat template, and refuse broken JSON there."""
    try:
        parse_arguments(arguments)
    except Invalid:
        return "{}"
    return arguments.strip() or "{}"


def _finish(turn: Turn, completion: Completion) -> None:
    if not completion.text.strip():
        if completion.tool_calls:
            rounds = turn.runtime.settings.max_tool_rounds
            cause = f"still wanted tools after {rounds} rounds (HYROX_MAX_TOOL_ROUNDS)"
        elif completion.finish_reason == "length":
            cause = "spent all its tokens on reasoning (HYROX_REASONING_TOKENS)"
        else:
            cause = "gave an empty answer"
        raise Unavailable(f"The language model {cause}.", code="model_no_answer")
    reasons = {"length": "length", "content_filter": "content-filter"}
    turn.answer.metadata["finish_reason"] = reasons.get(completion.finish_reason or "", "stop")
