"""Chat completions from Fireworks, or from any server that speaks OpenAI's format."""

import re
from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import httpx2
import openai
from pydantic_core import to_json

from hyrox_coach.core.errors import Unavailable
from hyrox_coach.core.providers.completions import Completion, Delta, ModelChoice
from hyrox_coach.core.settings import FIREWORKS_URL, Settings

Json = dict[str, Any]

# What some servers answer 400 to, and the words by which their refusal is recognised.
_OPTIONAL_PARAMETERS = {
    "reasoning_effort": re.compile(r"reasoning.effort|thinking", re.IGNORECASE),
    "prompt_cache_key": re.compile("prompt_cache_key"),
    "stream_options": re.compile("stream_options"),
    "tools": re.compile(r"tool|function.call", re.IGNORECASE),
}
_NEVER_TAKES_TOOLS = re.compile(r"not support|unsupported|requires --", re.IGNORECASE)
_LONGEST_RETRY_WAIT_S = 3


class ModelFailure(Unavailable):
    default_code = "model_unavailable"


class _Client(openai.AsyncOpenAI):
    def _should_retry(self, response: httpx2.Response) -> bool:
        # The SDK would wait a minute if asked to. An athlete is better served by the fallback.
        asked_s = self._parse_retry_after_header(response.headers) or 0
        return asked_s <= _LONGEST_RETRY_WAIT_S and super()._should_retry(response)


@dataclass
class ChatModel:
    settings: Settings
    _refused: set[tuple[str, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        own_server = self.settings.chat_base_url
        # The Fireworks key goes to Fireworks alone.
        key = self.settings.chat_api_key if own_server else self.settings.fireworks_api_key
        self.key_setting = "HYROX_CHAT_API_KEY" if own_server else "FIREWORKS_API_KEY"
        self.client = _Client(
            base_url=own_server or FIREWORKS_URL,
            api_key=key.get_secret_value() if key else "none",
            timeout=httpx2.Timeout(self.settings.chat_timeout_s, connect=5),
            max_retries=1,
        )

    async def stream(
        self,
        choice: ModelChoice,
        messages: Sequence[Json],
        completion: Completion,
        *,
        tools: Sequence[Json] = (),
        cache_key: str | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> AsyncGenerator[Delta]:
        """Yield text and reasoning as they arrive, and gather the whole reply in `completion`."""
        request: Json = {
            "model": choice.model,
            "messages": messages,
            "temperature": self.settings.chat_temperature,
            "max_tokens": self.settings.answer_tokens + self.settings.reasoning_tokens,
            "reasoning_effort": choice.reasoning_effort,
            "stream_options": {"include_usage": True},
            "prompt_cache_key": cache_key,
            "tools": list(tools) or None,
            **(options or {}),
        }
        try:
            async with await self._open(request) as chunks:
                async for chunk in chunks:
                    for delta in completion.absorb(chunk):
                        yield delta
        except openai.APIStatusError as error:
            raise self._explain(error, choice) from error
        except (openai.APIError, httpx2.HTTPError) as error:
            # Once the reply is whole, a cut can cost only the usage figures.
            if completion.finish_reason is None:
                raise ModelFailure("The language model could not be reached, or broke off.") from (
                    error
                )
        except (ValueError, TypeError, AttributeError) as error:
            raise ModelFailure("The language model sent a reply that cannot be read.") from error
        if completion.finish_reason in (None, "error"):
            raise ModelFailure("The language model broke off before it had finished.")

    async def _open(self, request: Json) -> openai.AsyncStream[Any]:
        model = request["model"]
        body = {
            k: v for k, v in request.items() if v is not None and (model, k) not in self._refused
        }
        while True:
            if "tools" not in body:
                body.pop("tool_choice", None)
            try:
                # Plain JSON skips the SDK's costly models, and keeps Fireworks' own fields.
                return await self.client.post(
                    "/chat/completions",
                    content=to_json(body | {"stream": True}),
                    cast_to=object,
                    stream=True,
                    stream_cls=openai.AsyncStream[object],
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                # A model's own name may hold one of the words, as in kimi-k2-thinking.
                said = str(error).replace(model, "")
                named = (n for n, words in _OPTIONAL_PARAMETERS.items() if words.search(said))
                culprit = next((name for name in named if name in body), "tools")
                if body.pop(culprit, None) is None:
                    raise
                if culprit != "tools" or (
                    _OPTIONAL_PARAMETERS["tools"].search(str(error))
                    and _NEVER_TAKES_TOOLS.search(str(error))
                ):
                    self._refused.add((model, culprit))

    def _explain(self, error: openai.APIStatusError, choice: ModelChoice) -> ModelFailure:
        status = error.status_code
        if status in (404, 410) or "NOT_FOUND" in str(error.body):
            return ModelFailure(
                f"The model {choice.model} is not served; it may have been retired. "
                f"Set {choice.setting} to a current model.",
                code="model_retired",
            )
        if status in (401, 403):
            detail = f"The model provider refused the key. Check {self.key_setting}."
            return ModelFailure(detail, code="model_key_refused")
        if status in (402, 412):
            detail = "The model provider has suspended the account. Check its billing."
            return ModelFailure(detail, code="model_account_suspended")
        if status == 429:
            return ModelFailure("The language model is busy right now.", code="model_busy")
        return ModelFailure(f"The language model is unavailable (HTTP {status}).")

    async def close(self) -> None:
        await self.client.close()
