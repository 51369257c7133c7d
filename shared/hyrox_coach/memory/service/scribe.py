"""The language model's part in memory. What it writes is checked, and rules stand in for it."""

import asyncio
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from hyrox_coach.content.files import read_content
from hyrox_coach.core.errors import Unavailable
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.providers.completions import Completion, everyday_model
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.text import shorten, storable
from hyrox_coach.memory.engine.echoes import words_of
from hyrox_coach.memory.engine.facts import LONGEST_FACT, Memory, fact_from
from hyrox_coach.memory.engine.summary import TITLE_CHARS, Said, within_limit
from hyrox_coach.memory.service.learning import Heard
from hyrox_coach.memory.service.sensitive import is_sensitive
from hyrox_coach.memory.store.summaries import Message

_REPLY_TOKENS = 1200
_TEMPERATURE = 0.2
_ATHLETE_CHARS, _COACH_CHARS = 2000, 700
_SUMMARY_CHARS = 4000
_FACTS_PER_MESSAGE = 3
_THINKING = re.compile(r"(?s)^.*</think>")
_TITLE = re.compile(r"(?i)^[#* ]*title[*: ]*:[* ]*(.+)\n")
# Data, or a refusal.
_NO_SUMMARY = re.compile(
    r"(?i)\s*(?:[{\[<]|```|(?:i['’]m |i am )?sorry\b|i can(?:not|['’]t)\b|as an ai\b)"
)
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")


class _ProposedFact(BaseModel):
    message: int
    quote: str = Field(min_length=4)
    text: str = Field(min_length=4, max_length=LONGEST_FACT)
    replaces: list[int] = []


class Scribe:
    """For one job. Once the model has failed it is left alone, as each failure can take minutes."""

    def __init__(self, runtime: Runtime) -> None:
        self._settings = runtime.settings
        self._model = runtime.chat_model

    async def summary(
        self, previous: str | None, messages: Sequence[Said]
    ) -> tuple[str, str | None] | None:
        """The new summary, and a title if the model gave one."""
        lines = [
            {"athlete": shorten(said.text, _ATHLETE_CHARS)}
            if said.role == "user"
            else {"coach": shorten(said.text, _COACH_CHARS), "saved": list(said.saved)}
            for said in messages
        ]
        reply = await self._ask("summary", {"summary_so_far": previous, "new_messages": lines})
        title = _TITLE.match(reply)
        summary = re.sub(r"(?i)^\W*summary\W*:\W*", "", reply[title.end() :] if title else reply)
        if not re.search(r"\w\w", summary) or _NO_SUMMARY.match(summary):
            return None
        name = shorten(title[1].strip(' "*'), TITLE_CHARS) if title else None
        return within_limit(summary[:_SUMMARY_CHARS]), name or None

    async def facts(self, messages: Sequence[Message], known: Sequence[Memory]) -> list[Heard]:
        """The model sees only the athlete's words, and must quote them."""
        task = {
            "known": {number: memory.text for number, memory in enumerate(known, 1)},
            "messages": {n: shorten(m.text, _ATHLETE_CHARS) for n, m in enumerate(messages, 1)},
        }
        reply = await self._ask("facts", task, response_format={"type": "json_object"})
        try:
            items = list(json.loads(reply[reply.find("{") : reply.rfind("}") + 1])["facts"])
        except (ValueError, KeyError, TypeError, RecursionError):
            return []
        heard: list[Heard] = []
        for item in items:
            if (each := _checked(item, messages, known)) and (
                sum(other.message_id == each.message_id for other in heard) < _FACTS_PER_MESSAGE
            ):
                heard.append(each)
        return heard

    async def comment_on_week(self, findings: Sequence[str]) -> str | None:
        reply = await self._ask("review", {"findings": findings})
        given = set(_FIGURE.findall(" ".join(findings)))
        is_prose = 5 <= len(reply.split()) <= 150 and reply[0].isalpha()
        return reply if is_prose and set(_FIGURE.findall(reply)) <= given else None

    async def _ask(self, prompt: str, data: dict[str, Any], **options: Any) -> str:
        if self._model is None:
            return ""
        messages = [
            {"role": "system", "content": read_content(f"prompts/{prompt}.md")},
            {"role": "user", "content": json.dumps(data, ensure_ascii=False)},
        ]
        # A reasoning model spends its allowance before it writes a word.
        options |= {
            "temperature": _TEMPERATURE,
            "max_tokens": _REPLY_TOKENS + self._settings.reasoning_tokens,
        }
        completion, choice = Completion(), everyday_model(self._settings)
        try:
            async with asyncio.timeout(self._settings.turn_timeout_s):
                async for _ in self._model.stream(choice, messages, completion, options=options):
                    pass
        except (Unavailable, TimeoutError) as error:
            log_failure("memory_model_failed", error, task=prompt)
            # Some servers refuse JSON mode, and the prompt asks for JSON anyway.
            if "response_format" in options:
                return await self._ask(prompt, data)
            self._model = None
            return ""
        cut_short = completion.finish_reason in ("length", "content_filter")
        return "" if cut_short else _THINKING.sub("", completion.text).strip()


def _checked(item: Any, messages: Sequence[Message], known: Sequence[Memory]) -> Heard | None:
    try:
        proposed = _ProposedFact.model_validate(item)
    except ValidationError:
        return None
    if not 1 <= proposed.message <= len(messages):
        return None
    source, text = messages[proposed.message - 1], " ".join(storable(proposed.text).split())
    words, said = words_of(text), words_of(source.text)
    figures = {word for word in words if not word.isalpha()}
    if (
        _bare(proposed.quote) not in _bare(source.text)
        or not words & words_of(proposed.quote)
        or not figures <= said
        or 2 * len(words & said) < len(words)
        or text.endswith("?")
        or is_sensitive(text)
    ):
        return None
    fact = replace(fact_from(text, proposed.quote), origin="model")
    replaced = [known[n - 1].id for n in proposed.replaces[:3] if 1 <= n <= len(known)]
    return Heard(fact, source.id, source.text, replaced)


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
