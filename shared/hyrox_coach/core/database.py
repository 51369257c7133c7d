"""Connections and transactions, safe behind a transaction pooler.

Nothing is prepared, and the athlete's claims last for one transaction.
"""

import asyncio
import json
import os
import socket
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

import psycopg
from psycopg import AsyncConnection
from psycopg.rows import DictRow, dict_row
from psycopg.sql import Composed
from psycopg.types.json import Jsonb
from psycopg_pool import AsyncConnectionPool
from pydantic_core import to_json

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.errors import Misconfigured, RateLimited, Unauthorized, Unavailable

Query = str | Composed
Row = DictRow
Params = Mapping[str, Any] | Sequence[Any] | None
Statement = tuple[Query, Params]

_QUOTA_SPENT = "HX429"
_QUEUE_TIMEOUTS = 3
# A frozen instance sends no keepalives, so after a long pause its connections may be long dead.
STALE_AFTER_S = 120
# Hosted Supabase reads the whole claims, and Supabase Lite only the subject.
_SET_CLAIMS = """
    select set_config('request.jwt.claim.sub', %s, true), set_config('request.jwt.claims', %s, true)
"""


def jsonb(value: Any) -> Jsonb:
    """A JSON parameter that also takes dates, UUIDs, dataclasses and Pydantic models."""
    return Jsonb(value, dumps=lambda item: to_json(item, inf_nan_mode="null"))


class Sql(ABC):
    """What store functions run their statements on, inside a transaction or not."""

    @abstractmethod
    async def batch(self, *statements: Statement) -> list[list[Row]]:
        """Run statements in one round trip, all or nothing, and return each one's rows."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager["Transaction"]:
        """Begin a transaction, or join the one in progress."""

    async def all(self, query: Query, params: Params = None) -> list[Row]:
        return (await self.batch((query, params)))[0]

    async def first(self, query: Query, params: Params = None) -> Row | None:
        return next(iter(await self.all(query, params)), None)

    async def one(self, query: Query, params: Params = None) -> Row:
        (row,) = await self.all(query, params)
        return row

    async def run(self, query: Query, params: Params = None) -> None:
        await self.all(query, params)


def _cut(connection: AsyncConnection[Row]) -> None:
    """Whatever waits on it fails at once. Cancelling would wait on the silent server again."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(connection.fileno())) as end:
        end.shutdown(socket.SHUT_RDWR)


async def _pipeline(
    connection: AsyncConnection[Row], statements: Sequence[Statement], deadline_s: float
) -> list[list[Row]]:
    """Postgres times out its own statements. The deadline is for a pooler that never answers."""
    timer = asyncio.get_running_loop().call_later(deadline_s, _cut, connection)
    try:
        async with connection.pipeline():
            cursors = [await connection.execute(query, params) for query, params in statements]
    finally:
        timer.cancel()
    return [[] if cursor.rownumber is None else await cursor.fetchall() for cursor in cursors]


@dataclass
class Transaction(Sql):
    connection: AsyncConnection[Row]
    deadline_s: float
    # Sent ahead of the first statement, which saves a round trip.
    opening: list[Statement]
    # Run once the connection is given back, after a commit or a rollback. They must not raise.
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)

    async def batch(self, *statements: Statement) -> list[list[Row]]:
        opening, self.opening = self.opening, []
        rows = await _pipeline(self.connection, [*opening, *statements], self.deadline_s)
        return rows[len(opening) :]

    def transaction(self) -> AbstractAsyncContextManager["Transaction"]:
        return nullcontext(self)

    async def savepoint(self) -> Callable[[], Awaitable[None]]:
        """Returns what takes back everything done from here on."""
        name, waiting = f"point_{uuid4().hex}", len(self.afterwards)
        await self.run(f"savepoint {name}")

        async def roll_back() -> None:
            await self.run(f"rollback to savepoint {name}")
            del self.afterwards[waiting:]

        return roll_back


@dataclass(frozen=True)
class Session(Sql):
    """One caller's access. Each call is its own transaction, and holds no connection after it."""

    database: "Database"
    claims: tuple[Statement, ...]

    async def batch(self, *statements: Statement) -> list[list[Row]]:
        async with self.database.connection() as connection:
            sent = [*self.claims, *statements]
            return (await _pipeline(connection, sent, self.database.deadline_s))[len(self.claims) :]

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        afterwards: list[Callable[[], Awaitable[None]]] = []
        try:
            async with self.database.connection() as connection:
                # The pool commits when the block ends, or rolls back if it raises.
                opening: list[Statement] = [("begin", None), *self.claims]
                yield Transaction(connection, self.database.deadline_s, opening, afterwards)
        except asyncio.CancelledError:
            afterwards.clear()
            raise
        finally:
            for work in afterwards:
                await work()


async def _refuse_privileged_role(connection: AsyncConnection[Row]) -> None:
    """Queries leave it to row security to pick the athlete's rows, so it must be in force."""
    check = await connection.execute("select row_security_active('public.athlete_profiles') as on")
    if not (await check.fetchall())[0]["on"]:
        raise Misconfigured(
            "The database role bypasses row security. HYROX_APP_DATABASE_URL must sign in as "
            "hyrox_app, and HYROX_WORKER_DATABASE_URL as hyrox_worker."
        )


class Database:
    def __init__(
        self, url: str, *, pool_size: int, timeout_s: float, deadline_s: float = 25
    ) -> None:
        self.deadline_s = deadline_s
        self._pool = AsyncConnectionPool(
            url,
            connection_class=AsyncConnection[Row],
            kwargs={
                "autocommit": True,
                "prepare_threshold": None,
                "row_factory": dict_row,
                "connect_timeout": max(2, round(timeout_s)),
                "tcp_user_timeout": round(timeout_s * 1000),
            },
            min_size=1,
            max_size=pool_size,
            timeout=timeout_s,
            reconnect_timeout=3,
            open=False,
        )
        self._places = asyncio.Semaphore(pool_size)
        self._longest_queue_s = _QUEUE_TIMEOUTS * timeout_s
        self._role_checked = False
        self._used_at = time.time()

    def as_athlete(self, user_id: UUID) -> Session:
        claims = json.dumps({"sub": str(user_id), "role": "authenticated"})
        return Session(self, ((_SET_CLAIMS, (str(user_id), claims)),))

    def as_service(self) -> Session:
        """No athlete's claims: only what the role's own policies allow."""
        return Session(self, ())

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AsyncConnection[Row]]:
        await self._pool.open()
        used_at, self._used_at = self._used_at, time.time()
        if self._used_at - used_at > STALE_AFTER_S:
            await self._pool.drain()
        try:
            async with self._place(), self._pool.connection() as connection:
                if not self._role_checked:
                    await _refuse_privileged_role(connection)
                    self._role_checked = True
                yield connection
        except psycopg.errors.ForeignKeyViolation as error:
            if (error.diag.constraint_name or "").endswith("_user_id_fkey") and (
                'table "users"' in (error.diag.message_detail or "")
            ):
                raise Unauthorized("This account no longer exists.") from error
            raise
        except psycopg.OperationalError as error:
            if error.sqlstate == _QUOTA_SPENT:
                wait_s = max(1, int(error.diag.message_detail or 1))
                detail = f"{error.diag.message_primary} Try again in {format_duration(wait_s)}."
                raise RateLimited(detail, retry_after_s=wait_s) from None
            if error.sqlstate is None or error.sqlstate.startswith("57P"):
                # The idle connections died with this one.
                await self._pool.check()
            raise Unavailable(
                "The database did not answer. Try again in a moment.", code="database_unavailable"
            ) from error

    @asynccontextmanager
    async def _place(self) -> AsyncIterator[None]:
        """A burst may queue for longer than a database that does not answer is waited for."""
        try:
            async with asyncio.timeout(self._longest_queue_s):
                await self._places.acquire()
        except TimeoutError:
            raise Unavailable("The service is busy. Try again in a moment.", code="busy") from None
        try:
            yield
        finally:
            self._places.release()

    async def close(self) -> None:
        await self._pool.close()
