"""Reads the profile back to its owner, and explains the safety hold."""

from collections.abc import Sequence

from hyrox_coach.chat.checks.hold import HOLD_LINE
from hyrox_coach.chat.offline.profile import describe_field
from hyrox_coach.chat.offline.reading.own_records import Detail, asks_about_hold, detail_asked
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.text import join_words
from hyrox_coach.language.wording import Part

# The profile's field for each detail, and an example of how to give it.
_FIELDS: dict[Detail, tuple[str, str]] = {
    "division": ("division", "I'm racing Open women"),
    "race_date": ("race_date", "My race is on 14 March"),
    "goal": ("goal_time_s", "My goal is 1:30"),
    "weight": ("weight_kg", "I weigh 72 kg"),
}
_ALSO_LISTED = ("training_days_per_week", "weak_stations", "missing_equipment")
_ON_HOLD = f"{HOLD_LINE} That is your decision, so I do not lift it from a chat."


async def answer_own_details(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    on_hold = turn.profile.hold is not None
    replies = []
    for part in parts:
        if asks_about_hold(part, on_hold=on_hold):
            replies.append(Reply(_ON_HOLD if on_hold else "Your workouts are not on hold.", [part]))
        elif detail := detail_asked(part):
            replies.append(Reply(_tell(turn, detail), [part]))
    return replies


def _tell(turn: Turn, detail: Detail) -> str:
    if detail == "profile":
        return profile_in_words(turn) or "Your profile is empty so far."
    if detail == "injuries":
        return f"Your profile lists {_injuries(turn) or 'no injuries'}."
    field, example = _FIELDS[detail]
    if not getattr(turn.profile, field):
        return f'You have not told me that yet. Say, for example, "{example}".'
    text = describe_field(field, turn)
    return f"{text[0].upper()}{text[1:]}."


def _injuries(turn: Turn) -> str | None:
    each = [
        f"your {injury.area.replace('_', ' ')}" + (f' ("{injury.note}")' if injury.note else "")
        for injury in turn.profile.injuries
    ]
    return join_words(each) if each else None


def profile_in_words(turn: Turn) -> str | None:
    fields = (*(field for field, _ in _FIELDS.values()), *_ALSO_LISTED)
    lines = [describe_field(field, turn) for field in fields if getattr(turn.profile, field)]
    if injuries := _injuries(turn):
        lines.append(f"workouts steer around {injuries}")
    listed = "\n".join(f"- {line[0].upper()}{line[1:]}." for line in lines)
    return f"From your profile:\n\n{listed}" if lines else None
