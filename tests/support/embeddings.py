"""Real MiniLM vectors, kept on disk between test runs."""

import hashlib
import os
import sqlite3
from array import array
from contextlib import closing
from functools import cache
from pathlib import Path

from hyrox_coach.core.providers.embed_minilm import MODEL_FILE, MiniLMEmbedder

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hyrox-coach"


class CachedEmbedder:
    """`embedded` lists every text that was asked for, whether the cache had it or not."""

    def __init__(self, *, name=None):
        self.inner = _minilm()
        self.name = name or self.inner.name
        self.window = self.inner.window
        self.embedded = []

    def count_tokens(self, text):
        return self.inner.count_tokens(text)

    async def embed(self, texts):
        self.embedded.extend(texts)
        with closing(_open_cache()) as disk:
            vectors = {text: _read(disk, self._key(text)) for text in texts}
            if missing := [text for text, vector in vectors.items() if vector is None]:
                fresh = [array("f", vector) for vector in await self.inner.embed(missing)]
                vectors.update(zip(missing, fresh, strict=True))
                with disk:
                    disk.executemany(
                        "insert or ignore into vectors values (?, ?)",
                        [(self._key(text), vectors[text].tobytes()) for text in missing],
                    )
        return [vectors[text].tolist() for text in texts]

    async def close(self):
        """The model serves the whole run."""

    def _key(self, text):
        return hashlib.sha256(f"{self.inner.name}\n{MODEL_FILE}\n{text}".encode()).digest()


def cached_embedder():
    return CachedEmbedder()


@cache
def _minilm():
    return MiniLMEmbedder()


def _open_cache():
    CACHE.mkdir(parents=True, exist_ok=True)
    disk = sqlite3.connect(CACHE / "test-vectors.sqlite", timeout=30)
    disk.execute("pragma synchronous = off")
    disk.execute("create table if not exists vectors (key blob primary key, vector blob)")
    return disk


def _read(disk, key):
    row = disk.execute("select vector from vectors where key = ?", (key,)).fetchone()
    return array("f", row[0]) if row else None
