"""`update_profile`. It has no field for consent or cycle tracking: no chat can change them."""

from hyrox_coach.athletes.service.stated_facts import ProfileUpdate, take_back_facts, update_facts
from hyrox_coach.athletes.toolkit import Tool, ToolContext, ToolResult


async def _update(context: ToolContext, update: ProfileUpdate) -> ToolResult:
    changes, previous = await update_facts(context.caller, update)
    if not changes:
        return ToolResult({"saved": True, "changes": {}, "note": "The profile already said this."})
    return ToolResult(
        output={"saved": True, "changes": changes},
        card={"title": "Profile updated", "changes": changes, "previous": previous},
        undo={"changes": changes, "previous": previous},
    )


UPDATE_PROFILE = Tool(
    name="update_profile",
    description=(
        "Save lasting facts that the athlete states about themselves. Send only what changes. "
        "weak_stations, unavailable_days and missing_equipment replace the whole list."
    ),
    arguments=ProfileUpdate,
    run=_update,
    card="profile",
    undo=take_back_facts,
    creates=False,
)
