"""An answer as it grows: the AI SDK's message parts, and how it ended."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from hyrox_coach.chat.engine import SavedAnswer, Status
from hyrox_coach.chat.parts import Part, TextPart, is_text, text_of
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.text import storable


@dataclass
class Answer:
    """Parts are only ever appended or extended, which lets any reader stream the difference."""

    id: str
    parts: list[Part] = field(default_factory=list)
    metadata: dict[str, Any] = field(default_factory=dict)
    status: Status = "running"
    revision: int = 0
    first_word_at: float | None = None
    _changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return "\n\n".join(text.strip() for text in text_of(self.parts))

    def snapshot(self) -> SavedAnswer:
        return SavedAnswer(self.id, self.status, self.parts, self.metadata)

    def write(self, text: str, kind: Literal["text", "reasoning"] = "text") -> None:
        if not (text := storable(text)):
            return
        # Sources may arrive in mid-sentence, and must not split the sentence in two.
        last = next((p for p in reversed(self.parts) if p["type"] != "source-document"), None)
        if last and is_text(last) and last["type"] == kind:
            last["text"] += text
            self.touch()
        elif text.strip():
            self.add(TextPart(type=kind, text=text))
            if kind == "text" and self.first_word_at is None:
                self.first_word_at = time.monotonic()

    def add(self, part: Part) -> Part:
        self.parts.append(part)
        self.touch()
        return part

    def note_failure(self, error: CoachError) -> None:
        self.metadata["error"] = error.described()

    def touch(self) -> None:
        """Wake the readers after any change."""
        self.revision += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_for_change(self, since: int, timeout_s: float) -> None:
        if self.revision == since:
            try:
                async with asyncio.timeout(timeout_s):
                    await self._changed.wait()
            except TimeoutError:
                return
