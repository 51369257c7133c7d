"""What the `tune` commands have in common."""

from typing import TYPE_CHECKING, Annotated

import typer

from hyrox_cli.terminal.text import safe

if TYPE_CHECKING:
    from hyrox_coach.tuning.providers.fine_tuning import TuningJob
    from hyrox_coach.tuning.providers.fireworks_account import Account

BaseModel = Annotated[str | None, typer.Option(help="Default: HYROX_TUNE_BASE_MODEL.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would be done, and do nothing.")]
NOTHING_SENT = "Dry run: nothing was sent to Fireworks."


def say(text: str) -> None:
    print(safe(text), flush=True)


def open_account() -> "Account":
    from hyrox_coach.core.settings import load_settings
    from hyrox_coach.tuning.providers.fireworks_account import Account

    return Account(load_settings())


def full_base_model(typed: str | None) -> str:
    from hyrox_coach.core.settings import load_settings

    name = typed or load_settings().tune_base_model
    return name if name.startswith("accounts/") else f"accounts/fireworks/models/{name}"


def describe_job(job: "TuningJob") -> str:
    progress = f", {job.percent}%" if job.percent and not job.ended else ""
    reason = f" ({job.message})" if job.message else ""
    return f"{job.id}: {job.state.replace('_', ' ')}{progress}{reason}."
