"""Replies kept by Idempotency-Key."""

from dataclasses import dataclass
from typing import Any

from hyrox_coach.core.database import Sql, jsonb


@dataclass(frozen=True)
class EarlierRequest:
    fingerprint: str
    reply: Any


async def claim(sql: Sql, key: str, fingerprint: str) -> EarlierRequest | None:
    """None if the key is new. Waits for a request that holds the same key to end."""
    insert = """
        insert into private.idempotency_keys (key, fingerprint) values (%s, %s)
        on conflict do nothing returning key
    """
    select = "select fingerprint, reply from private.idempotency_keys where key = %s"
    claimed, rows = await sql.batch((insert, (key, fingerprint)), (select, (key,)))
    return None if claimed else EarlierRequest(**rows[0])


async def save_reply(sql: Sql, key: str, reply: Any) -> None:
    query = "update private.idempotency_keys set reply = %s where key = %s"
    await sql.run(query, (jsonb(reply), key))
