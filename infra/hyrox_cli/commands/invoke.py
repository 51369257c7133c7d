"""`hyrox-coach invoke`: a scheduled function, now."""

import logging
import sys
from typing import Annotated

import typer

from hyrox_cli.errors import CommandError


def invoke(
    function: Annotated[str, typer.Argument(help="summarize, export-training or maintenance.")],
) -> None:
    """Run a scheduled function now, on everything due, and print its JSON result."""
    from pydantic_core import to_json

    from hyrox_cli.connect import with_runtime
    from hyrox_cli.functions import SCHEDULES
    from hyrox_coach.core.observability import logger

    runs = {schedule.name: schedule.run_now or schedule.run for schedule in SCHEDULES}
    if (run := runs.get(function.replace("_", "-"))) is None:
        raise CommandError(f"No scheduled function is named {function}. Use {' or '.join(runs)}.")
    # Standard output carries the result alone.
    if isinstance(handler := logger.registered_handler, logging.StreamHandler):
        handler.setStream(sys.stderr)
        handler.setLevel(logging.WARNING)
    print(to_json(with_runtime(run, embeds=function == "summarize"), indent=2).decode())
