"""Answers a turn with no language model: each skill takes the parts that it knows."""

from hyrox_coach.chat.offline.registry import SKILLS
from hyrox_coach.chat.offline.saving import HOW_TO_CONFIRM
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import CoachError, Retryable
from hyrox_coach.language.wording import split_message
from hyrox_coach.races.reading.paste import holds_splits

NO_MODEL_NOTE = "_No language model wrote this answer._"
ABRIDGED_NOTE = (
    "That was more than I can read at once. Send anything I missed as a shorter message."
)
# How far back a follow-up may reach.
_EARLIER_QUESTIONS = 4


async def answer_without_model(turn: Turn) -> None:
    earlier = [message.text for message in turn.history if message.role == "user"]
    parts = split_message(turn.question, earlier[-_EARLIER_QUESTIONS:])
    is_abridged = bool(parts) and parts[0].is_abridged and not holds_splits(turn.question)
    said: set[str] = set()
    next_step = None
    for skill in SKILLS:
        try:
            replies = await skill(turn, parts)
        except Retryable:
            raise
        except CoachError as refusal:
            replies = [Reply(f"I could not do that. {refusal.detail}", parts)]
        for reply in replies:
            rest = (reply.leaves.get(part, part) for part in parts)
            parts = tuple(part for part in rest if part not in reply.settles)
            next_step = reply.next_step or next_step
            if reply.text and reply.text not in said:
                said.add(reply.text)
                turn.write(f"{reply.text}\n\n")
    turn.write(f"{ABRIDGED_NOTE}\n\n" if is_abridged else "")
    if any(part["type"] == "data-proposal" for part in turn.answer.parts):
        next_step = HOW_TO_CONFIRM
    turn.write(f"{next_step}\n\n{NO_MODEL_NOTE}" if next_step else NO_MODEL_NOTE)
