"""Takes uploaded documents and cycle data out of what an answer was shown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hyrox_coach.language.citations import without_markers
from hyrox_coach.memory.engine.cycle import mentions_cycle
from hyrox_coach.tuning.dataset.saved_prompt import OWN_SOURCE, Message, SavedPrompt
from hyrox_coach.tuning.dataset.selection import Candidate, ChatTurn
from hyrox_coach.tuning.store.chats import SavedWork

_QUOTE_WORDS = 5


class LeftOut(Exception):
    """Its argument names the reason, as the manifest counts it."""


def _phrases(text: str) -> Iterator[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return zip(*(words[start:] for start in range(_QUOTE_WORDS)), strict=False)


def _exchanges(history: Sequence[Message]) -> list[list[Message]]:
    """Each question with its answer. An answer whose question the budget cut is dropped."""
    exchanges: list[list[Message]] = []
    for message in history:
        if message["role"] == "user":
            exchanges.append([message])
        elif exchanges:
            exchanges[-1].append(message)
    return exchanges


def _is_turn(exchange: Sequence[Message], turn: ChatTurn) -> bool:
    """The prompt may have clipped a message, and the question may have been edited since."""
    asked, *answered = (message["content"].removesuffix("…") for message in exchange)
    versions = [a for a in turn.answers if a.superseded or turn.question.text.startswith(asked)]
    if not answered:
        return turn.question.text.startswith(asked)
    return any(without_markers(answer.text).startswith(answered[0]) for answer in versions)


def shareable_prompt(candidate: Candidate, work: SavedWork) -> SavedPrompt:
    """Raises LeftOut if the answer itself repeats what has to go."""
    prompt = SavedPrompt.parse(work.messages, candidate.question.text)
    if prompt is None:
        raise LeftOut("edited_question")
    private = candidate.private_turns
    uploads = {text for turn in private for answer in turn.answers for text in answer.uploaded}
    quotable = {phrase for text in (*uploads, *work.recalled_uploads) for phrase in _phrases(text)}

    def is_private(texts: Iterable[str]) -> str | None:
        text = "\n".join(texts)
        if quotable and not quotable.isdisjoint(_phrases(text)):
            return "uploaded_documents"
        return "cycle_data" if mentions_cycle(text) else None

    own_sources = filter(OWN_SOURCE.match, prompt.sources)
    if why := is_private([*_written(work.rounds), *own_sources]):
        raise LeftOut(why)
    history = [
        message
        for exchange in _exchanges(prompt.history)
        if not any(_is_turn(exchange, turn) for turn in private)
        and not is_private(message["content"] for message in exchange)
        for message in exchange
    ]
    # A summary or a recalled turn can put a private turn in words that no search would find.
    keeps_notes = not (private or work.recalled_uploads or is_private([prompt.notes]))
    profile = [
        line
        for line in prompt.profile
        if not mentions_cycle(line)
        and not (candidate.answer.cycle_day and line.startswith("Readiness today"))
    ]
    notes = prompt.notes if keeps_notes else ""
    return replace(prompt, history=tuple(history), notes=notes, profile=tuple(profile))


def _written(rounds: Sequence[Message]) -> Iterator[str]:
    for message in rounds:
        yield message["content"]
        yield message.get("reasoning_content", "")
        yield from (call["function"]["arguments"] for call in message.get("tool_calls", ()))
