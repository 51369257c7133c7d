import re

import typer

HELP = (
    "Enter sends, Alt+Enter adds a line, Ctrl-C stops an answer.\n"
    "/confirm saves what the coach proposed, and /decline drops it. Add a number to pick one.\n"
    "/undo takes back the last change, /cleared lifts a safety hold, /new starts afresh, "
    "/quit leaves."
)


def chat() -> None:
    """Talk with the coach, as the demo athlete."""
    from hyrox_cli.connect import demo_client
    from hyrox_cli.errors import CommandError
    from hyrox_cli.terminal.conversation import Conversation
    from hyrox_cli.terminal.prompt import messages
    from hyrox_cli.terminal.text import plain_console, safe

    console, errors = plain_console(), plain_console(stderr=True)
    failed = False
    with demo_client() as api:
        conversation = Conversation(api, console, offer_commands=True)
        if console.is_interactive:
            console.print(f"{HELP}\n", style="dim")
        for message in messages():
            try:
                if message in ("/quit", "/exit"):
                    break
                if message == "/undo":
                    conversation.actions.undo()
                elif asked := re.fullmatch(r"/(confirm|decline)(?: +(\d{1,3}))?", message):
                    number = int(asked[2]) if asked[2] else None
                    conversation.actions.settle(number, confirm=asked[1] == "confirm")
                elif message == "/cleared":
                    conversation.actions.lift_hold()
                elif message == "/new":
                    conversation = Conversation(api, console, offer_commands=True)
                    console.print("New chat.")
                elif re.fullmatch(r"/[a-z]+|/(?:confirm|decline) .*", message):
                    console.print(HELP)
                else:
                    conversation.say(message)
            except KeyboardInterrupt:
                errors.print("Stopped.", style="dim")
            except CommandError as error:
                errors.print(safe(error.detail), style="red")
                failed = True
            console.print()
    if failed and not console.is_interactive:
        raise typer.Exit(1)
