"""Chats, their streams, and confirming or undoing what the coach saves."""

from dataclasses import dataclass
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Response

from hyrox_coach.chat.engine import Chat, ChatSummary
from hyrox_coach.chat.service import actions, chats, conversation
from hyrox_coach.chat.settling import Confirmed
from hyrox_coach.core.web.dependencies import SignedIn, SignedInUncounted
from hyrox_coach.core.web.paging import Page, Paging
from hyrox_functions.chat_stream.chat_request import ChatRequest
from hyrox_functions.chat_stream.ui_stream import UIMessageStream

router = APIRouter(prefix="/v1", tags=["chat"])

ChatId = Annotated[str, Path(alias="id")]
ActionId = Annotated[UUID, Path(alias="id")]


@dataclass(frozen=True)
class Stopped:
    message_ids: list[str]


@dataclass(frozen=True)
class DeletedChat:
    id: str
    deleted: bool = True


@dataclass(frozen=True)
class Undone:
    id: UUID
    summary: str
    """What this did, in a sentence for the athlete."""
    undone: bool = True


@router.post("/chat", response_class=UIMessageStream)
async def send_message(caller: SignedInUncounted, request: ChatRequest) -> Response:
    """Ask the coach. The same message id returns the same answer, so a retry is safe."""
    question = request.question(caller.runtime.settings.max_message_chars)
    return UIMessageStream(await conversation.ask(caller, question))


@router.get("/chat")
async def list_chats(caller: SignedIn, paging: Paging) -> Page[ChatSummary]:
    found = await chats.list_chats(caller, paging.fetch, paging.before)
    return paging.page(found, lambda chat: (chat.updated_at, chat.id))


@router.get("/chat/{id}")
async def get_chat(caller: SignedIn, chat_id: ChatId) -> Chat:
    """Every question, with the newest version of its answer."""
    return await chats.get_chat(caller, chat_id)


@router.delete("/chat/{id}")
async def delete_chat(caller: SignedIn, chat_id: ChatId) -> DeletedChat:
    """Also forgets what was learned from the chat, and takes back what it put in the profile."""
    await chats.delete_chat(caller, chat_id)
    # Not a 204: an empty body from a streaming URL has been known to hang clients.
    return DeletedChat(chat_id)


@router.get(
    "/chat/{id}/stream",
    response_class=UIMessageStream,
    responses={204: {"description": "No answer is running. Reload the chat."}},
)
async def resume_answer(caller: SignedIn, chat_id: ChatId) -> Response:
    """Replay the running answer from its start, and follow it to its end."""
    growth = await conversation.resume(caller, chat_id)
    return UIMessageStream(growth) if growth else Response(status_code=204)


@router.post("/chat/{id}/stop")
async def stop_answer(caller: SignedIn, chat_id: ChatId) -> Stopped:
    """Stop the running answer and keep what it has said. Closing the connection does not."""
    return Stopped(await conversation.stop(caller, chat_id))


@router.post("/actions/{id}/confirm")
async def confirm_action(caller: SignedIn, action_id: ActionId) -> Confirmed:
    """Save what a proposal shows, by its `action_id`. Confirming twice does no harm.

    409 if it was declined or undone, its answer was replaced, it is over a week old, or it would
    now save something else.
    """
    return await actions.confirm_action(caller, action_id)


@router.post("/actions/{id}/decline")
async def decline_action(caller: SignedIn, action_id: ActionId) -> Undone:
    """Drop a proposal. 409 if it has been confirmed meanwhile."""
    return Undone(action_id, await actions.decline_action(caller, action_id))


@router.post("/actions/{id}/undo")
async def undo_action(caller: SignedIn, action_id: ActionId) -> Undone:
    """Reverse the write behind a card, or decline a proposal. Undoing twice does no harm."""
    return Undone(action_id, await actions.undo_action(caller, action_id))
