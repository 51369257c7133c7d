import os
import sys
from typing import Annotated

import typer


def ask(
    question: Annotated[
        list[str], typer.Argument(help="Your question, or - to read it from standard input.")
    ],
) -> None:
    """Ask the coach one question, as the demo athlete."""
    from hyrox_cli.connect import demo_client
    from hyrox_cli.errors import CommandError
    from hyrox_cli.terminal.conversation import Conversation
    from hyrox_cli.terminal.text import plain_console
    from hyrox_coach.core.files.text import decode

    typed = sys.stdin.buffer.read() if question == ["-"] else os.fsencode(" ".join(question))
    if not (text := decode(typed).strip()):
        raise CommandError('The question is empty. Try: hyrox-coach ask "How heavy is the sled?"')
    with demo_client() as api:
        Conversation(api, plain_console()).say(text)
