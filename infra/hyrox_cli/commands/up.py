import os
from contextlib import closing
from typing import Annotated

import typer


def up(
    detach: Annotated[
        bool, typer.Option("--detach", "-d", help="Return when ready, and keep running.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The API's port. Default: 8000, or a free one."),
    ] = None,
    local_model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Chat with a model on this machine: an Ollama tag or a Hugging Face repository.",
        ),
    ] = None,
) -> None:
    """Start the database, Supabase and every function, with a demo athlete."""
    from hyrox_cli.errors import CommandError
    from hyrox_cli.local.home import AlreadyRunning, Home
    from hyrox_cli.terminal.steps import Steps
    from hyrox_cli.terminal.summary import print_next_steps, print_summary
    from hyrox_cli.terminal.text import plain_console

    home, console = Home(), plain_console(outlive_reader=True)

    def announce() -> None:
        running = home.require_running()
        console.print("\nThe coach is ready.\n", style="bold green")
        print_summary(console, home, running)
        print_next_steps(console, home, running, detached=detach)

    if bool(os.environ.get("SUPABASE_URL")) != bool(os.environ.get("DATABASE_URL")):
        console.print("Using a local database: a project needs both SUPABASE_URL and DATABASE_URL.")
    try:
        with closing(Steps(console, announce)) as steps:
            if detach:
                from hyrox_cli.local.detach import start_detached

                start_detached(home, port, local_model, steps)
            else:
                from hyrox_cli.local.stack import run_stack

                run_stack(home, port, local_model, steps)
                console.print("\nStopped. Your data is kept.")
    except AlreadyRunning:
        running = home.require_running()
        other_port = port and not running.api_url.endswith(f":{port}")
        if other_port or (local_model and local_model != running.chat_model):
            raise CommandError(
                f"The coach is already running at {running.api_url}, with other options. "
                "Stop it with `hyrox-coach down`, or set another HYROX_HOME for a second stack."
            ) from None
        console.print("The coach is already running.\n")
        print_summary(console, home, running)
        print_next_steps(console, home, running, detached=True)
