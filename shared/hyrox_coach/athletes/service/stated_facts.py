"""Facts that an athlete tells the coach: merging them into the profile, and taking them back."""

from dataclasses import asdict

from pydantic import Field

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.service.profiles import (
    MAX_INJURIES,
    CoachingFacts,
    InjuryInput,
    change_profile,
    profile_values,
    weight_columns,
)
from hyrox_coach.athletes.store.profiles import lock_profile, update_profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.core.inputs import Label
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.language.body import canonical_area


class ProfileUpdate(CoachingFacts):
    injuries: list[InjuryInput] | None = Field(None, max_length=MAX_INJURIES)
    """Injuries to add; those already recorded stay"""
    healed_injuries: list[Label] = Field(default_factory=list, max_length=20)
    """Areas that the athlete says are fine again"""


def _injuries(profile: Profile, update: ProfileUpdate) -> list[Json]:
    """Only an explicit "healed" removes an injury: a model that forgets one must not."""
    by_area = {canonical_area(injury.area): asdict(injury) for injury in profile.injuries}
    for injury in update.injuries or ():
        area = canonical_area(injury.area)
        by_area[area] = {"area": area, "note": injury.note or by_area.get(area, {}).get("note")}
    for healed in update.healed_injuries:
        by_area.pop(canonical_area(healed), None)
    return list(by_area.values())


async def update_facts(caller: Caller, update: ProfileUpdate) -> tuple[Json, Json]:
    """The fields that changed, and what they were. Call it inside a transaction."""
    if not update.model_fields_set:
        raise Invalid("Give at least one field to change.")
    current = await lock_profile(caller.sql)
    facts = update.model_dump(exclude_unset=True, exclude={"healed_injuries"})
    if update.model_fields_set & {"injuries", "healed_injuries"}:
        facts["injuries"] = _injuries(current, update)
        if len(facts["injuries"]) > MAX_INJURIES:
            raise Invalid(f"injuries: a profile holds {MAX_INJURIES} at most.", field="injuries")
    before = profile_values(current)
    after = profile_values(await change_profile(caller, CoachingFacts(**facts)))
    changes = {name: value for name, value in after.items() if value != before[name]}
    return changes, {name: before[name] for name in changes}


async def take_back_facts(caller: Caller, saved: Json) -> None:
    now = profile_values(await lock_profile(caller.sql))
    restored = {}
    for name, written in saved["changes"].items():
        previous = saved["previous"][name]
        if now[name] in (written, previous):
            restored[name] = previous
        elif isinstance(written, list):
            # Take back this change alone, and keep what was added to the list since.
            kept = [item for item in now[name] if item in previous or item not in written]
            restored[name] = kept + [i for i in previous if i not in written and i not in kept]
        else:
            raise Conflict(
                f"{name} has been changed again since. Edit the profile instead.",
                code="changed_since",
            )
    if "weight_kg" in restored:
        restored |= weight_columns(restored["weight_kg"], None)
    await update_profile(caller.sql, restored)
