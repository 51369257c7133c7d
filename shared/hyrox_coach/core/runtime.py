"""A function's clients, each built on first use and kept for the life of the instance."""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from pydantic import SecretStr

from hyrox_coach.core.database import Database
from hyrox_coach.core.observability import logger
from hyrox_coach.core.providers.secrets import instance_settings
from hyrox_coach.core.settings import Settings, required

if TYPE_CHECKING:
    from hyrox_coach.core.providers.chat_model import ChatModel
    from hyrox_coach.core.providers.embedder import Embedder
    from hyrox_coach.core.providers.queue import JobQueue
    from hyrox_coach.core.providers.storage import Storage


class _Closable(Protocol):
    async def close(self) -> None: ...


Client = TypeVar("Client", bound=_Closable)


class Runtime:
    """Imports are inside the properties, so that a function loads only the SDKs it uses."""

    def __init__(
        self, settings: Settings, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.settings = settings
        self.now = clock
        logger.setLevel(settings.log_level)
        self._tasks: set[asyncio.Task[None]] = set()
        self._feature_clients: dict[object, _Closable] = {}

    @cached_property
    def db(self) -> Database:
        return self._connect(required(self.settings.app_database_url, "app_database_url"), 25)

    @cached_property
    def worker_db(self) -> Database:
        url = required(self.settings.worker_database_url, "worker_database_url")
        return self._connect(url, 200)

    @cached_property
    def embedder(self) -> "Embedder":
        from hyrox_coach.core.providers.embedder_choice import create_embedder

        return create_embedder(self.settings)

    @cached_property
    def chat_model(self) -> "ChatModel | None":
        if not (self.settings.chat_base_url or self.settings.fireworks_api_key):
            return None
        from hyrox_coach.core.providers.chat_model import ChatModel

        return ChatModel(self.settings)

    @cached_property
    def storage(self) -> "Storage":
        from hyrox_coach.core.providers.storage import Storage

        return Storage(self.settings)

    @cached_property
    def queue(self) -> "JobQueue | None":
        from hyrox_coach.core.providers.queue import JobQueue

        return JobQueue(self.settings.queue_url) if self.settings.queue_url else None

    def client(self, build: Callable[["Runtime"], Client]) -> Client:
        """A feature's own client, which the runtime keeps and closes without knowing it."""
        if build not in self._feature_clients:
            self._feature_clients[build] = build(self)
        return cast(Client, self._feature_clients[build])

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run work that must outlive the request that began it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        while self._feature_clients:
            await self._feature_clients.popitem()[1].close()
        for name in ("chat_model", "embedder", "storage", "db", "worker_db"):
            if client := self.__dict__.pop(name, None):
                await client.close()

    def _connect(self, url: SecretStr, deadline_s: float) -> Database:
        """The deadline is above the role's statement timeout, and inside its functions' own."""
        return Database(
            url.get_secret_value(),
            pool_size=self.settings.pool_size,
            timeout_s=self.settings.database_timeout_s,
            deadline_s=deadline_s,
        )


@cache
def instance_runtime() -> Runtime:
    return Runtime(instance_settings())
