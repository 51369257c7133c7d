"""The `tune` commands that serve adapters."""

from functools import partial
from typing import Annotated

import typer

from hyrox_cli.commands.tune_shared import (
    NOTHING_SENT,
    BaseModel,
    DryRun,
    describe_job,
    full_base_model,
    open_account,
    say,
)
from hyrox_cli.errors import CommandError
from hyrox_coach.core.errors import Invalid

_READY_WITHIN_S = 3600


def deploy(
    name: str,
    base_model: BaseModel = None,
    shape: Annotated[str | None, typer.Option(help="A deployment shape. It must be BF16.")] = None,
    max_replicas: Annotated[int, typer.Option(min=1)] = 1,
    dry_run: DryRun = False,
) -> None:
    """Create a deployment that takes adapters. Its GPUs are billed until it is idle for an hour."""
    from hyrox_coach.tuning.providers.fine_tuning_serving import Serving
    from hyrox_coach.tuning.providers.fireworks_account import checked_id, wait_for

    base = full_base_model(base_model)
    described = f"{checked_id(name)}: {base} with adapters, 0 to {max_replicas} replicas."
    if dry_run:
        say(f"Would deploy {described}\n{NOTHING_SENT}")
        return
    serving = Serving(open_account())
    created = serving.deploy(name, base, shape, max_replicas)
    say(f"Deploying {described}" if created else f"{name} exists already.")
    say(f"Its GPUs are billed while they run. To end that: hyrox-coach tune teardown {name}")
    wait_for(lambda: serving.is_ready(name), f"{name} is not ready", _READY_WITHIN_S)
    say(f"{name} is ready. Next: hyrox-coach tune load {name} ADAPTER")


def load(deployment: str, adapters: list[str], dry_run: DryRun = False) -> None:
    """Load adapters on a deployment, and print the model id of each."""
    from hyrox_coach.tuning.providers.fine_tuning_serving import Serving
    from hyrox_coach.tuning.providers.fireworks_account import checked_id, wait_for

    checked_id(deployment)
    if dry_run:
        say(f"Would load {', '.join(adapters)} on {deployment}.\n{NOTHING_SENT}")
        return
    serving = Serving(open_account())
    target = serving.require(deployment)
    for adapter in adapters:
        serving.require_fit(target, adapter)
    wait_for(partial(serving.is_ready, deployment), f"{deployment} is not ready", _READY_WITHIN_S)
    for adapter in adapters:
        serving.load(deployment, adapter)
        is_loaded = partial(serving.is_loaded, deployment, adapter)
        wait_for(is_loaded, f"{adapter} has not loaded", _READY_WITHIN_S)
        say(serving.address(deployment, adapter))


def teardown(
    deployment: str,
    force: Annotated[bool, typer.Option("--force", help="Even if it is in use.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Delete a deployment, which ends its billing. Its adapters stay in the account."""
    from hyrox_coach.tuning.providers.fine_tuning_serving import Serving
    from hyrox_coach.tuning.providers.fireworks_account import checked_id

    checked_id(deployment)
    if dry_run:
        say(f"Would delete {deployment} and unload its adapters.\n{NOTHING_SENT}")
        return
    serving = Serving(open_account())
    exists = serving.deployment(deployment) is not None
    if exists:
        # First, so that a refusal leaves the deployment serving as it was.
        try:
            serving.remove(deployment, even_in_use=force)
        except Invalid as refusal:
            raise CommandError(f"{refusal.detail} To delete it anyway, add --force.") from None
    for loaded in serving.loaded(deployment):
        serving.unload(loaded)
    say(f"Deleted {deployment}." if exists else f"There is no deployment named {deployment}.")


def status() -> None:
    """List the account's jobs, deployments and loaded adapters."""
    from hyrox_coach.tuning.providers.fine_tuning import Tuner
    from hyrox_coach.tuning.providers.fine_tuning_serving import Serving
    from hyrox_coach.tuning.providers.fireworks_account import last_part

    serving = Serving(account := open_account())
    say("\n".join(map(describe_job, Tuner(account).jobs())) or "No jobs.")
    for each in (deployments := serving.deployments()):
        name = last_part(each.name)
        say(f"Deployment {name}: {(each.state or 'unknown').lower()}, {each.base_model}")
        for loaded in serving.loaded(name):
            say(f"  {serving.address(name, loaded.model or '')}")
    if not deployments:
        say("No deployments.")
