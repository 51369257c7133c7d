"""all-MiniLM-L6-v2 on the CPU, for running without a key."""

import asyncio
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.core.providers.embedder import DIMENSIONS, MINILM, Vector
from hyrox_coach.core.providers.onnx_models import ModelFiles, open_session

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model.onnx"
TOKENIZER_FILE = "tokenizer.json"
# The model was trained on 256 tokens, two of which mark the start and the end.
WINDOW = 254
# Small batches stay in the processor's cache, and let a query in between those of a large file.
TOKENS_PER_BATCH = 1024


class MiniLMEmbedder:
    name = MINILM
    window = WINDOW

    def __init__(self, folder: Path | None = None) -> None:
        self._files = ModelFiles(REPOSITORY, folder, "HYROX_MINILM_DIR", "embedder_unavailable")
        self._loading = threading.Lock()
        self._tokenizer: Any = None
        self._session: Any = None

    def count_tokens(self, text: str) -> int:
        return len(self._load_tokenizer().encode(text, add_special_tokens=False))

    async def embed(self, texts: Sequence[str]) -> list[Vector]:
        rows = await asyncio.to_thread(self._token_ids, texts)
        vectors: dict[int, Vector] = {}
        for batch in _batches_by_length(rows):
            embedded = await asyncio.to_thread(self._run, [rows[index] for index in batch])
            vectors.update(zip(batch, embedded, strict=True))
        return [vectors[index] for index in range(len(rows))]

    async def close(self) -> None:
        self._session = None

    def _token_ids(self, texts: Sequence[str]) -> list[list[int]]:
        tokenizer = self._load_tokenizer()
        rows = (tokenizer.encode(text).ids for text in texts)
        return [[*ids[:-1][: WINDOW + 1], ids[-1]] for ids in rows]

    def _run(self, rows: list[list[int]]) -> list[Vector]:
        import numpy as np

        ids = np.zeros((len(rows), max(map(len, rows))), dtype=np.int64)
        mask = np.zeros_like(ids)
        for index, row in enumerate(rows):
            ids[index, : len(row)] = row
            mask[index, : len(row)] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        pooled = (self._load_session().run(None, inputs)[0] * mask[:, :, None]).sum(axis=1)
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        # Zeros leave cosine unchanged, and let one column hold either embedder's vectors.
        padding = [0.0] * (DIMENSIONS - pooled.shape[1])
        return [vector + padding for vector in pooled.tolist()]

    def _load_tokenizer(self) -> Any:
        if self._tokenizer is not None:
            return self._tokenizer
        with self._loading:
            if self._tokenizer is None:
                try:
                    from tokenizers import Tokenizer
                except ImportError:
                    raise Misconfigured(
                        "Set OPENAI_API_KEY: this installation has no local embedder."
                    ) from None
                tokenizer = Tokenizer.from_file(self._files.path(TOKENIZER_FILE))
                tokenizer.no_padding()
                tokenizer.no_truncation()
                self._tokenizer = tokenizer
            return self._tokenizer

    def _load_session(self) -> Any:
        with self._loading:
            if self._session is None:
                self._session = open_session(self._files.path(MODEL_FILE))
            return self._session


def _batches_by_length(rows: Sequence[list[int]]) -> Iterator[list[int]]:
    """Indexes of rows, grouped so that little of a batch is padding."""
    batch: list[int] = []
    for index in sorted(range(len(rows)), key=lambda index: len(rows[index])):
        if batch and (len(batch) + 1) * len(rows[index]) > TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
