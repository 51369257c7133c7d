"""`hyrox-coach tune`: from a training export to adapters that answer."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hyrox_cli.commands import tune_serving
from hyrox_cli.commands.tune_shared import (
    NOTHING_SENT,
    BaseModel,
    DryRun,
    describe_job,
    full_base_model,
    open_account,
    say,
)
from hyrox_cli.connect import with_runtime
from hyrox_cli.errors import CommandError

if TYPE_CHECKING:
    from hyrox_coach.tuning.dataset.spool import DataFile
    from hyrox_coach.tuning.providers.fine_tuning import Tuner, TuningJob
    from hyrox_coach.tuning.store.exports import ExportRecord

app = typer.Typer(
    help="Fine-tune on Fireworks. Only `launch` and `deploy` start anything that is billed.",
    no_args_is_help=True,
)

Export = Annotated[str | None, typer.Argument(help="An export's id. Default: the newest.")]
MethodOption = Annotated[Literal["sft", "dpo"], typer.Option(help="dpo learns from the pairs.")]
Anyway = Annotated[bool, typer.Option("--anyway", help="Even if athletes in it have withdrawn.")]


def _export(export_id: str | None) -> "ExportRecord":
    from hyrox_coach.tuning.service.fine_tuning import find_export

    return with_runtime(lambda runtime: find_export(runtime.worker_db.as_service(), export_id))


def _check_consent(export: "ExportRecord", *, go_on: bool) -> None:
    from hyrox_coach.tuning.service.fine_tuning import consent_warning

    if warning := consent_warning(export):
        print(f"Warning: {warning}", file=sys.stderr)
        if not go_on:
            raise CommandError(
                "Make a new export with `hyrox-coach invoke export-training`, or add --anyway."
            )


def _upload(export: "ExportRecord", files: "list[DataFile]", tuner: "Tuner | None") -> None:
    """With no tuner, it only checks the files."""
    from hyrox_coach.tuning.service.fine_tuning import dataset_id, verified_copy

    for file in files:
        dataset = dataset_id(export, file)
        if tuner and tuner.has_dataset(dataset):
            say(f"{dataset} is already uploaded.")
            continue
        with verified_copy(export, file) as path:
            size = f"{file.examples:,} lines, {file.bytes / 1e6:.1f} MB"
            say(f"{'Uploading' if tuner else 'Would upload'} {file.name} ({size}) as {dataset}.")
            if tuner:
                tuner.upload(dataset, path, file.examples)


@app.command()
def exports() -> None:
    """List the training exports, and warn of any whose athletes have withdrawn."""
    from hyrox_coach.tuning.service.export import examples_in
    from hyrox_coach.tuning.service.fine_tuning import consent_warning
    from hyrox_coach.tuning.store.exports import completed_exports

    listed = with_runtime(lambda runtime: completed_exports(runtime.worker_db.as_service()))
    for export in listed:
        examples, pairs = (examples_in(export.manifest, method) for method in ("sft", "dpo"))
        say(f"{export.id}  {examples:,} examples, {pairs:,} pairs  {export.location}")
        if warning := consent_warning(export):
            say(f"  Warning: {warning}")
    if not listed:
        say("There is no export yet. Make one with `hyrox-coach invoke export-training`.")


@app.command()
def upload(
    export: Export = None,
    method: MethodOption = "sft",
    dry_run: DryRun = False,
    anyway: Anyway = False,
) -> None:
    """Check an export's files, and upload them as datasets."""
    from hyrox_coach.tuning.providers.fine_tuning import Tuner
    from hyrox_coach.tuning.service.fine_tuning import files_for

    record = _export(export)
    _check_consent(record, go_on=anyway or dry_run)
    _upload(
        record, list(files_for(record, method).values()), None if dry_run else Tuner(open_account())
    )
    say(NOTHING_SENT if dry_run else f"Next: hyrox-coach tune launch {record.id} --method {method}")


@app.command()
def launch(
    export: Export = None,
    method: MethodOption = "sft",
    base_model: BaseModel = None,
    warm_start: Annotated[str | None, typer.Option(help="An adapter to go on from.")] = None,
    lora_rank: Annotated[int, typer.Option(min=1, max=64)] = 16,
    epochs: Annotated[int, typer.Option(min=1, max=100)] = 2,
    learning_rate: float = 1e-4,
    name: Annotated[str | None, typer.Option(help="The id of the job and its adapter.")] = None,
    dry_run: DryRun = False,
    anyway: Anyway = False,
) -> None:
    """Start a LoRA job, uploading first if need be. Billed, and never started twice."""
    from hyrox_coach.tuning.providers.fine_tuning import Recipe, Tuner
    from hyrox_coach.tuning.providers.fireworks_account import checked_id
    from hyrox_coach.tuning.service.fine_tuning import dataset_id, files_for, job_id

    if not 0 < learning_rate < 1:
        raise CommandError("--learning-rate must be above 0 and below 1, like 1e-4.")
    if base_model and warm_start:
        raise CommandError("Give --base-model or --warm-start: an adapter has its own base.")
    record = _export(export)
    _check_consent(record, go_on=anyway or dry_run)
    files = files_for(record, method)
    datasets = {split: dataset_id(record, file) for split, file in files.items()}
    base = None if warm_start else full_base_model(base_model)
    train, validation = datasets["train"], datasets.get("validation")
    recipe = Recipe(method, train, validation, base, warm_start, lora_rank, epochs, learning_rate)
    name = checked_id(name or job_id(record, recipe))
    described = (
        f"{name}: {method} on {warm_start or base}, LoRA rank {lora_rank}, {epochs} epochs, "
        f"learning rate {learning_rate:g}."
    )
    if dry_run:
        _upload(record, list(files.values()), None)
        say(f"Would launch {described}\n{NOTHING_SENT}")
        return

    tuner = Tuner(open_account())
    job, launched = tuner.job(name), False
    if job is None:
        tuner.require_tunable(recipe)
        _upload(record, list(files.values()), tuner)
        job, launched = tuner.launch(name, recipe)
    if job.dataset != recipe.dataset:
        raise CommandError(f"A job named {name} exists for other data. Choose another --name.")
    if job.ended and not job.succeeded:
        raise CommandError(f"{describe_job(job)} To try again, give the job a new --name.")
    say(f"Launched {described}" if launched else f"Already launched. {describe_job(job)}")
    say(f"Next: hyrox-coach tune watch {name}")


def _job(tuner: "Tuner", name: str) -> "TuningJob":
    from hyrox_coach.tuning.providers.fireworks_account import checked_id, last_part

    if job := tuner.job(checked_id(last_part(name))):
        return job
    raise CommandError(f"There is no job named {name}. `hyrox-coach tune status` lists them.")


@app.command()
def watch(job: str) -> None:
    """Follow a job to its end. Stopping this leaves the job running."""
    from hyrox_coach.core.errors import Unavailable
    from hyrox_coach.tuning.providers.fine_tuning import Tuner
    from hyrox_coach.tuning.providers.fireworks_account import wait_for

    tuner, shown = Tuner(open_account()), ""

    def ended() -> "TuningJob | None":
        nonlocal shown
        try:
            now = _job(tuner, job)
        except Unavailable:
            # A job takes hours, and an outage in the middle must not end the watch.
            if not shown:
                raise
            return None
        if not now.ended and shown != (shown := describe_job(now)):
            say(shown)
        return now if now.ended else None

    last = wait_for(ended, f"{job} has not ended", 7 * 24 * 3600)
    if not last.succeeded:
        raise CommandError(describe_job(last))
    say(f"{describe_job(last)} Its adapter is {last.adapter}")
    say(f"Next: hyrox-coach tune deploy NAME, then hyrox-coach tune load NAME {last.id}")


@app.command()
def cancel(job: str, dry_run: DryRun = False) -> None:
    """Stop a job."""
    from hyrox_coach.tuning.providers.fine_tuning import Tuner

    if dry_run:
        say(f"Would cancel {job}.\n{NOTHING_SENT}")
        return
    tuner = Tuner(open_account())
    if not (found := _job(tuner, job)).ended or found.state == "paused":
        tuner.cancel(found)
    say(describe_job(_job(tuner, job)))


@app.command()
def discard(
    export: str,
    files_only: Annotated[bool, typer.Option("--files-only", help="If never uploaded.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Delete an export's files, and its datasets on Fireworks."""
    from hyrox_coach.tuning.providers.export_store import store_at
    from hyrox_coach.tuning.providers.fine_tuning import Tuner
    from hyrox_coach.tuning.service.fine_tuning import data_files, dataset_id
    from hyrox_coach.tuning.store.exports import forget

    record = _export(export)
    datasets = [] if files_only else [dataset_id(record, file) for file in data_files(record)]
    if dry_run:
        say(f"Would delete {', '.join([record.location, *datasets])}.\n{NOTHING_SENT}")
        return
    if datasets:
        tuner = Tuner(open_account())
        for job in tuner.jobs():
            if job.dataset in datasets:
                say(f"{job.adapter} learned from it, and stays until you delete it on Fireworks.")
        for dataset in filter(tuner.remove_dataset, datasets):
            say(f"Deleted the dataset {dataset}.")
    store_at(record.location).remove()
    with_runtime(lambda runtime: forget(runtime.worker_db.as_service(), record.id))
    say(f"Deleted {record.location}.")


for command in (tune_serving.deploy, tune_serving.load, tune_serving.teardown, tune_serving.status):
    app.command()(command)
