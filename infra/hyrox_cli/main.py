"""The `hyrox-coach` command. Each command imports what it needs when it runs."""

import io
import sys

import typer

from hyrox_cli.commands import (
    ask,
    chat,
    deploy,
    doctor,
    down,
    evaluate,
    experiment,
    import_history,
    invoke,
    knowledge,
    report,
    status,
    token,
    tune,
    up,
)
from hyrox_coach.core.errors import CoachError

app = typer.Typer(
    help="A HYROX coach that runs on this machine. Begin with `hyrox-coach up`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (up.up, down.down, status.status, ask.ask, chat.chat, doctor.doctor, report.report):
    app.command()(command)
app.command()(token.token)
app.command()(invoke.invoke)
app.command("import")(import_history.import_history)
app.command()(deploy.deploy)
app.add_typer(knowledge.app, name="knowledge")
app.add_typer(experiment.app, name="experiment")
app.add_typer(tune.app, name="tune")
app.command()(evaluate.evaluate)


def main() -> None:
    if sys.platform == "win32":
        sys.exit("hyrox-coach runs on Linux and macOS. On Windows, use WSL.")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except CoachError as error:
        _fail(error.detail)
    except OSError as error:
        if error.filename is None:
            raise
        _fail(f"{error.filename}: {error.strerror}.")


def _fail(message: str) -> None:
    from hyrox_cli.terminal.text import plain_console, safe

    plain_console(stderr=True).print(safe(message), style="red")
    sys.exit(1)
