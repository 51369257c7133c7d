"""`up --detach`: the stack in a process of its own, reporting through a pipe until it is ready."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from typing import TextIO

from hyrox_cli.errors import CommandError
from hyrox_cli.local.home import AlreadyRunning, Home
from hyrox_cli.local.processes import log_tail, private_opener
from hyrox_cli.local.progress import Progress
from hyrox_coach.core.errors import CoachError


def start_detached(
    home: Home, port: int | None, local_model: str | None, progress: Progress
) -> None:
    home.create()
    reading, writing = os.pipe()
    with open(home.log("server"), "ab", opener=private_opener) as log:
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, json.dumps([writing, port, local_model])],
            env=os.environ | {"HYROX_HOME": str(home.path)},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            pass_fds=[writing],
            start_new_session=True,
        )
    os.close(writing)
    try:
        with os.fdopen(reading) as reports:
            _relay(reports, progress, home)
    except BaseException:
        child.terminate()
        child.wait()
        raise


def _relay(reports: TextIO, progress: Progress, home: Home) -> None:
    for line in reports:
        match json.loads(line):
            case ["step", text]:
                progress.step(text)
            case ["advance", done, total]:
                progress.advance(done, total)
            case ["ready"]:
                return progress.ready()
            case ["failed", AlreadyRunning.default_code, detail]:
                raise AlreadyRunning(detail)
            case ["failed", _, detail]:
                raise CommandError(detail)
    log = home.log("server")
    raise CommandError(f"The coach stopped while starting. From {log}:\n{log_tail(log)}")


class _PipedProgress:
    def __init__(self, pipe: int) -> None:
        self._pipe = pipe

    def step(self, text: str) -> None:
        self.send("step", text)

    def advance(self, done: int, total: int) -> None:
        self.send("advance", done, total)

    def ready(self) -> None:
        self.send("ready")

    def send(self, *report: object) -> None:
        with suppress(BrokenPipeError):
            os.write(self._pipe, json.dumps(report).encode() + b"\n")


def _run_detached(pipe: int, port: int | None, local_model: str | None) -> None:
    from hyrox_cli.local.stack import run_stack

    progress = _PipedProgress(pipe)
    try:
        run_stack(Home(), port, local_model, progress)
    except CoachError as error:
        progress.send("failed", error.code, error.detail)
    except KeyboardInterrupt:
        progress.send("failed", "stopped", "The coach was stopped before it was ready.")


if __name__ == "__main__":
    _run_detached(*json.loads(sys.argv[1]))
