"""Keeps a stack's programs running, and makes sure that none outlives it."""

import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

import psutil

from hyrox_cli.errors import CommandError
from hyrox_cli.local.home import AlreadyRunning, Home
from hyrox_cli.local.processes import Program

STOP_TIMEOUT_S = 30
_SUPERVISOR = "supervisor"
_CHECK_EVERY_S = 0.5


class Supervisor:
    def __init__(self, home: Home) -> None:
        self.home = home
        self._programs: list[Program] = []
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)

    def start(self, program: Program) -> None:
        self._programs.append(program)
        self._launch(program)

    def keep_running(self) -> None:
        self._watcher.start()

    def _launch(self, program: Program) -> None:
        program.start()
        self.record()
        program.wait_until_ready(cancelled=self._stopping)

    def record(self) -> None:
        """Note each process with its start time, since the system reuses ids."""
        entries = [(_SUPERVISOR, os.getpid(), signal.SIGTERM)]
        entries += [(each.name, each.pid, each.stop_signal) for each in self._programs if each.pid]
        records = {}
        for name, pid, stop_signal in entries:
            with suppress(psutil.Error):
                started = psutil.Process(pid).create_time()
                records[name] = {"pid": pid, "started": started, "signal": int(stop_signal)}
        self.home.write("processes", records)

    def _watch(self) -> None:
        from hyrox_coach.core.observability import log_failure, logger

        pause_s = _CHECK_EVERY_S
        while not self._stopping.wait(pause_s):
            try:
                for program in self._programs:
                    if not program.running:
                        logger.warning("program_restarted", extra={"program": program.name})
                        self._launch(program)
                pause_s = _CHECK_EVERY_S
            except (CommandError, OSError) as error:
                log_failure("program_restart_failed", error)
                pause_s = min(pause_s * 2, 15)

    def stop(self) -> None:
        self._stopping.set()
        if self._watcher.is_alive():
            self._watcher.join()
        for program in reversed(self._programs):
            program.stop()
        self.home.remove("processes")


@contextmanager
def supervise(home: Home) -> Iterator[Supervisor]:
    with home.claim():
        _end_leftovers(home)
        supervisor = Supervisor(home)
        supervisor.record()
        try:
            yield supervisor
        finally:
            supervisor.stop()


def stop_stack(home: Home) -> bool:
    """Stop a stack, or what a crash left of it. False if there was nothing to stop."""
    stopped = False
    deadline = time.monotonic() + 2 * STOP_TIMEOUT_S
    while time.monotonic() < deadline:
        records = home.read("processes") or {}
        if not home.is_claimed():
            if not records:
                return stopped
            with suppress(AlreadyRunning), home.claim():
                return _end_leftovers(home) or stopped
        elif _SUPERVISOR in records:
            with suppress(psutil.NoSuchProcess):
                _end(psutil.Process(records[_SUPERVISOR]["pid"]), signal.SIGTERM)
                stopped = True
        time.sleep(0.02)
    raise CommandError(f"A process still holds {home.path / 'lock'}. End it, then try again.")


def _end_leftovers(home: Home) -> bool:
    records = home.read("processes") or {}
    records.pop(_SUPERVISOR, None)
    found = False
    for record in reversed(records.values()):
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(record["pid"])
            if abs(process.create_time() - record["started"]) < 2 and _alive([process]):
                _end(process, record["signal"])
                found = True
    home.remove("processes")
    return found


def _end(process: psutil.Process, stop_signal: int) -> None:
    family = [process, *process.children(recursive=True)]
    process.send_signal(stop_signal)
    # A process stopped with Ctrl-Z would never act on the signal.
    process.resume()
    if not _wait([process], STOP_TIMEOUT_S) or not _wait(family, 2):
        for member in _alive(family):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        _wait(family, 5)


def _wait(processes: list[psutil.Process], timeout_s: float) -> bool:
    deadline = time.monotonic() + timeout_s
    while _alive(processes) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not _alive(processes)


def _alive(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    """In a container without an init, the dead stay listed as zombies."""
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            # A process already shows as a zombie while its last threads are still ending.
            ended = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
            if process.is_running() and not ended:
                alive.append(process)
    return alive
