"""What every embedder offers."""

from collections.abc import Sequence
from typing import Protocol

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
