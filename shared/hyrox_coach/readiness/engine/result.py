"""How ready an athlete is on one day, and what that allows."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

ReadinessModel = Literal["personal", "classic"]
Level = Literal["rest", "very_low", "low", "below_normal", "normal", "high"]

HIGH_SCORE = 80
NORMAL_SCORE = 70
LOW_SCORE = 60
DROP_SET_SCORE = 50
SUSTAINED_LOW_DAYS = 3
"""This many low days in a row call for a lighter week."""
UNSPECIFIED_PAIN = "unspecified"
"""The area of a pain that was reported without one."""


@dataclass(frozen=True)
class Factor:
    name: str
    points: float
    reason: str


@dataclass(frozen=True)
class Readiness:
    date: date
    model: ReadinessModel = "personal"
    score: int = NORMAL_SCORE
    """0 to 100. In the personal model, 70 is a normal day."""
    multiplier: float = 1.0
    """For the day's loads. In the personal model it is above 1 only if `may_raise`."""
    level: Level = "normal"
    factors: tuple[Factor, ...] = ()
    missing: tuple[str, ...] = ()
    """Inputs that were not given. Each counts for nothing."""
    advice: str = ""
    checked_in: bool = False
    ill: bool = False
    """Illness means rest, whatever the score."""
    pain: tuple[str, ...] = ()
    """Body areas that hurt today. Exercises that load them are left out."""
    on_hold: bool = False
    may_raise: bool = False
    """Whether enough is known, and all is well enough, to add load."""
    drop_set: bool = False
    """Each exercise loses a set, keeping at least one."""
    low_days_in_a_row: int = 0
    """Days under 60, ending with this one and counted up to seven."""
