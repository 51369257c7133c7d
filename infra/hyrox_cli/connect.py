"""How other commands reach the running stack, or the configured project."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from hyrox_cli.errors import NotRunning
from hyrox_cli.local.home import Home

if TYPE_CHECKING:
    import httpx

    from hyrox_coach.core.runtime import Runtime
    from hyrox_coach.core.settings import Settings

T = TypeVar("T")


def running_settings() -> "Settings":
    """The running server's settings, whatever this shell has set; else the configured project's."""
    from hyrox_cli.local.hosted import HostedProject
    from hyrox_coach.core.settings import Settings, load_settings

    home = Home()
    if running := home.wait_for_start():
        return Settings(**running.settings)
    home.hold_exports()
    if os.environ.get("HYROX_APP_DATABASE_URL") or os.environ.get("HYROX_WORKER_DATABASE_URL"):
        return load_settings()
    if project := HostedProject.from_environment():
        home.create()
        os.environ.update(project.create_logins(home.secrets()))
        return load_settings()
    raise NotRunning(home.path)


def with_runtime(work: Callable[["Runtime"], Awaitable[T]], *, embeds: bool = False) -> T:
    """Run `work` with the clients of the running stack, or of the configured project."""
    from hyrox_cli.same_embedder import require_same_embedder
    from hyrox_coach.core.runtime import Runtime

    async def run(runtime: Runtime) -> T:
        try:
            if embeds:
                await require_same_embedder(runtime)
            return await work(runtime)
        finally:
            await runtime.close()

    return asyncio.run(run(Runtime(running_settings())))


def demo_client() -> "httpx.Client":
    """A client on the running API, signed in as the demo athlete."""
    from hyrox_cli.accounts import SignedIn
    from hyrox_cli.http import client

    running = Home().require_running()
    return client(running.api_url, timeout=120, auth=SignedIn(running.demo))
