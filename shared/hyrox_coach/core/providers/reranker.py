"""What every cross-encoder offers, and which one the settings choose."""

from collections.abc import Sequence
from typing import Protocol

from hyrox_coach.core.settings import Settings, required


class Reranker(Protocol):
    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """How well each text answers the query, from 0 to 1. Raises CoachError on failure."""

    async def close(self) -> None: ...


def create_reranker(settings: Settings) -> Reranker:
    if settings.reranker == "fireworks":
        from hyrox_coach.core.providers.rerank_fireworks import FireworksReranker

        key = required(settings.fireworks_api_key, "fireworks_api_key").get_secret_value()
        return FireworksReranker(settings.rerank_url, key, settings.rerank_model)

    from hyrox_coach.core.providers.rerank_local import LocalReranker

    return LocalReranker(settings.rerank_dir)
