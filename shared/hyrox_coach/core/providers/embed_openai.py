"""OpenAI's text-embedding-3-small, the production embedder."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hyrox_coach.core.errors import CoachError, Misconfigured, Unavailable
from hyrox_coach.core.providers.embedder import DIMENSIONS, OPENAI_SMALL, Vector

if TYPE_CHECKING:
    from openai import APIError, AsyncOpenAI
    from tiktoken import Encoding

WINDOW = 8191
INPUTS_PER_REQUEST = 2048
TOKENS_PER_REQUEST = 300_000


class OpenAIEmbedder:
    name = OPENAI_SMALL
    window = WINDOW

    def __init__(self, *, api_key: str, base_url: str | None, timeout_s: float) -> None:
        self._api_key = api_key
        self._base_url = base_url
        self._timeout_s = timeout_s

    def count_tokens(self, text: str) -> int:
        return len(self._encoding.encode_ordinary(text))

    async def embed(self, texts: Sequence[str]) -> list[Vector]:
        # The API refuses an empty string.
        inputs = [text or " " for text in texts]
        if any(_most_tokens(text) > WINDOW for text in inputs):
            inputs = await asyncio.to_thread(lambda: [self._within_window(t) for t in inputs])
        return [vector for batch in _batches(inputs) for vector in await self._request(batch)]

    async def close(self) -> None:
        if client := vars(self).pop("_client", None):
            await client.close()

    async def _request(self, inputs: list[str]) -> list[Vector]:
        import openai

        try:
            reply = await self._client.embeddings.create(
                model=self.name, input=inputs, dimensions=DIMENSIONS
            )
            by_index = {item.index: item.embedding for item in reply.data}
            vectors = [by_index[index] for index in range(len(inputs))]
        except openai.APIError as error:
            raise _explained(error) from error
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise _unavailable("sent a reply without a vector for each text") from error
        if any(len(vector) != DIMENSIONS for vector in vectors):
            raise Misconfigured(
                f"OPENAI_BASE_URL: the server's vectors do not have {DIMENSIONS} dimensions."
            )
        return vectors

    def _within_window(self, text: str) -> str:
        tokens = self._encoding.encode_ordinary(text)
        if len(tokens) <= WINDOW:
            return text
        return self._encoding.decode(tokens[:WINDOW], errors="ignore")

    @cached_property
    def _client(self) -> "AsyncOpenAI":
        from openai import AsyncOpenAI

        return AsyncOpenAI(api_key=self._api_key, base_url=self._base_url, timeout=self._timeout_s)

    @cached_property
    def _encoding(self) -> "Encoding":
        import tiktoken

        try:
            return tiktoken.get_encoding("cl100k_base")
        except (OSError, ValueError) as error:
            raise Unavailable(
                "Could not download tiktoken's cl100k_base vocabulary. "
                "Check the connection, or set TIKTOKEN_CACHE_DIR to a folder that holds it.",
                code="embedder_unavailable",
            ) from error


def _most_tokens(text: str) -> int:
    """A token is at least one byte, so this bound needs no vocabulary."""
    return len(text.encode())


def _batches(inputs: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    tokens = 0
    for text in inputs:
        size = min(_most_tokens(text), WINDOW + 1)
        if len(batch) == INPUTS_PER_REQUEST or tokens + size > TOKENS_PER_REQUEST:
            yield batch
            batch, tokens = [], 0
        batch.append(text)
        tokens += size
    if batch:
        yield batch


def _explained(error: "APIError") -> CoachError:
    status = getattr(error, "status_code", None)
    if status in (401, 403):
        return Misconfigured("OpenAI refused the key. Check OPENAI_API_KEY.")
    if status == 404:
        return Misconfigured(f"The server does not offer {OPENAI_SMALL}. Check OPENAI_BASE_URL.")
    if error.code == "insufficient_quota":
        return Misconfigured("The account behind OPENAI_API_KEY is out of credit.")
    return _unavailable(f"answered {status}" if status else "did not answer")


def _unavailable(what: str) -> Unavailable:
    return Unavailable(
        f"The embedding service {what}. Try again in a moment.", code="embedder_unavailable"
    )
