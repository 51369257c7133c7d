"""`hyrox-coach experiment`: start, list and stop experiments. `report` has their results."""

from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from hyrox_cli.connect import with_runtime
from hyrox_cli.errors import CommandError
from hyrox_cli.terminal.text import plain_console, safe
from hyrox_coach.experiments.engine import Arm, Experiment, Subject

if TYPE_CHECKING:
    from hyrox_coach.core.runtime import Runtime

app = typer.Typer(
    help="Try a progression, warm-up or model on some athletes.", no_args_is_help=True
)


def _arm(typed: str) -> Arm:
    value, _, weight = typed.rpartition("=")
    try:
        return Arm(value.strip(), float(weight))
    except ValueError:
        raise CommandError(f"Write an arm as VALUE=WEIGHT, like linear=0.5, not {typed}.") from None


@app.command()
def start(
    name: str,
    subject: Subject,
    arms: Annotated[list[str], typer.Argument(help="VALUE=WEIGHT, with the control first.")],
    days: Annotated[int, typer.Option(min=1, max=730, help="It ends by itself after this.")] = 56,
) -> None:
    """Start an experiment, such as: start steps progression linear=0.5 autoregulated=0.5"""
    from hyrox_coach.experiments.store import start_experiment

    async def work(runtime: "Runtime") -> Experiment:
        now = runtime.now()
        experiment = Experiment(name, subject, tuple(map(_arm, arms)), now, now + timedelta(days))
        await start_experiment(runtime.worker_db.as_service(), experiment)
        return experiment

    print(f"{name} runs until {with_runtime(work).planned_end:%Y-%m-%d}.")


@app.command()
def stop(name: str) -> None:
    """Give every athlete the default again. The results so far are kept."""
    from hyrox_coach.experiments.store import stop_experiment

    if not with_runtime(lambda it: stop_experiment(it.worker_db.as_service(), name, it.now())):
        raise CommandError(f"No experiment named {name} is running.")
    print(f"{name} is stopped.")


@app.command("list")
def list_experiments() -> None:
    """Show each experiment's arms and dates."""
    from hyrox_coach.experiments.store import all_experiments

    experiments = with_runtime(lambda runtime: all_experiments(runtime.worker_db.as_service()))
    for each in experiments:
        arms = " ".join(f"{arm.value}={arm.weight:g}" for arm in each.arms)
        dates = f"{each.started_at:%Y-%m-%d} to {each.ends_at:%Y-%m-%d}"
        plain_console().print(safe(f"{each.name}  {each.subject}  {dates}  {arms}"))
    if not experiments:
        print("No experiment has been started.")
