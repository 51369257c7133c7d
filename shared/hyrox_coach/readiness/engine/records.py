"""What readiness is worked out from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from hyrox_coach.workouts.engine.load import DailyLoad

CyclePhase = Literal["menstrual", "follicular", "ovulation", "luteal"]
HrvMeasure = Literal["rmssd", "sdnn"]

BASELINE_DAYS = 180
DEVICE_BASELINE_DAYS = 60
LOAD_DAYS = 28
BASELINE_READINGS = 7
"""With fewer earlier check-ins or readings than this, the athlete has no baseline of their own."""


@dataclass(frozen=True)
class CheckIn:
    date: date
    sleep_hours: float | None = None
    sleep_quality: int | None = None
    mood: int | None = None
    stress: int | None = None
    fatigue: int | None = None
    soreness: int | None = None
    hrv_ms: float | None = None
    resting_hr: float | None = None
    pain: tuple[str, ...] = ()
    ill: bool = False
    cycle_phase: CyclePhase | None = None
    cycle_symptoms: int | tuple[str, ...] | None = None
    """A severity from 1 (none) to 5 (severe), or the symptoms' names."""

    @property
    def has_answers(self) -> bool:
        ratings = (self.sleep_quality, self.mood, self.stress, self.fatigue, self.soreness)
        return any(ratings) or self.sleep_hours is not None or bool(self.hrv_ms or self.resting_hr)


@dataclass(frozen=True)
class SleepRecord:
    """One night as a device measured it, filed under the day on which the athlete woke."""

    date: date
    source: str
    sleep_hours: float | None = None
    hrv_ms: float | None = None
    hrv_measure: HrvMeasure | None = None
    resting_hr: float | None = None


@dataclass(frozen=True)
class History:
    """In any order, and over any span."""

    checkins: Sequence[CheckIn] = ()
    nights: Sequence[SleepRecord] = ()
    loads: Sequence[DailyLoad] = ()
    earlier_training: date | None = None
    """The last day of training before those in `loads`."""


@dataclass(frozen=True)
class Morning:
    """What was known on one morning: nothing later, and nothing too old to count."""

    today: CheckIn
    earlier: Sequence[CheckIn]
    nights: Sequence[SleepRecord]
    loads: Sequence[DailyLoad]
    """The four weeks before today."""
    earlier_training: date | None


def morning_of(history: History, on: date) -> Morning:
    first, first_load = on - timedelta(BASELINE_DAYS), on - timedelta(LOAD_DAYS)
    first_night = on - timedelta(DEVICE_BASELINE_DAYS)
    trained = (history.earlier_training, *(load.date for load in history.loads))
    return Morning(
        today=next((each for each in history.checkins if each.date == on), CheckIn(on)),
        earlier=[each for each in history.checkins if first <= each.date < on],
        nights=[night for night in history.nights if first_night <= night.date <= on],
        loads=[load for load in history.loads if first_load <= load.date < on],
        earlier_training=max((day for day in trained if day and day < first_load), default=None),
    )
