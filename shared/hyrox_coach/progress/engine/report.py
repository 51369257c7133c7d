"""Progress over a period: totals, series ready to plot, and what one focus adds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from hyrox_coach.core.vocabulary import STATIONS, DistanceUnit, Station, WeightUnit
from hyrox_coach.progress.engine.focus import (
    Consistency,
    ExerciseVolume,
    Sport,
    StationWork,
    review_consistency,
    review_sport,
    review_stations,
    review_volume,
)
from hyrox_coach.progress.engine.records import DatedSet, Record, as_counted, new_records
from hyrox_coach.workouts.engine.fitness import LoadDay, load_series
from hyrox_coach.workouts.engine.load import DailyLoad
from hyrox_coach.workouts.engine.measures import Measures
from hyrox_coach.workouts.engine.totals import Totals, add_up, add_up_weeks
from hyrox_coach.workouts.engine.workout import Workout

Focus = Literal["overall", "running", "stations", "consistency", "volume"]


@dataclass(frozen=True)
class Period:
    days: int
    last: date

    @property
    def first(self) -> date:
        return self.last - timedelta(days=self.days - 1)

    @property
    def previous(self) -> "Period":
        return Period(self.days, self.first - timedelta(days=1))


@dataclass(frozen=True)
class History:
    workouts: Sequence[Workout]
    """Of the period and the one before it, oldest first."""
    loads: Sequence[DailyLoad]
    earlier_bests: Sequence[DatedSet]
    """Enough of the sets before the period to tell what is a record."""
    ticked: Collection[UUID] = ()
    """The workouts that stand for one in the training plan."""


@dataclass(frozen=True)
class Progress:
    focus: Focus
    days: int
    units: WeightUnit
    distance_units: DistanceUnit
    totals: Totals
    previous: Totals
    """The same number of days, just before"""
    weeks: list[Totals]
    load: list[LoadDay]
    """One point for each day"""
    records: list[Record]
    """Set in the period, newest first"""
    running: Sport | None = None
    stations: list[StationWork] | None = None
    consistency: Consistency | None = None
    volume: list[ExerciseVolume] | None = None
    summary: tuple[str, ...] = ()
    """The findings in sentences"""


def review_progress(
    history: History,
    period: Period,
    focus: Focus,
    today: date,
    measures: Measures,
    weak_stations: Sequence[Station] = (),
) -> Progress:
    first, last, before = period.first, period.last, period.previous
    workouts = as_counted(history.workouts, history.earlier_bests, first, measures)
    done = [w for w in workouts if w.completed and first <= w.local_date <= last]
    records = new_records(done, history.earlier_bests, measures)
    progress = Progress(
        focus=focus,
        days=period.days,
        units=measures.units,
        distance_units=measures.distance_units,
        totals=add_up(workouts, first, last, today, measures, history.ticked),
        previous=add_up(workouts, before.first, before.last, today, measures, history.ticked),
        weeks=add_up_weeks(workouts, first, last, today, measures, history.ticked),
        load=load_series(history.loads, first, last),
        records=[record for record in records if _belongs(record, focus)],
    )
    match focus:
        case "running":
            return replace(progress, running=review_sport(done, "run", measures))
        case "stations":
            return replace(progress, stations=review_stations(done, weak_stations, measures))
        case "consistency":
            return replace(progress, consistency=review_consistency(done, first, last))
        case "volume":
            return replace(progress, volume=review_volume(done, measures))
    return progress


def _belongs(record: Record, focus: Focus) -> bool:
    key = record.exercise_key
    home = "running" if key == "run" else "stations" if key in STATIONS else "volume"
    return focus in ("overall", home)
