"""The authenticated athlete, passed explicitly to every use case."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from uuid import UUID

from hyrox_coach.core.database import Sql
from hyrox_coach.core.runtime import Runtime


@dataclass(frozen=True)
class Caller:
    id: UUID
    sql: Sql
    """Runs under row security, with this athlete's claims."""
    runtime: Runtime

    @classmethod
    def signed_in(cls, user_id: UUID, runtime: Runtime) -> "Caller":
        return cls(user_id, runtime.db.as_athlete(user_id), runtime)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Caller"]:
        """The same athlete, with every statement in one transaction."""
        async with self.sql.transaction() as transaction:
            yield replace(self, sql=transaction)
