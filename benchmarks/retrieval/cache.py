"""Keeps an embedder's vectors on disk, so that only the first run of a benchmark pays for them."""

import hashlib
import sqlite3
import tempfile
from array import array
from collections.abc import Sequence
from pathlib import Path

from hyrox_coach.core.providers.embedder import Embedder, Vector

CACHE = Path(tempfile.gettempdir()) / "hyrox-benchmarks"


class CachedEmbedder:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self.name, self.window = embedder.name, embedder.window
        CACHE.mkdir(exist_ok=True)
        self._file = sqlite3.connect(CACHE / f"{embedder.name}.sqlite", timeout=60)
        self._file.execute("create table if not exists vectors (text primary key, vector)")

    def count_tokens(self, text: str) -> int:
        return self._embedder.count_tokens(text)

    async def embed(self, texts: Sequence[str]) -> list[Vector]:
        if missing := [text for text in texts if self._stored(text) is None]:
            vectors = (array("f", v).tobytes() for v in await self._embedder.embed(missing))
            with self._file:
                rows = zip(map(_key, missing), vectors, strict=True)
                self._file.executemany("replace into vectors values (?, ?)", rows)
        return [array("f", self._stored(text) or b"").tolist() for text in texts]

    async def close(self) -> None:
        self._file.close()
        await self._embedder.close()

    def _stored(self, text: str) -> bytes | None:
        found = self._file.execute("select vector from vectors where text = ?", (_key(text),))
        return next((row[0] for row in found.fetchall()), None)


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
