"""The chat so far as it was saved, with the cards and sources that `turn.history` leaves out."""

from dataclasses import dataclass
from itertools import pairwise, takewhile

from hyrox_coach.chat.engine import ChatMessage
from hyrox_coach.chat.parts import text_of
from hyrox_coach.chat.store.chats import load_chat
from hyrox_coach.chat.turn import Turn
from hyrox_coach.language.wording import Part, split_message


@dataclass(frozen=True)
class Exchange:
    question: ChatMessage
    answer: ChatMessage

    @property
    def asked(self) -> tuple[Part, ...]:
        return split_message("\n".join(text_of(self.question.parts)))


async def earlier_exchanges(turn: Turn) -> list[Exchange]:
    """Those before this turn's question, the newest first."""
    chat = await load_chat(turn.caller.sql, turn.chat_id)
    before = takewhile(lambda each: each.id != turn.question_id, chat.messages if chat else ())
    return [Exchange(*pair) for pair in pairwise(before) if pair[1].role == "assistant"][::-1]
