"""Takes back what the coach last saved in this chat, through `undo`."""

from collections.abc import Sequence

from hyrox_coach.chat.exchanges import exchanges_before
from hyrox_coach.chat.offline.reading.own_records import asks_to_undo, means_last_message
from hyrox_coach.chat.offline.saving import ask_about
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.own_tools.forget import FORGET
from hyrox_coach.chat.own_tools.undo import UNDO
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.language.wording import Part
from hyrox_coach.memory.store.memories import list_current

_NEWEST_MEMORIES = 50


async def answer_undo(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    if not (asking := [part for part in parts if asks_to_undo(part)]):
        return []
    first = asking[0]
    if means_last_message(first) and any(len(each.plain.split()) > 2 for each in first.before):
        # In "I ran 5k. No, scratch that", it is this message that is taken back.
        return [Reply("I will leave that out.", [*first.before, *asking])]
    waiting = (p for p in turn.proposals if p.in_last_answer and p.state == "pending")
    if first.has("forget|delete|remove") and any(p.shown["kind"] == "forget" for p in waiting):
        # Asking again must not be taken for taking the request back.
        return [Reply("Confirm it on the card above, and I will forget it.", asking)]
    if await _last_message_left_only_a_memory(turn):
        forgetting = await turn.save(FORGET, {"last_message": True})
        if isinstance(forgetting, Unconfirmed):
            return [ask_about(forgetting, asking)]
    result = await turn.save(UNDO, {})
    if isinstance(result, Unconfirmed):
        return [ask_about(result, asking)]
    text = " ".join(f"Undone: {each}" for each in result["undone"]) or result["note"]
    return [Reply(text, asking)]


async def _last_message_left_only_a_memory(turn: Turn) -> bool:
    sql = turn.caller.sql
    for last in (await exchanges_before(sql, turn.chat_id, turn.question_id))[:1]:
        sources = ((m.chat_id, m.message_id) for m in await list_current(sql, _NEWEST_MEMORIES))
        return not last.action_cards and (turn.chat_id, last.question.id) in sources
    return False
