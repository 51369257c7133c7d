"""What a skill of the grounded coach is."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from hyrox_coach.chat.turn import Turn
from hyrox_coach.language.wording import Part


@dataclass(frozen=True)
class Reply:
    text: str
    """Markdown. Empty when the skill only takes its parts out of the way."""
    settles: Sequence[Part] = ()
    """The parts that need no further answer. Later skills see only the rest."""
    next_step: str | None = None
    """The answer ends on the last one offered."""
    leaves: Mapping[Part, Part] = field(default_factory=dict)
    """For a part that is only half answered, the rest of it, which later skills see instead."""


Skill = Callable[[Turn, Sequence[Part]], Awaitable[list[Reply]]]
"""Takes the turn and the parts still unsettled. Returns nothing if none of them is its own."""


def cited(text: str, marker: str) -> str:
    """The marker goes inside the final full stop."""
    return f"{text[:-1]} {marker}." if text.endswith(".") else f"{text} {marker}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
