"""One run of the whole stack, from the first download to the last process stopped."""

import asyncio
import os
import signal
import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import SecretStr
from pydantic_core import to_jsonable_python

from hyrox_cli.local.backend import Backend
from hyrox_cli.local.client_build import start_building, wait_for_build
from hyrox_cli.local.home import Home, Running
from hyrox_cli.local.hosted import HostedProject
from hyrox_cli.local.ollama import check_model_name, start_local_model
from hyrox_cli.local.ports import listen_for_api
from hyrox_cli.local.processes import LOOPBACK
from hyrox_cli.local.programs import NO_TELEMETRY
from hyrox_cli.local.progress import Progress
from hyrox_cli.local.supabase import start_supabase
from hyrox_cli.local.supervisor import supervise
from hyrox_coach.core.settings import Settings, load_settings, required

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run_stack(home: Home, port: int | None, local_model: str | None, progress: Progress) -> None:
    """Returns when a ready stack is told to stop. Raises KeyboardInterrupt if told before."""
    os.environ.update(NO_TELEMETRY)
    load_settings()  # A bad setting is reported before anything slow.
    if local_model is not None:
        check_model_name(local_model)
    project = HostedProject.from_environment()
    home.create()
    home.hold_exports()
    _on_stop_signal(_interrupt)
    with supervise(home) as supervisor, listen_for_api(home, port) as listener:
        try:
            client = start_building()
            secrets = home.secrets()
            if project:
                backend = project.prepare(secrets, progress)
            else:
                backend = start_supabase(supervisor, secrets, progress)
            # Locally the server also goes through the proxy, where Lite answers as hosted does.
            supabase_url = backend.url if backend.hosted else _url(listener)
            os.environ.update(backend.variables, SUPABASE_URL=supabase_url)
            if not os.environ.get("HYROX_POOL_SIZE"):
                os.environ["HYROX_POOL_SIZE"] = "10"
            if local_model:
                os.environ.update(start_local_model(supervisor, local_model, progress))
            supervisor.keep_running()
            asyncio.run(_serve(home, backend, listener, client, local_model, progress))
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None
        finally:
            _on_stop_signal(lambda: None)


async def _serve(
    home: Home,
    backend: Backend,
    listener: socket.socket,
    client: Future[Path],
    local_model: str | None,
    progress: Progress,
) -> None:
    progress.step("Loading the coach")
    from hyrox_cli.local.server import log_to, serving

    log_to(home.log("server"))
    settings = load_settings()
    running = _describe(settings, backend, listener, local_model)
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task is not None
    _on_stop_signal(lambda: loop.call_soon_threadsafe(task.cancel))
    async with serving(settings, backend, listener, client, progress):
        await wait_for_build(client, home, progress)
        home.write("running", asdict(running))
        progress.ready()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        task.uncancel()
        home.remove("running")


def _describe(
    settings: Settings, backend: Backend, listener: socket.socket, local_model: str | None
) -> Running:
    has_model = settings.chat_base_url or settings.fireworks_api_key
    return Running(
        pid=os.getpid(),
        api_url=_url(listener),
        supabase_url=required(settings.supabase_url, "supabase_url"),
        publishable_key=backend.publishable_key,
        database_url=backend.owner_url,
        demo=backend.demo,
        chat_model=local_model or (settings.chat_model if has_model else None),
        hosted=backend.hosted,
        settings={name: _plain(value) for name, value in settings},
    )


def _url(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}"


def _plain(value: object) -> Any:
    return value.get_secret_value() if isinstance(value, SecretStr) else to_jsonable_python(value)


def _interrupt() -> None:
    raise KeyboardInterrupt


def _on_stop_signal(action: Callable[[], object]) -> None:
    """Act on the first signal only: a second Ctrl-C must not cut the clean-up short."""
    pending = [action]

    def handle(*_: object) -> None:
        if pending:
            pending.pop()()

    for number in _STOP_SIGNALS:
        # nohup asks us to outlive the terminal.
        if not (number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, handle)
