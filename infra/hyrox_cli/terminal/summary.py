"""What `up` and `status` say about a running stack."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

from hyrox_cli.local.client_build import client_problem
from hyrox_cli.local.home import Home, Running
from hyrox_cli.terminal.text import one_line

FIRST_QUESTION = "What do Pro women push on the sled, and how should I pace it?"
NO_MODEL = "none: answers come from the rules table and the guides"


def print_summary(console: Console, home: Home, running: Running) -> None:
    rows = {
        "App": client_problem(home) or running.api_url,
        "API": running.api_url,
        "API docs": f"{running.api_url}/docs",
        "Supabase": running.supabase_url,
        "Publishable key": running.publishable_key or "not set (SUPABASE_PUBLISHABLE_KEY)",
        "Chat model": running.chat_model or NO_MODEL,
        "Data and logs": str(home.path),
    }
    for label, value in rows.items():
        console.print(Text.assemble((f"  {label:<17}", "dim"), one_line(value)))


def print_next_steps(console: Console, home: Home, running: Running, *, detached: bool) -> None:
    command = command_line(home)
    if not client_problem(home):
        console.print(Text.assemble("\nOpen ", (running.api_url, "cyan"), " in a browser."))
    console.print("\nTry:" if detached else "\nLeave this running. In another terminal, try:")
    console.print(f'  {command} ask "{FIRST_QUESTION}"', style="cyan")
    console.print(f"  {command} chat", style="cyan")
    if not running.chat_model:
        console.print(
            "\nFor a conversational coach, start with FIREWORKS_API_KEY set,\n"
            "or with `up --local-model NAME`."
        )
    console.print(f"Stop with `{command} down`." if detached else "Stop with Ctrl-C.")


def command_line(home: Home) -> str:
    """This command as another terminal must spell it."""
    program = Path(sys.argv[0])
    on_path = shutil.which(program.name)
    # Another terminal has not activated this one's virtual environment.
    if (
        on_path
        and not os.environ.get("VIRTUAL_ENV")
        and Path(on_path).resolve() == program.resolve()
    ):
        name = program.name
    elif program.is_relative_to(Path.cwd()):
        name = str(program.relative_to(Path.cwd()))
    else:
        name = str(program)
    prefix = f"HYROX_HOME={shlex.quote(str(home.path))} " if os.environ.get("HYROX_HOME") else ""
    return prefix + shlex.quote(name)
