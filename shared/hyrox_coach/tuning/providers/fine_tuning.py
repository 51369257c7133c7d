"""Fireworks' datasets and fine-tuning jobs. Each create names its resource, so none runs twice."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import fireworks
import httpx
from fireworks.lib.dataset_upload import upload_dataset_shards
from fireworks.types import DpoJob, SupervisedFineTuningJob
from fireworks.types.shared_params import TrainingConfig

from hyrox_coach.core.errors import CoachError, Invalid
from hyrox_coach.tuning.providers.fireworks_account import (
    Account,
    create_once,
    explained,
    found,
    last_part,
    wait_for,
)

DIRECT_UPLOAD_BYTES = 150_000_000
_UPLOAD_TIMEOUT_S = 600
_SUCCEEDED = ("completed", "early_stopped")
# A paused job waits for the operator, so there is nothing more to watch.
_ENDED = (*_SUCCEEDED, "failed", "cancelled", "expired", "paused")


@dataclass(frozen=True)
class Recipe:
    method: Literal["sft", "dpo"]
    dataset: str
    validation: str | None
    base_model: str | None
    warm_start: str | None
    """An adapter to go on from, which stands in place of the base model."""
    lora_rank: int
    epochs: int
    learning_rate: float


@dataclass(frozen=True)
class TuningJob:
    id: str
    method: str
    state: str
    dataset: str
    adapter: str | None
    percent: int | None
    message: str | None

    @property
    def ended(self) -> bool:
        return self.state in _ENDED

    @property
    def succeeded(self) -> bool:
        return self.state in _SUCCEEDED


@dataclass(frozen=True)
class Tuner:
    account: Account

    def has_dataset(self, dataset_id: str) -> bool:
        dataset = found(lambda: self.account.sdk.datasets.get(dataset_id))
        if dataset and dataset.status and dataset.status.code not in (None, "OK"):
            raise Invalid(f"Fireworks rejected the dataset {dataset_id}: {dataset.status.message}")
        return bool(dataset and dataset.state == "READY")

    def upload(self, dataset_id: str, file: Path, examples: int) -> None:
        sdk = self.account.sdk
        create_once(
            lambda: found(lambda: sdk.datasets.get(dataset_id)),
            lambda: sdk.datasets.create(
                dataset_id=dataset_id, dataset={"example_count": str(examples), "user_uploaded": {}}
            ),
        )
        try:
            with explained():
                if file.stat().st_size > DIRECT_UPLOAD_BYTES:
                    self._upload_large(dataset_id, file)
                else:
                    sdk.datasets.upload(dataset_id, file=file, timeout=_UPLOAD_TIMEOUT_S)
        except CoachError:
            if not self.has_dataset(dataset_id):
                raise
        wait_for(lambda: self.has_dataset(dataset_id), f"{dataset_id} is not ready", 1800)

    def _upload_large(self, dataset_id: str, file: Path) -> None:
        try:
            upload_dataset_shards(self.account.sdk, dataset_id, str(file))
        except httpx.HTTPStatusError as error:
            if error.response.status_code != httpx.codes.PRECONDITION_FAILED:
                raise
            # An interrupted run had already stored the file.
            self.account.sdk.datasets.validate_upload(dataset_id, body={})

    def remove_dataset(self, dataset_id: str) -> bool:
        return found(lambda: [self.account.sdk.datasets.delete(dataset_id)]) is not None

    def require_tunable(self, recipe: Recipe) -> None:
        model = self.account.model(recipe.warm_start or recipe.base_model or "")
        # Fireworks' JSON may leave out a flag that is false, so only a plain no stops a launch.
        if recipe.base_model and model.tunable is False:
            raise Invalid(
                f"Fireworks cannot tune {recipe.base_model}. Choose another with --base-model or "
                "HYROX_TUNE_BASE_MODEL."
            )

    def launch(self, job_id: str, recipe: Recipe) -> tuple[TuningJob, bool]:
        """The adapter takes the job's id."""
        return create_once(lambda: self.job(job_id), lambda: _job(self._create(job_id, recipe)))

    def _create(self, job_id: str, recipe: Recipe) -> SupervisedFineTuningJob | DpoJob:
        sdk, path, omit = self.account.sdk, self.account.path, fireworks.omit
        dataset, output = path("datasets", recipe.dataset), path("models", job_id)
        validation = path("datasets", recipe.validation) if recipe.validation else omit
        adapter = recipe.warm_start and path("models", recipe.warm_start)
        if recipe.method == "sft":
            return sdk.supervised_fine_tuning_jobs.create(
                supervised_fine_tuning_job_id=job_id,
                dataset=dataset,
                evaluation_dataset=validation,
                base_model=recipe.base_model or omit,
                warm_start_from=adapter or omit,
                output_model=output,
                lora_rank=recipe.lora_rank,
                epochs=recipe.epochs,
                learning_rate=recipe.learning_rate,
            )
        config: TrainingConfig = {
            "output_model": output,
            "lora_rank": recipe.lora_rank,
            "epochs": recipe.epochs,
            "learning_rate": recipe.learning_rate,
        }
        if adapter:
            config["warm_start_from"] = adapter
        if recipe.base_model:
            config["base_model"] = recipe.base_model
        return sdk.dpo_jobs.create(
            dpo_job_id=job_id,
            dataset=dataset,
            evaluation_dataset=validation,
            training_config=config,
            # Left out, the method would be GRPO.
            loss_config={"method": "DPO"},
        )

    def job(self, job_id: str) -> TuningJob | None:
        sdk = self.account.sdk
        supervised = found(lambda: sdk.supervised_fine_tuning_jobs.get(job_id))
        job = supervised or found(lambda: sdk.dpo_jobs.get(job_id))
        return _job(job) if job else None

    def jobs(self) -> list[TuningJob]:
        sdk = self.account.sdk
        with explained():
            supervised = [_job(job) for job in sdk.supervised_fine_tuning_jobs.list()]
            return supervised + [_job(job) for job in sdk.dpo_jobs.list()]

    def cancel(self, job: TuningJob) -> None:
        sdk = self.account.sdk
        with explained():
            jobs = sdk.dpo_jobs if job.method == "dpo" else sdk.supervised_fine_tuning_jobs
            jobs.cancel(job.id, body={})


def _job(job: SupervisedFineTuningJob | DpoJob) -> TuningJob:
    if isinstance(job, DpoJob):
        method, percent = "dpo", None
        adapter = job.training_config.output_model if job.training_config else None
    else:
        method, percent = "sft", job.job_progress.percent if job.job_progress else None
        adapter = job.output_model
    return TuningJob(
        id=last_part(job.name),
        method=method,
        state=(job.state or "unspecified").removeprefix("JOB_STATE_").lower(),
        dataset=last_part(job.dataset),
        adapter=adapter,
        percent=percent,
        message=job.status.message if job.status else None,
    )
