"""Experiments: what may be varied, and which arm an athlete is in."""

import hashlib
import math
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Literal, get_args
from uuid import UUID

from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.vocabulary import WarmupScheme

Subject = Literal["progression", "warmup", "model"]

# As an arm of a model experiment: whatever HYROX_CHAT_MODEL says.
DEFAULT_MODEL = "default"
CHOICES: dict[Subject, tuple[str, ...]] = {
    "progression": ("linear", "percentage", "autoregulated"),
    "warmup": get_args(WarmupScheme),
}
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")


@dataclass(frozen=True)
class Arm:
    value: str
    weight: float


@dataclass(frozen=True)
class Experiment:
    name: str
    subject: Subject
    arms: tuple[Arm, ...]
    """The first is the control."""
    started_at: datetime
    planned_end: datetime
    stopped_at: datetime | None = None

    def __post_init__(self) -> None:
        values, total = [arm.value for arm in self.arms], sum(arm.weight for arm in self.arms)
        if not _NAME.fullmatch(self.name):
            raise Invalid("Name the experiment with lower-case letters, digits, - and _.")
        if len(values) < 2 or len(set(values)) < len(values) or not all(values):
            raise Invalid("An experiment needs two or more different arms.")
        if not (math.isclose(total, 1, abs_tol=1e-6) and all(arm.weight > 0 for arm in self.arms)):
            raise Invalid(f"The weights must be above 0 and add up to 1. They add up to {total:g}.")
        if (allowed := CHOICES.get(self.subject)) and not set(values) <= set(allowed):
            raise Invalid(f"The arms of a {self.subject} experiment are: {', '.join(allowed)}.")

    @property
    def ends_at(self) -> datetime:
        return min(self.planned_end, self.stopped_at or self.planned_end)

    def arm_of(self, user_id: UUID) -> str:
        """The same on every machine, and independent from one experiment to the next."""
        digest = hashlib.sha256(f"{self.name}:{user_id}".encode()).digest()
        point = int.from_bytes(digest) / 2**256
        bounds = accumulate(arm.weight for arm in self.arms)
        reached = (arm for arm, bound in zip(self.arms, bounds, strict=True) if point < bound)
        return next(reached, self.arms[-1]).value
