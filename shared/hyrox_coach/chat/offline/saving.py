"""How a skill writes: at once only from a message that was understood whole."""

from collections.abc import Sequence
from typing import Any

from hyrox_coach.athletes.toolkit import Output, Tool
from hyrox_coach.chat.offline.reading.understanding import understood_whole
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.language.wording import Part

HOW_TO_CONFIRM = 'Say "yes" or use the card to confirm, or "no" to drop it.'


async def save(
    turn: Turn, tool: Tool[Any, Output], arguments: Json, *, sure: bool = True
) -> Output | Unconfirmed:
    sure = sure and understood_whole(turn.question, turn.profile, turn.today)
    return await turn.save(tool, arguments, ask_first=not sure)


def ask_about(proposal: Unconfirmed, settles: Sequence[Part] = ()) -> Reply:
    shown = proposal.shown
    lead = f"{shown.get('why', '')} **{shown['title']}?** Nothing changes until you confirm."
    lines = "\n".join(f"- {line}" for line in shown["details"])
    return Reply(f"{lead.strip()}\n\n{lines}", settles)
