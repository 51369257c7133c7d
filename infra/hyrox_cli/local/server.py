"""Every function on one port, with the schedules beside them."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from hyrox_cli.errors import CommandError
from hyrox_cli.functions import SCHEDULES, create_gateway
from hyrox_cli.local.backend import Backend
from hyrox_cli.local.client_site import ClientSite
from hyrox_cli.local.demo import seed_demo_athlete
from hyrox_cli.local.processes import rotate
from hyrox_cli.local.progress import Progress
from hyrox_cli.local.proxy import SupabaseProxy
from hyrox_cli.local.schedules import JOB_KINDS, repeat, run_jobs
from hyrox_cli.same_embedder import require_same_embedder
from hyrox_coach.core.observability import logger
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.settings import Settings
from hyrox_coach.knowledge.service.library import load_starter_knowledge


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The stack handles them, since it has more to stop than the server."""
        yield


def log_to(path: Path) -> None:
    """Keep the terminal for people."""
    rotate(path)
    path.touch(mode=0o600)
    handler = logging.FileHandler(path, encoding="utf-8")
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s %(message)s", force=True)
    logging.captureWarnings(True)
    logging.getLogger(logger.name).propagate = False
    if isinstance(logger.registered_handler, logging.StreamHandler):
        logger.registered_handler.setStream(handler.stream)


@asynccontextmanager
async def serving(
    settings: Settings,
    backend: Backend,
    listener: socket.socket,
    client: Future[Path],
    progress: Progress,
) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        runtime = Runtime(settings)
        stack.push_async_callback(runtime.close)
        progress.step("Indexing the coaching knowledge")
        if backend.hosted:
            await require_same_embedder(runtime)
        await load_starter_knowledge(runtime, progress.advance)
        await seed_demo_athlete(runtime, backend.demo_token)
        progress.step("Starting the API")
        app = SupabaseProxy(ClientSite(create_gateway(runtime), client, backend), backend.url)
        stack.push_async_callback(app.close)
        await stack.enter_async_context(_listening(app, listener))
        for schedule in SCHEDULES:
            run = partial(schedule.run, runtime)
            task = asyncio.create_task(repeat(schedule.name, schedule.every_s, run))
            stack.push_async_callback(_cancel, task)
        stack.push_async_callback(_cancel, asyncio.create_task(run_jobs(runtime, JOB_KINDS)))
        yield


@asynccontextmanager
async def _listening(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        while not server.started:
            if (await asyncio.wait([task], timeout=0.01))[0]:
                raise CommandError("The API stopped while starting. See logs/server.log.")
        yield
    finally:
        server.should_exit = True
        await task


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
