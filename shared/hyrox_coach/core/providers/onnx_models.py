"""What the models that run on this machine's CPU share: their files, tokenizers and sessions."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hyrox_coach.core.errors import Misconfigured, Unavailable


@dataclass(frozen=True)
class ModelFiles:
    repository: str
    # The operator's own copy, and the variable that names it.
    folder: Path | None
    variable: str
    error_code: str

    def path(self, name: str) -> str:
        if self.folder is None:
            return self._from_hub(name)
        if not (self.folder / name).is_file():
            raise Misconfigured(f"{self.variable}: {self.folder} has no {name}.")
        return str(self.folder / name)

    def _from_hub(self, name: str) -> str:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        if isinstance(cached := try_to_load_from_cache(self.repository, name), str):
            return cached
        try:
            return hf_hub_download(self.repository, name)
        except Exception as error:
            raise Unavailable(
                f"Could not download the model {self.repository} from Hugging Face. "
                f"Check the connection, or set {self.variable} to a copy of it.",
                code=self.error_code,
            ) from error


def open_session(model: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = min(4, _usable_cores())
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
