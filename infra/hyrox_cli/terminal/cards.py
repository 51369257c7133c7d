"""An answer's cards, and how they are printed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from rich.console import Console

from hyrox_cli.terminal.text import one_line

HOW_TO_LIFT = "To lift the hold, type /cleared in hyrox-coach chat."
_HOLDS = ("safety", "safety-check", "hold")


@dataclass(frozen=True)
class Card:
    title: str
    action_id: str | None = None
    pending: bool = False
    """It waits for the athlete's word, and has saved nothing."""
    hold: bool = False
    details: Sequence[str] = ()

    @classmethod
    def read(cls, kind: str, data: Mapping[str, Any]) -> Self:
        title, action_id = one_line(data["title"]), data.get("action_id")
        if kind == "safety-check":
            details = [f"If this is happening now: {data['action']}"]
            if not action_id:
                return cls(title, details=[*map(one_line, details)])
            title = f"{title}: put training on hold"
        elif kind == "proposal":
            details = [*data["details"], *([data["why"]] if data.get("why") else [])]
        else:
            return cls(title, action_id, hold=kind in _HOLDS)
        hold = kind in _HOLDS or data["kind"] in _HOLDS
        return cls(title, action_id, pending=True, hold=hold, details=[*map(one_line, details)])


def print_cards(console: Console, cards: Sequence[Card], *, offer_commands: bool) -> None:
    if cards:
        console.print()
    pending = [card for card in cards if card.pending]
    several = len(pending) > 1
    for card in cards:
        if card.pending:
            number = f"{pending.index(card) + 1}. " if several else ""
            console.print(f"? {number}{card.title}  (nothing is saved yet)", style="yellow")
        else:
            undoable = offer_commands and card.action_id and not card.hold
            undo = "  (/undo takes it back)" if undoable else ""
            console.print(f"▸ {card.title}{undo}", style="cyan")
        for line in card.details:
            console.print(f"    {line}")
    if pending and offer_commands:
        which = "all. Add a number for one, as in /confirm 1" if several else "it"
        console.print(f"Type /confirm to save or /decline to drop {which}.", style="dim")
    if any(card.hold and not card.pending for card in cards):
        console.print(HOW_TO_LIFT, style="dim")
