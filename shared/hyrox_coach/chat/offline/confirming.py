"""A plain "yes" or "no" to what the last answer proposed."""

from collections.abc import Sequence

from hyrox_coach.chat.consent import is_no, is_yes_to
from hyrox_coach.chat.engine import EarlierProposal
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.own_tools.confirm import CONFIRM
from hyrox_coach.chat.own_tools.undo import UNDO
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import Conflict
from hyrox_coach.language.wording import Part

_DONE = {
    "workout-log": "Logged",
    "race": "Logged",
    "checkin": "Checked in",
    "profile": "Saved to your profile",
    "forget": "Forgotten",
    "hold": "Your training is on hold",
    "undo": "Done",
}


async def answer_yes_or_no(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    if not (offered := [each for each in turn.proposals if each.in_last_answer]):
        return []
    # A statement beside a yes may correct it, as in "Yes. It was 7 km though".
    said = [part for part in parts if not part.is_question]
    words = " ".join(part.text for part in said) if parts else turn.question
    if is_no(words):
        await turn.save(UNDO, {"decline": True})
        if any(each.state == "confirmed" for each in offered):
            return [Reply('You had already confirmed that. Say "undo" to take it back.', said)]
        return [Reply("Dropped. Nothing has changed.", said)]
    if not all(is_yes_to(each.shown["kind"], words) for each in offered):
        return []
    standing = [each for each in offered if each.state != "declined"] or offered
    return [Reply(await _confirm(turn, each), said) for each in standing]


async def _confirm(turn: Turn, proposal: EarlierProposal) -> str:
    try:
        done = await turn.use(CONFIRM, {"action_id": proposal.id})
    except Conflict as refusal:
        return f"“{proposal.shown['title']}” did not go through. {refusal.message}"
    lines = "\n".join(f"- {line}" for line in done["details"])
    return f"{_DONE.get(done['kind'], 'Saved')}:\n\n{lines}"
