"""Fireworks' rerank endpoint, which its SDK does not cover."""

from collections.abc import Sequence

import httpx
from pydantic import BaseModel, Field, ValidationError

from hyrox_coach.core.errors import Misconfigured, Unavailable

_SETTING_AT_FAULT = {401: "FIREWORKS_API_KEY", 403: "FIREWORKS_API_KEY", 404: "HYROX_RERANK_MODEL"}


class _Ranked(BaseModel):
    index: int
    relevance_score: float = Field(ge=0, le=1)


class _Reply(BaseModel):
    data: list[_Ranked]


class FireworksReranker:
    def __init__(self, url: str, api_key: str, model: str) -> None:
        self._url, self._model = url, model
        # The search sets the time limit, and never retries: an athlete is waiting.
        self._client = httpx.AsyncClient(
            headers={"authorization": f"Bearer {api_key}"}, timeout=None
        )

    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        body = {"model": self._model, "query": query, "documents": texts, "top_n": len(texts)}
        try:
            response = await self._client.post(self._url, json=body)
            if setting := _SETTING_AT_FAULT.get(response.status_code):
                raise Misconfigured(f"Fireworks answered {response.status_code}. Check {setting}.")
            reply = _Reply.model_validate_json(response.raise_for_status().content)
            scores = {item.index: item.relevance_score for item in reply.data}
            return [scores[index] for index in range(len(texts))]
        except (httpx.HTTPError, ValidationError, KeyError) as error:
            raise Unavailable("Fireworks did not rerank.", code="reranker_unavailable") from error

    async def close(self) -> None:
        await self._client.aclose()
