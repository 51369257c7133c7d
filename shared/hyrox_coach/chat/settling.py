"""Confirming, declining and undoing, for the routes and the chat's own tools alike.

Each runs inside the caller's transaction.
"""

from dataclasses import dataclass, replace
from uuid import UUID

from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.athletes.toolkit import AnyTool, FindTool, ToolContext, ToolResult
from hyrox_coach.chat.engine import is_stale
from hyrox_coach.chat.store import actions, proposals
from hyrox_coach.chat.store.actions import Action
from hyrox_coach.chat.store.proposals import Proposal
from hyrox_coach.chat.tool_arguments import key_of, validate
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict, Invalid, NotFound
from hyrox_coach.core.vocabulary import Json

_ASK_AGAIN = "Tell the coach again if you still want it."


@dataclass(frozen=True)
class Confirmed:
    id: UUID
    kind: str
    card: Json
    confirmed: bool = True


def _no_such_action() -> NotFound:
    return NotFound("You have no action with this id. Use the action_id of a card.")


async def record_action(
    tool: AnyTool, context: ToolContext, action_id: UUID, key: Json, result: ToolResult[Json]
) -> Action:
    card = (result.card or {}) | ({} if tool.final else {"action_id": str(action_id)})
    action = Action(action_id, tool.name, key, result.output, card, result.undo or {})
    await actions.save_action(context.caller.sql, context.chat_id, context.question_id, action)
    return action


async def confirm(caller: Caller, find_tool: FindTool, action_id: UUID) -> Confirmed:
    proposal = await proposals.lock_proposal(caller.sql, action_id)
    if action := await actions.lock_action(caller.sql, action_id):
        if action.undone:
            raise Conflict(f"This was saved and then undone. {_ASK_AGAIN}", code="undone")
        return Confirmed(action_id, find_tool(action.tool).card or action.tool, action.card)
    if proposal is None:
        raise _no_such_action()
    if proposal.state == "declined":
        raise Conflict(f"You declined this. {_ASK_AGAIN}", code="proposal_declined")
    if proposal.superseded:
        detail = "The answer that proposed this has been replaced. Use the newer one."
        raise Conflict(detail, code="proposal_superseded")
    card = await _carry_out(caller, find_tool, proposal)
    await proposals.settle(caller.sql, action_id, "confirmed")
    return Confirmed(action_id, proposal.shown["kind"], card)


async def _carry_out(caller: Caller, find_tool: FindTool, proposal: Proposal) -> Json:
    tool, profile = find_tool(proposal.tool), await load_profile(caller.sql)
    if is_stale(proposal.proposed_on, profile.local_date(caller.runtime.now())):
        raise Conflict(f"This proposal is too old to confirm. {_ASK_AGAIN}", code="proposal_stale")
    context = ToolContext(
        caller=caller,
        profile=profile,
        today=proposal.proposed_on,
        chat_id=proposal.chat_id,
        question_id=proposal.question_id,
        question=proposal.question,
        answer_id=proposal.answer_id,
        find_tool=find_tool,
        confirmed=True,
    )
    dated = dict(proposal.arguments)
    if tool.day_field and not dated.get(tool.day_field):
        dated[tool.day_field] = proposal.proposed_on
    try:
        result = (await tool.run(context, validate(tool, dated))).as_json()
    except (Invalid, NotFound) as refusal:
        detail = f"This can no longer be saved. {refusal.message}"
        raise Conflict(detail, code="changed_since") from None
    if result.undo is None:
        # It has come about in some other way since, so there is nothing to write or to undo.
        result = replace(result, card={"title": proposal.shown["title"]})
    elif list(result.previewed.details) != proposal.shown["details"]:
        detail = f"Things have changed, and this would not save what it shows. {_ASK_AGAIN}"
        raise Conflict(detail, code="changed_since")
    key = key_of(validate(tool, proposal.arguments))
    return (await record_action(tool, context, proposal.id, key, result)).card


async def decline(caller: Caller, find_tool: FindTool, action_id: UUID) -> str:
    """Never reverses a write: the proposal may have been confirmed on another device."""
    if (proposal := await proposals.lock_proposal(caller.sql, action_id)) is None:
        raise _no_such_action()
    if proposal.state == "confirmed":
        raise Conflict("You have already confirmed this.", code="proposal_confirmed")
    return await take_back(caller, find_tool, action_id)


async def take_back(caller: Caller, find_tool: FindTool, action_id: UUID) -> str:
    """Declines a proposal or reverses a write, and returns what completes "Undone: "."""
    proposal = await proposals.lock_proposal(caller.sql, action_id)
    if proposal and proposal.state != "confirmed":
        await proposals.settle(caller.sql, action_id, "declined")
        return f"the proposal “{proposal.shown['title']}”, which had changed nothing."
    action = await actions.lock_action(caller.sql, action_id)
    if action is None:
        raise _no_such_action()
    tool = find_tool(action.tool)
    if not action.undone:
        if tool.undo and (action.undo or tool.final):
            await tool.undo(caller, action.undo)
        await actions.mark_undone(caller.sql, action_id)
    if tool.describe_undo and action.undo:
        return tool.describe_undo(action.card, action.undo, await load_profile(caller.sql))
    return f"“{action.card.get('title', tool.name)}”."
