"""`confirm`: the athlete's "yes" to a proposal of an earlier turn."""

from typing import Literal, TypedDict
from uuid import UUID

from hyrox_coach.athletes.toolkit import Tool, ToolContext, ToolResult, cannot_undo
from hyrox_coach.chat import settling
from hyrox_coach.chat.consent import agrees_to, is_yes_to
from hyrox_coach.chat.engine import EarlierProposal
from hyrox_coach.chat.store.proposals import earlier_proposals
from hyrox_coach.core.errors import Conflict
from hyrox_coach.core.inputs import Input


class Confirmation(Input):
    action_id: UUID


class ProposalConfirmed(TypedDict):
    saved: Literal[True]
    kind: str
    details: list[str]


def _is_agreed(proposal: EarlierProposal, context: ToolContext) -> bool:
    kind = proposal.shown["kind"]
    # Beside a file's text, any wider reading of the message could be the file's.
    if context.reads_upload:
        return proposal.in_last_answer and is_yes_to(kind, context.question)
    return agrees_to(kind, context.question)


async def _confirm(context: ToolContext, asked: Confirmation) -> ToolResult[ProposalConfirmed]:
    earlier = await earlier_proposals(context.caller.sql, context.chat_id, context.question_id)
    if (proposal := next((each for each in earlier if each.id == asked.action_id), None)) is None:
        raise Conflict(
            "Only a proposal that the athlete saw before this message can be confirmed. "
            "Nothing was saved: ask them, and wait for their reply.",
            code="not_confirmable",
        )
    if not _is_agreed(proposal, context):
        raise Conflict(
            'Nothing was saved: this message is not a plain yes. Ask for "yes", or a tap on the '
            "card.",
            code="not_confirmable",
        )
    done = await settling.confirm(context.caller, context.find_tool, proposal.id)
    output = ProposalConfirmed(saved=True, kind=done.kind, details=proposal.shown["details"])
    return ToolResult(output, done.card, card_kind=done.kind)


CONFIRM = Tool(
    name="confirm",
    description="Save a pending proposal that the athlete's newest message says yes to.",
    arguments=Confirmation,
    run=_confirm,
    undo=cannot_undo,
    final=True,
)
