import os
import sys
from typing import TYPE_CHECKING, Annotated
from uuid import UUID

import typer

if TYPE_CHECKING:
    from rich.console import Console

    from hyrox_cli.terminal.actions import Actions


def ask(
    question: Annotated[
        list[str] | None,
        typer.Argument(help="Your question, or - to read it from standard input."),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Confirm whatever the answer proposes, without asking.")
    ] = False,
    confirm: Annotated[
        UUID | None,
        typer.Option(metavar="ID", help="Confirm what an earlier answer proposed."),
    ] = None,
) -> None:
    """Ask the coach one question, as the demo athlete."""
    from hyrox_cli.connect import demo_client
    from hyrox_cli.errors import CommandError
    from hyrox_cli.terminal.conversation import Conversation
    from hyrox_cli.terminal.text import plain_console
    from hyrox_coach.core.files.text import decode

    typed = sys.stdin.buffer.read() if question == ["-"] else os.fsencode(" ".join(question or ()))
    if not (text := decode(typed).strip()) and not confirm:
        raise CommandError('The question is empty. Try: hyrox-coach ask "How heavy is the sled?"')
    console = plain_console()
    with demo_client() as api:
        conversation = Conversation(api, console)
        if confirm:
            conversation.actions.confirm(str(confirm))
        if text:
            conversation.say(text)
            _settle(conversation.actions, console, yes=yes)


def _settle(actions: "Actions", console: "Console", *, yes: bool) -> None:
    from hyrox_cli.local.home import Home
    from hyrox_cli.terminal.summary import command_line

    can_ask = sys.stdin.isatty() and sys.stdout.isatty()
    for action_id, card in actions.waiting().items():
        console.print()
        if not (yes or can_ask):
            # Each `ask` is a new chat, so a "yes" in the next one would confirm nothing.
            console.print(f"To confirm “{card.title}”, run:")
            console.print(f"  {command_line(Home())} ask --confirm {action_id}")
        elif yes or typer.confirm(f"{card.title}?"):
            actions.confirm(action_id)
        else:
            actions.decline(action_id)
