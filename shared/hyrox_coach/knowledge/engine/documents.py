"""A document as its owner sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

Status = Literal["pending", "processing", "completed", "failed"]


Scope = Literal["all", "mine", "shared"]


@dataclass(frozen=True)
class DocumentStatus:
    id: UUID
    name: str
    status: Status
    chunk_count: int
    error: str | None
    notice: str | None
    scope: Literal["mine", "shared"]
    path: str | None
    created_at: datetime
    updated_at: datetime
