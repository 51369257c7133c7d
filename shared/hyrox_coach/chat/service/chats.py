"""Reading and deleting an athlete's chats."""

from datetime import datetime

from hyrox_coach.chat.engine import Chat, ChatSummary
from hyrox_coach.chat.store import chats
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import NotFound
from hyrox_coach.memory.service import forgetting


async def list_chats(
    caller: Caller, limit: int, before: tuple[datetime, str] | None
) -> list[ChatSummary]:
    return await chats.list_chats(caller.sql, limit, before)


async def get_chat(caller: Caller, chat_id: str) -> Chat:
    if chat := await chats.load_chat(caller.sql, chat_id):
        return chat
    raise no_such_chat()


async def delete_chat(caller: Caller, chat_id: str) -> None:
    if not await forgetting.delete_chat(caller, chat_id):
        raise no_such_chat()


def no_such_chat() -> NotFound:
    return NotFound("You have no chat with this id. GET /v1/chat lists your chats.")
