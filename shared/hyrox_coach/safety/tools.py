"""`raise_red_flag`: the model's second opinion, and the write behind a safety check."""

from typing import Annotated, Literal, TypedDict

from pydantic import BeforeValidator, Field

from hyrox_coach.athletes.toolkit import Preview, Tool, ToolContext, ToolResult
from hyrox_coach.core.errors import Conflict
from hyrox_coach.core.inputs import Input
from hyrox_coach.safety.content import safety_card, screen
from hyrox_coach.safety.engine.red_flags import BY_KIND, UNWELL, most_urgent_first
from hyrox_coach.safety.service import HOW_TO_LIFT, place_hold

# A flag must never be lost to a name that the model made up.
Kind = Annotated[
    str,
    BeforeValidator(
        lambda kind: kind if isinstance(kind, str) and kind in BY_KIND else UNWELL.kind
    ),
    Field(json_schema_extra={"enum": list(BY_KIND)}),
]


class RedFlagReport(Input):
    kind: Kind = UNWELL.kind
    own_and_present: bool = True
    """False if it is someone else's, or long past"""


class HoldPlaced(TypedDict):
    saved: Literal[True]
    flags: list[str]


async def _raise(context: ToolContext, report: RedFlagReport) -> ToolResult[HoldPlaced]:
    seen = screen(context.question)
    flags = most_urgent_first([report.kind, *(flag.kind for flag in seen.possible)])
    await place_hold(context.caller, flags)
    card, agreed = safety_card(flags), report.own_and_present and seen.likely
    preview = Preview(
        card["title"],
        [f"Training goes on hold: {card['title'].lower()}.", card["action"]],
        None if agreed else "I may have misread you.",
    )
    output = HoldPlaced(saved=True, flags=card["flags"])
    return ToolResult(output, dict(card), undo={}, preview=preview, card_kind="safety")


async def _only_lifted(*_: object) -> None:
    raise Conflict(f"A hold is not undone like other changes. {HOW_TO_LIFT}", code="final")


RAISE_RED_FLAG = Tool(
    name="raise_red_flag",
    description=(
        "Call this first, before any words, if the athlete describes a symptom that needs a doctor "
        "rather than a coach. Not for ordinary pain, soreness or tiredness."
    ),
    arguments=RedFlagReport,
    run=_raise,
    card="hold",
    undo=_only_lifted,
    creates=False,
    final=True,
    proposed_as="safety-check",
)
