"""The buttons on a card: confirming a proposal, and declining it or reversing a write."""

from uuid import UUID

from hyrox_coach.chat import settling
from hyrox_coach.chat.settling import Confirmed
from hyrox_coach.chat.toolbox import find_tool
from hyrox_coach.core.caller import Caller


async def confirm_action(caller: Caller, action_id: UUID) -> Confirmed:
    async with caller.transaction() as writer:
        return await settling.confirm(writer, find_tool, action_id)


async def decline_action(caller: Caller, action_id: UUID) -> str:
    async with caller.transaction() as writer:
        return f"Declined: {await settling.decline(writer, find_tool, action_id)}"


async def undo_action(caller: Caller, action_id: UUID) -> str:
    async with caller.transaction() as writer:
        return f"Undone: {await settling.take_back(writer, find_tool, action_id)}"
