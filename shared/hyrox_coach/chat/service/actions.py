"""Reverses the write behind a card."""

from uuid import UUID

from hyrox_coach.chat.store import actions
from hyrox_coach.chat.toolbox import find_tool
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import NotFound


async def undo_action(caller: Caller, action_id: UUID) -> None:
    async with caller.transaction() as writer:
        action = await actions.lock_action(writer.sql, action_id)
        if action is None:
            raise NotFound("You have no action with this id. Use the action_id of a card.")
        if not action.undone and (reverse := find_tool(action.tool).undo):
            await reverse(writer, action.undo)
            await actions.mark_undone(writer.sql, action_id)
