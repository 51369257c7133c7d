"""Ratings of answers."""

from hyrox_coach.core.database import Sql
from hyrox_coach.tuning.engine.signals import Signals


async def save_feedback(
    sql: Sql, chat_id: str, answer_id: str, rating: int | None, helpful: bool | None
) -> Signals | None:
    """None if there is no such answer. An earlier version of an answer can be rated too."""
    save = """
        insert into public.message_feedback (session_id, message_id, rating, helpful)
        select session_id, id, %s, %s from public.conversation_messages
        where session_id = %s and id = %s and role = 'assistant' for key share
        on conflict (user_id, session_id, message_id) do update
        set rating = excluded.rating, helpful = excluded.helpful, updated_at = now()
    """
    read = """
        select rating, helpful, followed from private.answer_signals
        where session_id = %s and message_id = %s
    """
    answer = (chat_id, answer_id)
    _, rows = await sql.batch((save, (rating, helpful, *answer)), (read, answer))
    return Signals(**rows[0]) if rows else None
