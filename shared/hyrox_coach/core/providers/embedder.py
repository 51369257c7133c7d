"""What every embedder offers, and which one the settings choose."""

from collections.abc import Sequence
from typing import Protocol

from hyrox_coach.core.settings import Settings

DIMENSIONS = 1024
MINILM = "all-MiniLM-L6-v2"
OPENAI_SMALL = "text-embedding-3-small"

Vector = list[float]


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Recorded on each chunk. Vectors made under different names are never compared."""

    @property
    def window(self) -> int:
        """The most tokens of one text that the model reads. The rest is ignored."""

    def count_tokens(self, text: str) -> int:
        """Blocks while the vocabulary loads, so call it off the event loop."""

    async def embed(self, texts: Sequence[str]) -> list[Vector]:
        """One unit vector of DIMENSIONS numbers for each text. Raises CoachError on failure."""

    async def close(self) -> None: ...


def create_embedder(settings: Settings) -> Embedder:
    """Cheap: models, vocabularies and SDKs load on first use."""
    if settings.openai_api_key:
        from hyrox_coach.core.providers.embed_openai import OpenAIEmbedder

        return OpenAIEmbedder(
            api_key=settings.openai_api_key.get_secret_value(),
            base_url=settings.openai_base_url,
            timeout_s=settings.embedding_timeout_s,
        )

    from hyrox_coach.core.providers.embed_minilm import MiniLMEmbedder

    return MiniLMEmbedder(folder=settings.minilm_dir)
