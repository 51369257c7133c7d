"""Ordinary pain, which is already in the profile: refer it, and diagnose nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.text import join_words
from hyrox_coach.language.wording import Part, has, plain_words
from hyrox_coach.safety.engine.pain import reported_pain

_PAIN = (
    r"pain\w*|hurts?|hurting|ach(?:e|es|ing|y)|sore|injur\w+|tweak\w*|niggl\w+|sprain\w*"
    r"|strain\w*|twinge|pulled|\w+itis"
)
_WHAT_NOW = (
    r"what (?:should|can|do) i do|what is (?:wrong|it|that)|any (?:advice|ideas|tips)|help"
    r"|is (?:that|it|this) (?:bad|normal|ok|serious)|should i (?:worry|stop|rest)"
)
_CLAUSE = re.compile(r"(,? (?:and|but|though|then) |, )", re.IGNORECASE)


async def answer_pain(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    # Pain that the profile already lists is referred again.
    listed = {injury.area for injury in turn.profile.injuries}
    sore = turn.new_injuries or [area for area in reported_pain(turn.question) if area in listed]
    if not sore:
        return []
    areas = join_words(area.replace("_", " ") for area in sore)
    # Technique passages would read as treatment here, so these parts go no further.
    about_pain = [part for part in parts if part.has(_PAIN) or part.has(_WHAT_NOW)]
    text = (
        f"I'm sorry about your {areas}. I can't tell what is behind it, so please have a "
        "physiotherapist look at it, and until then leave out whatever brings the pain on. "
        "It is noted in your profile, and your workouts will steer around it."
    )
    rests = {part: rest for part in about_pain if (rest := _figures_beside_pain(part))}
    return [Reply(text, about_pain, leaves=rests)]


def _figures_beside_pain(part: Part) -> Part | None:
    """The run in "I ran 8k and my knee hurts", which is still to be logged."""
    pieces = ["", *_CLAUSE.split(part.text)]
    kept = [
        piece
        for joint, clause in zip(pieces[::2], pieces[1::2], strict=True)
        if not (has(_PAIN, plain_words(clause)) or reported_pain(clause))
        for piece in (joint, clause)
    ]
    text = "".join(kept[1:])
    if part.is_question or not re.search(r"\d", text):
        return None
    return replace(part, text=text, plain=plain_words(text))
