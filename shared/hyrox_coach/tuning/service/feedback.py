"""Rating an answer."""

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import NotFound
from hyrox_coach.tuning.engine.signals import Signals
from hyrox_coach.tuning.store.feedback import save_feedback


async def give_feedback(
    caller: Caller, chat_id: str, answer_id: str, rating: int | None, helpful: bool | None
) -> Signals:
    saved = await save_feedback(caller.sql, chat_id, answer_id, rating, helpful)
    if saved is None:
        raise NotFound("This chat has no answer with this id. Use the id of the coach's message.")
    return saved
