"""Chats and their messages."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

Status = Literal["running", "complete", "failed", "stopped"]
Role = Literal["user", "assistant"]


@dataclass(frozen=True)
class PastMessage:
    role: Role
    text: str


@dataclass(frozen=True)
class SavedAnswer:
    id: str
    status: Status
    parts: list[dict[str, Any]]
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
    parts: list[dict[str, Any]]
    status: Status
    metadata: dict[str, Any]
    version: int
    created_at: datetime
    rating: int | None
    helpful: bool | None


@dataclass(frozen=True)
class Chat(ChatSummary):
    messages: list[ChatMessage]
