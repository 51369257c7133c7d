"""What a check finds wrong with a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hyrox_coach.language.quantities import Quantity

Kind = Literal["race", "weight", "citation", "link", "save", "workout"]

UNCONFIRMED = "(a figure that I could not confirm)"


@dataclass(frozen=True)
class Fault:
    kind: Kind
    reason: str
    """For the model, which is asked to put it right."""
    start: int
    end: int
    instead: str
    """What stands from `start` to `end` if the model does not."""


def wrong_figure(kind: Kind, reason: str, quantity: Quantity, instead: str = UNCONFIRMED) -> Fault:
    return Fault(kind, reason, quantity.start, quantity.end, instead)


def mended(sentence: str, faults: Iterable[Fault]) -> str:
    pieces, done = [], 0
    for fault in sorted(faults, key=lambda fault: (fault.start, -fault.end)):
        if fault.start >= done:
            pieces += [sentence[done : fault.start], fault.instead]
            done = fault.end
    return "".join(pieces) + sentence[done:]
