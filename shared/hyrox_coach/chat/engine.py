"""Chats and their messages."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from hyrox_coach.chat.parts import Part, ProposalData

Status = Literal["running", "complete", "failed", "stopped"]
Role = Literal["user", "assistant"]
ProposalState = Literal["pending", "confirmed", "declined"]

_PROPOSAL_LIFE = timedelta(days=7)


def is_stale(proposed_on: date, today: date) -> bool:
    return today - proposed_on > _PROPOSAL_LIFE


@dataclass(frozen=True)
class EarlierProposal:
    """One that the question being answered may be a reply to."""

    id: UUID
    shown: ProposalData
    proposed_on: date
    state: ProposalState
    in_last_answer: bool
    withheld: bool
    """Its answer has been forgotten, so its words may reach no prompt."""


@dataclass(frozen=True)
class Mention:
    """A workout or race that an earlier answer's tool named."""

    name: Literal["workout_id", "race_id"]
    id: UUID
    turn: int
    date: date | None
    title: str


@dataclass(frozen=True)
class PastMessage:
    role: Role
    text: str


@dataclass(frozen=True)
class SavedAnswer:
    id: str
    status: Status
    parts: list[Part]
    metadata: dict[str, Any]


@dataclass(frozen=True)
class Question:
    chat_id: str
    id: str
    text: str
    regenerate: bool = False
    edit: bool = False


@dataclass(frozen=True)
class ChatSummary:
    id: str
    title: str
    summary: str | None
    updated_at: datetime


@dataclass(frozen=True)
class ChatMessage:
    id: str
    role: Role
    parts: list[Part]
    status: Status
    metadata: dict[str, Any]
    version: int
    created_at: datetime
    rating: int | None
    helpful: bool | None


@dataclass(frozen=True)
class Chat(ChatSummary):
    messages: list[ChatMessage]
