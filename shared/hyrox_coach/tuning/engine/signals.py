"""What says that an answer was good."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Signals:
    rating: int | None
    helpful: bool | None
    followed: bool | None
    """Whether the workout that the answer prescribed was done. None if it prescribed none."""
