"""What the coach remembers across chats."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Literal
from uuid import UUID

from fastapi import APIRouter, Path
from pydantic import ConfigDict, Field

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.service.profiles import profile_of
from hyrox_coach.core.inputs import Input
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.core.web.paging import Page, Paging
from hyrox_coach.memory.engine.facts import LONGEST_FACT, Memory
from hyrox_coach.memory.service import forgetting
from hyrox_coach.memory.service.recall import current_memories

router = APIRouter(prefix="/v1/memories", tags=["memory"])

MemoryId = Annotated[UUID, Path(alias="id")]


@dataclass(frozen=True)
class MemoryItem:
    id: UUID
    text: str
    chat_id: str
    message_id: str
    """The athlete's message that it came from"""
    date: date
    """Of that message, in the athlete's time zone"""
    said_at: datetime
    edited_at: datetime | None
    origin: Literal["rules", "model", "athlete"]


class MemoryChange(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "I train at 7 pm"}]})

    text: str = Field(min_length=1, max_length=LONGEST_FACT, pattern=r"\w")


def _item(memory: Memory, profile: Profile) -> MemoryItem:
    return MemoryItem(
        id=memory.id,
        text=memory.text,
        chat_id=memory.chat_id,
        message_id=memory.message_id,
        date=profile.local_date(memory.said_at),
        said_at=memory.said_at,
        edited_at=memory.edited_at,
        origin=memory.origin,
    )


@router.get("")
async def list_memories(caller: SignedIn, paging: Paging) -> Page[MemoryItem]:
    """The facts that stand, newest first."""
    found = await current_memories(caller, paging.fetch, paging.before)
    profile = await profile_of(caller)
    items = [_item(memory, profile) for memory in found]
    return paging.page(items, lambda item: (item.said_at, str(item.id)))


@router.patch("/{id}")
async def edit_memory(caller: SignedIn, memory_id: MemoryId, change: MemoryChange) -> MemoryItem:
    """Reword a memory. The old words leave every later prompt, as if it had been deleted."""
    edited = await forgetting.edit_memory(caller, memory_id, " ".join(change.text.split()))
    return _item(edited, await profile_of(caller))


@router.delete("/{id}", status_code=204)
async def delete_memory(caller: SignedIn, memory_id: MemoryId) -> None:
    """Remove it from every later prompt, with messages that repeat it and the profile's copy."""
    await forgetting.delete_memory(caller, memory_id)
