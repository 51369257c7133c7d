"""A plan, its changes, and the circumstances that it is fitted to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from hyrox_coach.form.engine.personalisation import Personalisation
from hyrox_coach.plans.engine.sessions.kinds import KINDS, Kind, Phase, Recipe
from hyrox_coach.plans.engine.sessions.model import Session
from hyrox_coach.plans.engine.sessions.trainee import Trainee
from hyrox_coach.workouts.engine.load import HARD_RPE

DAY, WEEK = timedelta(days=1), timedelta(days=7)
ChangeType = Literal["move", "shorten", "swap", "skip", "time_off", "illness", "rebuild"]


def days_between(first: date, last: date) -> Iterator[date]:
    return (first + timedelta(offset) for offset in range((last - first).days + 1))


@dataclass(frozen=True)
class Slot:
    """A workout before it is written out."""

    id: UUID
    date: date
    recipe: Recipe
    priority: int
    """When something must give, the highest number goes first."""
    pinned: bool = False
    """The athlete chose its day, length or kind."""

    @property
    def is_hard(self) -> bool:
        return KINDS[self.recipe.kind].is_hard

    @property
    def load(self) -> int:
        return self.recipe.minutes * KINDS[self.recipe.kind].rpe


@dataclass(frozen=True)
class ScheduledSession:
    id: UUID
    date: date
    session: Session
    slot: Slot | None
    """None for the race, which no rule applies to."""

    @property
    def minutes(self) -> int:
        return self.session.duration_s // 60 if self.slot else 0

    @property
    def load(self) -> int:
        return self.minutes * self.session.rpe

    @property
    def is_hard(self) -> bool:
        return self.session.rpe >= HARD_RPE


@dataclass(frozen=True)
class Week:
    start_date: date
    phase: Phase
    lighter: bool
    entries: tuple[ScheduledSession, ...]

    @property
    def load(self) -> int:
        return sum(entry.load for entry in self.entries)

    @property
    def minutes(self) -> int:
        return sum(entry.minutes for entry in self.entries)


@dataclass(frozen=True)
class Pin:
    """One thing that the athlete chose about a workout. Pins stack, and come off in any order."""

    original: Slot
    day: date | None = None
    minutes: int | None = None
    kind: Kind | None = None


@dataclass(frozen=True)
class Absence:
    first: date
    last: date
    ill: bool = False

    @property
    def is_brief(self) -> bool:
        """After a longer one nothing is made up: the days that remain would be crammed."""
        return self.last - self.first <= DAY


@dataclass(frozen=True)
class Change:
    id: UUID
    type: ChangeType
    made_on: date
    race_date: date
    """Choices about single workouts lapse when the race changes."""
    reason: str
    summary: str = ""
    effects: tuple[str, ...] = ()
    pins: tuple[Pin, ...] = ()
    skipped: tuple[UUID, ...] = ()
    absence: Absence | None = None
    displaced: tuple[ScheduledSession, ...] = ()
    """Past workouts that it took out of the plan, which undoing puts back."""
    basis_before: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RunningBreak:
    """When an injury stopped the athlete running, and when they last came back from one."""

    since: date | None = None
    ended_on: date | None = None


@dataclass(frozen=True)
class Plan:
    id: UUID
    start_date: date
    race_date: date
    weeks: tuple[Week, ...] = ()
    changes: tuple[Change, ...] = ()
    notes: tuple[str, ...] = ()
    basis: Mapping[str, str] = field(default_factory=dict)
    """The facts that it was last fitted to, each as a sentence."""
    running: RunningBreak = RunningBreak()

    @property
    def entries(self) -> Iterator[ScheduledSession]:
        return (entry for week in self.weeks for entry in week.entries)

    @property
    def absences(self) -> list[Absence]:
        return [change.absence for change in self.changes if change.absence]

    def absences_on(self, day: date) -> list[Absence]:
        return [absence for absence in self.absences if absence.first <= day <= absence.last]

    def on(self, day: date) -> ScheduledSession | None:
        return next((entry for entry in self.entries if entry.date == day), None)


@dataclass(frozen=True)
class Circumstances:
    today: date
    trainee: Trainee
    days_per_week: int
    free_weekdays: tuple[int, ...]
    """Monday is 0."""
    personalisation: Personalisation = field(default_factory=Personalisation)
    completed_loads: Mapping[date, float] = field(default_factory=dict)
    """By the Monday of each week."""
    done: frozenset[UUID] = frozenset()
    ill_days: frozenset[date] = frozenset()
    """From check-ins."""
    raced_days: frozenset[date] = frozenset()
    facts: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
