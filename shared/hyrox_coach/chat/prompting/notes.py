"""The summary and what memory recalled, as the dated notes of a prompt."""

from collections.abc import Iterable

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.chat.prompting.tokens import clip, count_tokens
from hyrox_coach.language.citations import without_markers
from hyrox_coach.memory.engine.recalled import Recalled, RecalledTurn

_FACTS = "What the athlete has told you. The profile and newer words outrank these:"
_TURNS = "From earlier conversations:"
_SUMMARY = "This chat so far:"
_TURN_TOKENS, _BEFORE_TOKENS = 90, 35


def write_notes(summary: str | None, recalled: Recalled, profile: Profile, budget: int) -> str:
    """At most two thirds of the memory budget, which leaves the rest to the latest messages."""
    so_far = summary and recalled.current_part(summary)
    facts = (f"{profile.local_date(f.said_at)}: {_one_line(f.text)}" for f in recalled.facts)
    turns = (f"{profile.local_date(turn.said_at)}: {_exchange(turn)}" for turn in recalled.turns)
    sections = (
        clip(f"{_SUMMARY}\n{so_far}", budget * 3 // 10) if so_far else "",
        _listed(_FACTS, facts, budget // 5),
        _listed(_TURNS, turns, budget // 6),
    )
    return "\n\n".join(filter(None, sections))


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _exchange(turn: RecalledTurn) -> str:
    speaker, other = ("Athlete", "You") if turn.role == "user" else ("You", "Athlete")
    said = f"{speaker}: {clip(_one_line(without_markers(turn.text)), _TURN_TOKENS)}"
    if not turn.before:
        return said
    return f"{other}: {clip(_one_line(without_markers(turn.before)), _BEFORE_TOKENS)} / {said}"


def _listed(heading: str, items: Iterable[str], budget: int) -> str:
    lines, left = [heading], budget - count_tokens(heading)
    for item in items:
        if (cost := count_tokens(line := f"- {item}") + 1) <= left:
            lines.append(line)
            left -= cost
    return "\n".join(lines) if len(lines) > 1 else ""
