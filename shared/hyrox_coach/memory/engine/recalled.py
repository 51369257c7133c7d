"""What memory brings to one question."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from hyrox_coach.memory.engine.echoes import Echo, sentences


@dataclass(frozen=True)
class RecalledFact:
    chat_id: str
    text: str
    said_at: datetime


@dataclass(frozen=True)
class RecalledTurn:
    chat_id: str
    message_id: str
    role: str
    text: str
    before: str | None
    """The other side's message just before it."""
    said_at: datetime


@dataclass(frozen=True)
class Recalled:
    """Best first."""

    facts: Sequence[RecalledFact] = ()
    turns: Sequence[RecalledTurn] = ()
    corrected: Sequence[Echo] = ()
    """Statements that the athlete has since replaced."""

    @property
    def chat_ids(self) -> list[str]:
        return sorted({fact.chat_id for fact in self.facts} | {turn.chat_id for turn in self.turns})

    def is_current(self, text: str) -> bool:
        return not any(echo.is_hinted_in(text) for echo in self.corrected)

    def current_part(self, text: str) -> str:
        """Without the sentences that have been corrected."""
        if self.is_current(text):
            return text
        lines = (" ".join(filter(self.is_current, sentences(line))) for line in text.splitlines())
        return "\n".join(filter(None, lines))
