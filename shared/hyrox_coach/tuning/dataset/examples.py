"""A chosen answer as a line of Fireworks' SFT format, and a pair as a line of its DPO format."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from hyrox_coach.chat.prompting.prompt import as_data
from hyrox_coach.language.citations import CitationFilter, without_markers
from hyrox_coach.tuning.dataset.context import LeftOut, shareable_prompt
from hyrox_coach.tuning.dataset.redaction import Redactor
from hyrox_coach.tuning.dataset.saved_prompt import Message
from hyrox_coach.tuning.dataset.selection import Candidate
from hyrox_coach.tuning.store.chats import SavedWork

Example = dict[str, Any]

# Fireworks' checker refuses empty content, even beside a tool call.
BEFORE_A_CALL = "One moment."
_SPEAKERS = {"user": "Athlete", "assistant": "You", "tool": "A tool returned"}

_tools = lru_cache(maxsize=8)(json.loads)


def supervised_example(candidate: Candidate, work: SavedWork) -> Example:
    prompt = shareable_prompt(candidate, work)
    redactor = Redactor(candidate.chat, prompt, work.rounds)
    prompt = redactor.prompt(prompt)
    context = [
        message | {"weight": 0} if message["role"] == "assistant" else message
        for message in _taking_turns([*prompt.history, prompt.user_message])
    ]
    rounds = _weighted([redactor.message(m) for m in work.rounds], candidate.answer.sources)
    example: Example = {"messages": [prompt.system_message, *context, *rounds]}
    return example | ({"tools": _tools(work.tools_json)} if work.tools_json else {})


def preference_example(candidate: Candidate, preferred: SavedWork, rejected: SavedWork) -> Example:
    """The format has room for one user turn, so earlier turns and tool results join its notes."""
    assert candidate.rejected is not None
    prompt = shareable_prompt(candidate, preferred)
    other_prompt = shareable_prompt(candidate, rejected)
    rounds = [*preferred.rounds, *rejected.rounds]
    both_profiles = replace(prompt, profile=(*prompt.profile, *other_prompt.profile))
    redactor = Redactor(candidate.chat, both_profiles, rounds)
    texts = [redactor.text(answer.text) for answer in (candidate.answer, candidate.rejected)]
    if prompt.sources != other_prompt.sources:
        # The two numbered their sources differently.
        texts = [without_markers(text) for text in texts]
    if texts[0] == texts[1]:
        raise LeftOut("same_answer")

    prompt = redactor.prompt(prompt)
    results = {m["content"]: redactor.message(m) for m in rounds if m["role"] == "tool"}
    earlier = "\n".join(
        f"{_SPEAKERS[message['role']]}: {as_data(message['content'])}"
        for message in (*prompt.history, *results.values())
    )
    notes = filter(None, (prompt.notes, earlier and f"Earlier in this chat:\n{earlier}"))
    prompt = replace(prompt, notes="\n\n".join(notes))
    return {
        "input": {"messages": [prompt.system_message, prompt.user_message]},
        "preferred_output": [{"role": "assistant", "content": texts[0]}],
        "non_preferred_output": [{"role": "assistant", "content": texts[1]}],
    }


def _taking_turns(messages: Sequence[Message]) -> list[Message]:
    """A question whose answer failed is followed by another question. The two become one."""
    merged: list[Message] = []
    for message in messages:
        if merged and merged[-1]["role"] == message["role"]:
            message = message | {"content": f"{merged.pop()['content']}\n\n{message['content']}"}
        merged.append(message)
    return merged


def _weighted(rounds: Sequence[Message], sources: int) -> list[Message]:
    """A call that its tool refused is context for the repair, and is not itself learned."""
    weighted: list[Message] = []
    step: Message = {}
    for message in rounds:
        if message["role"] == "assistant":
            citations = CitationFilter(lambda: sources)
            text = (citations.feed(message["content"]) + citations.flush()).strip()
            filler = BEFORE_A_CALL if message.get("tool_calls") else ""
            message = step = message | {"content": text or filler, "weight": 1}
        elif message["content"].startswith('{"error":'):
            step["weight"] = 0
        weighted.append(message)
    return weighted
