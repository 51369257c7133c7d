"""A workout and its sets, as they were logged."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from hyrox_coach.core.vocabulary import WeightUnit, WorkoutType

SetType = Literal["warmup", "normal", "top", "drop", "amrap", "superset", "failure"]


@dataclass(frozen=True)
class WorkoutSet:
    exercise: str
    """As the athlete typed it."""
    exercise_key: str
    set_type: SetType = "normal"
    weight_kg: float | None = None
    """The load lifted, or added to the body. Never negative: help is `assistance_kg`."""
    assistance_kg: float | None = None
    weight_entered: float | None = None
    weight_entered_unit: WeightUnit | None = None
    reps: int | None = None
    distance_m: float | None = None
    duration_s: int | None = None
    rpe: float | None = None
    notes: str | None = None

    @property
    def is_work(self) -> bool:
        return self.set_type != "warmup"

    @property
    def net_kg(self) -> float:
        """Load less assistance, so that more is always harder."""
        return (self.weight_kg or 0.0) - (self.assistance_kg or 0.0)


@dataclass(frozen=True)
class Workout:
    id: UUID
    started_at: datetime
    """With the UTC offset of the place where it happened, so it reads as that clock did."""
    local_date: date
    type: WorkoutType
    title: str | None = None
    completed: bool = True
    duration_s: int | None = None
    distance_m: float | None = None
    rpe: float | None = None
    avg_hr: int | None = None
    max_hr: int | None = None
    calories: int | None = None
    notes: str | None = None
    sets: tuple[WorkoutSet, ...] = ()
    prescribed: Mapping[str, Any] | None = None
    """What the coach asked for. Clients can write it, so it may hold any JSON object."""
    message_id: str | None = None

    @property
    def ended_at(self) -> datetime:
        return self.started_at + timedelta(seconds=self.duration_s or 0)

    @property
    def work_sets(self) -> tuple[WorkoutSet, ...]:
        return tuple(each for each in self.sets if each.is_work)
