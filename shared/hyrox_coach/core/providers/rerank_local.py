"""ms-marco-MiniLM-L6-v2 on the CPU."""

import asyncio
import json
import math
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.core.providers.onnx_models import ModelFiles, open_session

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
WINDOW = 512
# Its logits run from about -11 to 11, where a plain sigmoid would make all good answers equal.
TEMPERATURE = 4


class LocalReranker:
    def __init__(self, folder: Path | None = None) -> None:
        self._files = ModelFiles(REPOSITORY, folder, "HYROX_RERANK_DIR", "reranker_unavailable")
        self._loading = threading.Lock()
        self._model: tuple[Any, Any] | None = None

    async def score(self, query: str, texts: Sequence[str]) -> list[float]:
        # One at a time: no padding, no score that depends on its batch, and a timeout stops it.
        logits = [await asyncio.to_thread(self.logit, query, text) for text in texts]
        return [1 / (1 + math.exp(-logit / TEMPERATURE)) for logit in logits]

    def logit(self, query: str, text: str) -> float:
        tokenizer, session = self._load()
        pair = tokenizer.encode(query, text)
        inputs = {"words": [pair.ids], "sides": [pair.type_ids], "places": [list(range(len(pair)))]}
        return float(session.run(None, inputs)[0].item())

    async def close(self) -> None:
        self._model = None

    def _load(self) -> tuple[Any, Any]:
        with self._loading:
            if self._model is None:
                try:
                    from safetensors.numpy import load_file
                    from tokenizers import Tokenizer

                    from hyrox_coach.core.providers.rerank_graph import classifier_graph
                except ImportError:
                    raise Misconfigured(
                        "HYROX_RERANKER=local needs `pip install 'hyrox-coach[rerank]'`."
                    ) from None
                tokenizer = Tokenizer.from_file(self._files.path("tokenizer.json"))
                tokenizer.no_padding()
                tokenizer.enable_truncation(WINDOW)
                config = json.loads(Path(self._files.path("config.json")).read_bytes())
                weights = load_file(self._files.path("model.safetensors"))
                self._model = tokenizer, open_session(classifier_graph(config, weights))
            return self._model
