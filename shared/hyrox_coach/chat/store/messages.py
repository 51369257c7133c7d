"""Questions, and answers from their first word to their last."""

from dataclasses import dataclass, field
from typing import Any

from hyrox_coach.chat.engine import SavedAnswer, Status
from hyrox_coach.core.database import Sql, Statement, jsonb
from hyrox_coach.knowledge.store.metrics import RetrievalMetrics, record_retrieval
from hyrox_coach.memory.store.transcripts import fail_abandoned


@dataclass
class AnswerRecord:
    """How an answer was made, for operations and for training."""

    rounds: list[dict[str, Any]] = field(default_factory=list)
    prompt: dict[str, Any] | None = None
    chunk_ids: list[str] = field(default_factory=list)
    prompt_tokens: int | None = None
    cached_tokens: int | None = None
    completion_tokens: int | None = None
    first_token_ms: int | None = None
    latency_ms: int | None = None
    retrieval: RetrievalMetrics | None = None
    also: list[Statement] = field(default_factory=list)
    """Further writes that share the answer's last round trip."""

    def add_usage(self, usage: dict[str, Any]) -> None:
        """Add one model call's tokens, as its provider reported them."""
        if usage:
            cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
            sent, written = usage.get("prompt_tokens"), usage.get("completion_tokens")
            self.prompt_tokens = (self.prompt_tokens or 0) + (sent or 0)
            self.cached_tokens = (self.cached_tokens or 0) + (cached or 0)
            self.completion_tokens = (self.completion_tokens or 0) + (written or 0)


async def load_answer(sql: Sql, chat_id: str, answer_id: str) -> SavedAnswer | None:
    query = """
        select id, status, parts, metadata from public.conversation_messages
        where session_id = %s and id = %s
    """
    _, rows = await sql.batch(fail_abandoned(chat_id), (query, (chat_id, answer_id)))
    return SavedAnswer(**rows[0]) if rows else None


async def running_answer_id(sql: Sql, chat_id: str) -> str | None:
    query = """
        select id from public.conversation_messages
        where session_id = %s and status = 'running' order by turn desc limit 1
    """
    _, rows = await sql.batch(fail_abandoned(chat_id), (query, (chat_id,)))
    return rows[0]["id"] if rows else None


async def lock_running(sql: Sql, chat_id: str, answer_id: str) -> bool:
    query = """
        select 1 from public.conversation_messages
        where session_id = %s and id = %s and status = 'running' for no key update
    """
    return bool(await sql.all(query, (chat_id, answer_id)))


async def stop_running(sql: Sql, chat_id: str) -> list[str]:
    query = """
        update public.conversation_messages set status = 'stopped'
        where session_id = %s and status = 'running' returning id
    """
    return [row["id"] for row in await sql.all(query, (chat_id,))]


async def _touch(sql: Sql, assignments: str, *params: Any) -> bool:
    """False once the answer has been stopped, replaced or deleted."""
    update = f"""
        update public.conversation_messages set {assignments} heartbeat_at = now()
        where session_id = %s and id = %s and status = 'running' returning id
    """
    # The next save repeats this one, so it need not hold its connection while the disk catches up.
    no_wait = "select set_config('synchronous_commit', 'off', true)"
    _, rows = await sql.batch((no_wait, None), (update, params))
    return bool(rows)


async def save_heartbeat(sql: Sql, chat_id: str, answer_id: str) -> bool:
    return await _touch(sql, "", chat_id, answer_id)


async def save_progress(sql: Sql, chat_id: str, answer: SavedAnswer, text: str) -> bool:
    grown = (jsonb(answer.parts), jsonb(answer.metadata), text)
    return await _touch(sql, "parts = %s, metadata = %s, content = %s,", *grown, chat_id, answer.id)


async def save_final(
    sql: Sql, chat_id: str, answer: SavedAnswer, text: str, record: AnswerRecord
) -> Status:
    """Returns the status that stands: a stop from elsewhere outranks this one."""
    save = (
        """
        update public.conversation_messages set
          status = case status when 'stopped' then status else %(status)s end,
          parts = %(parts)s, metadata = %(metadata)s, content = %(text)s, model = %(model)s,
          rounds = %(rounds)s, prompt = %(prompt)s, chunk_ids = %(chunk_ids)s,
          prompt_tokens = %(prompt_tokens)s, cached_tokens = %(cached_tokens)s,
          completion_tokens = %(completion_tokens)s, first_token_ms = %(first_token_ms)s,
          latency_ms = %(latency_ms)s, heartbeat_at = now()
        where session_id = %(chat_id)s and id = %(id)s returning status
        """,
        vars(record)
        | {
            "chat_id": chat_id,
            "id": answer.id,
            "status": answer.status,
            "parts": jsonb(answer.parts),
            "metadata": jsonb(answer.metadata),
            "model": answer.metadata.get("model"),
            "text": text,
            "rounds": jsonb(record.rounds),
            "prompt": record.prompt and jsonb(record.prompt),
        },
    )
    metrics = [record_retrieval(chat_id, answer.id, record.retrieval)] if record.retrieval else []
    rows, *_ = await sql.batch(save, *metrics, *record.also)
    status: Status = rows[0]["status"] if rows else "stopped"
    return status
