"""ms-marco-MiniLM-L6-v2 on the CPU."""

import asyncio
import math
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.core.providers.onnx_models import ModelFiles

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
FILES = ("config.json", "model.safetensors", "tokenizer.json")
WINDOW = 512
# Its logits run from about -11 to 11, where a plain sigmoid would make all good answers equal.
TEMPERATURE = 4


class LocalReranker:
    def __init__(self, folder: Path | None = None) -> None:
        self._files = ModelFiles(REPOSITORY, folder, "HYROX_RERANK_DIR", "reranker_unavailable")
        self._loading = threading.Lock()
        self._model: Any = None

    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        # One at a time: no padding, no score that depends on its batch, and a timeout stops it.
        logits = [await asyncio.to_thread(self.logit, query, text) for text in texts]
        return [1 / (1 + math.exp(-logit / TEMPERATURE)) for logit in logits]

    def logit(self, query: str, text: str) -> float:
        return float(self._load().predict((query, text), show_progress_bar=False))

    async def close(self) -> None:
        self._model = None

    def _load(self) -> Any:
        with self._loading:
            if self._model is None:
                # PyTorch's threads spin while they wait, which stalls it on a busy machine.
                os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
                try:
                    from sentence_transformers import CrossEncoder
                    from transformers.utils.logging import disable_progress_bar
                except ImportError:
                    raise Misconfigured(
                        "HYROX_RERANKER=local needs `pip install 'hyrox-coach[rerank]'`."
                    ) from None
                disable_progress_bar()
                paths = [Path(self._files.path(name)) for name in FILES]
                self._model = CrossEncoder(str(paths[0].parent), device="cpu", max_length=WINDOW)
            return self._model
