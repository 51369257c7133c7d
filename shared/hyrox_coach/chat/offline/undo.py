"""Takes back what the coach last saved in this chat, as the button on its card does."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.chat.engine import ChatMessage
from hyrox_coach.chat.offline.exchanges import earlier_exchanges
from hyrox_coach.chat.offline.reading.own_records import asks_to_undo, means_last_message
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.parts import is_card
from hyrox_coach.chat.service.actions import undo_action
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.text import join_words
from hyrox_coach.language.wording import Part
from hyrox_coach.memory.service.forgetting import forget_matching
from hyrox_coach.memory.store.memories import list_current

# Further back than this, "that" is a guess.
_MOST_ANSWERS_BACK = 3
_NEWEST_MEMORIES = 50
_OLDER = "For an older change, use its card."
_NOTHING = f"I saved nothing just now, so there is nothing to undo. {_OLDER}"
_ALREADY = f"There is nothing more to undo. {_OLDER}"


async def answer_undo(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    if not (asking := [part for part in parts if asks_to_undo(part)]):
        return []
    first = asking[0]
    if means_last_message(first) and any(len(each.plain.split()) > 2 for each in first.before):
        # In "I ran 5k. No, scratch that", it is this message that is taken back.
        return [Reply("I will leave that out.", [*first.before, *asking])]
    reach = 1 if means_last_message(first) else _MOST_ANSWERS_BACK
    text = await _undo_latest(turn, reach)
    turn.profile = await load_profile(turn.caller.sql)
    return [Reply(text, asking)]


async def _undo_latest(turn: Turn, reach: int) -> str:
    """It stops at the latest write even if that is undone, so a retry takes back no second one."""
    memories = await list_current(turn.caller.sql, _NEWEST_MEMORIES)
    for back, exchange in enumerate((await earlier_exchanges(turn))[:reach]):
        if cards := _saved_cards(exchange.answer):
            return await _undo_cards(turn, cards)
        source = (turn.chat_id, exchange.question.id)
        said = [each for each in memories if (each.chat_id, each.message_id) == source]
        if said and back == 0:
            await forget_matching(turn.caller, said.__contains__)
            quoted = join_words(f'"{memory.text}"' for memory in said)
            return f"Forgotten: {quoted}. I will not use it again."
        if any(map(asks_to_undo, exchange.asked)):
            return _ALREADY
    return _NOTHING


def _saved_cards(answer: ChatMessage) -> list[dict[str, Any]]:
    cards = (part["data"] for part in answer.parts if is_card(part))
    return [card for card in cards if "action_id" in card]


async def _undo_cards(turn: Turn, cards: Sequence[dict[str, Any]]) -> str:
    if not (standing := [card for card in cards if not card.get("undone")]):
        return _ALREADY
    for card in reversed(standing):
        await undo_action(turn.caller, UUID(card["action_id"]))
    titles = dict.fromkeys(f"“{card['title']}”" for card in standing)
    return f"Undone: {join_words(titles)}."
