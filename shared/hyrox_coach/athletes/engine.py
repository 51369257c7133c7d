"""What the coach knows about an athlete. An athlete with no profile has the defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

from hyrox_coach.core.vocabulary import (
    DistanceUnit,
    Division,
    ExperienceLevel,
    Gender,
    RaceCategory,
    Station,
    Weekday,
    WeightUnit,
)


@dataclass(frozen=True)
class Injury:
    area: str
    note: str | None = None


@dataclass(frozen=True)
class SafetyHold:
    """Nothing is prescribed from a red flag until the athlete lifts this."""

    flags: tuple[str, ...]
    since: datetime


@dataclass(frozen=True)
class Profile:
    display_name: str | None = None
    gender: Gender | None = None
    race_category: RaceCategory | None = None
    division: Division | None = None
    experience_level: ExperienceLevel | None = None
    date_of_birth: date | None = None
    weight_kg: float | None = None
    height_cm: float | None = None
    timezone: str = "UTC"
    units: WeightUnit = "kg"
    distance_units: DistanceUnit = "km"
    last_race_time_s: int | None = None
    goal_time_s: int | None = None
    race_date: date | None = None
    weak_stations: tuple[Station, ...] = ()
    training_days_per_week: int | None = None
    unavailable_days: tuple[Weekday, ...] = ()
    missing_equipment: tuple[str, ...] = ()
    injuries: tuple[Injury, ...] = ()
    bar_kg: float | None = None
    plates_kg: tuple[float, ...] = ()
    preferences: Mapping[str, Any] = field(default_factory=dict)
    cycle_tracking: bool = False
    training_consent: bool = False
    hold: SafetyHold | None = None

    @property
    def category(self) -> RaceCategory | None:
        """The category raced. Gender stands in for it, except that non-binary athletes choose."""
        if self.race_category or self.gender == "non_binary":
            return self.race_category
        return self.gender

    def local_date(self, instant: datetime) -> date:
        return instant.astimezone(ZoneInfo(self.timezone)).date()


def own_category(profile: Profile, division: Division | None) -> RaceCategory | None:
    """The athlete's category in a division. Someone who races mixed has another when solo."""
    if profile.category != "mixed" or division in (None, "doubles", "relay"):
        return profile.category
    return None if profile.gender == "non_binary" else profile.gender
