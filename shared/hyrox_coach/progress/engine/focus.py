"""A closer look at running, stations, consistency or volume. Workouts are completed ones."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, pairwise
from uuid import UUID

from hyrox_coach.core.units import from_kg
from hyrox_coach.core.vocabulary import STATIONS, WEEKDAYS, Station, Weekday
from hyrox_coach.workouts.engine.measures import Measures, pace_s
from hyrox_coach.workouts.engine.totals import monday_of
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet


@dataclass(frozen=True)
class Outing:
    """One workout's share of a sport or a station."""

    date: date
    workout_id: UUID
    distance_m: float
    duration_s: int
    reps: int
    heaviest_kg: float | None
    pace_s: float | None
    """Seconds a kilometre for runs, and for 500 m on an erg"""
    rpe: float | None


@dataclass(frozen=True)
class Sport:
    workouts: int
    distance_m: float
    duration_s: int
    reps: int
    pace_s: float | None
    """Over every stretch with both a distance and a time"""
    longest_m: float | None
    last_date: date | None
    series: list[Outing]


@dataclass(frozen=True)
class StationWork(Sport):
    station: Station
    weak: bool
    """The profile lists it as a weak station"""


@dataclass(frozen=True)
class Consistency:
    days_per_week: float
    week_streak: int
    """Weeks in a row with a workout, within the period. This week does not break it"""
    longest_week_streak: int
    longest_gap_days: int
    """Days in a row without training, between two workouts"""
    days_since_last: int | None
    by_weekday: dict[Weekday, int]


@dataclass(frozen=True)
class ExerciseVolume:
    exercise: str
    exercise_key: str
    work_sets: int
    reps: int
    tonnage_kg: float
    tonnage: float
    """In the athlete's units"""


def review_sport(workouts: Sequence[Workout], sport: str, measures: Measures) -> Sport:
    found = [(w, stretches) for w in workouts if (stretches := measures.stretches(w, sport))]
    series = [
        Outing(
            date=workout.local_date,
            workout_id=workout.id,
            distance_m=round(sum(each.distance_m or 0 for each in stretches), 1),
            duration_s=sum(each.duration_s or 0 for each in stretches),
            reps=sum(each.reps or 0 for each in stretches),
            heaviest_kg=round(max(each.weight_kg or 0 for each in stretches), 3) or None,
            pace_s=_mean_pace_s(sport, stretches),
            rpe=workout.rpe,
        )
        for workout, stretches in found
    ]
    return Sport(
        workouts=len(series),
        distance_m=round(sum(outing.distance_m for outing in series), 1),
        duration_s=sum(outing.duration_s for outing in series),
        reps=sum(outing.reps for outing in series),
        pace_s=_mean_pace_s(sport, [each for _, some in found for each in some]),
        longest_m=max((outing.distance_m for outing in series), default=0) or None,
        last_date=series[-1].date if series else None,
        series=series,
    )


def review_stations(
    workouts: Sequence[Workout], weak: Sequence[Station], measures: Measures
) -> list[StationWork]:
    return [
        StationWork(**vars(review_sport(workouts, name, measures)), station=name, weak=name in weak)
        for name in STATIONS
    ]


def review_consistency(workouts: Sequence[Workout], first: date, last: date) -> Consistency:
    days = sorted({workout.local_date for workout in workouts})
    trained = {monday_of(day) for day in days}
    weeks = (monday_of(last) - monday_of(first)).days // 7 + 1
    active = [monday_of(first) + timedelta(weeks=n) in trained for n in range(weeks)]
    if not active[-1]:
        active.pop()
    streaks = [len(list(run)) if is_active else 0 for is_active, run in groupby(active)] or [0]
    weekdays = Counter(day.weekday() for day in days)
    return Consistency(
        days_per_week=round(len(days) / max((last - first).days + 1, 7) * 7, 1),
        week_streak=streaks[-1],
        longest_week_streak=max(streaks),
        longest_gap_days=max(((b - a).days - 1 for a, b in pairwise(days)), default=0),
        days_since_last=(last - days[-1]).days if days else None,
        by_weekday={name: weekdays[number] for number, name in enumerate(WEEKDAYS)},
    )


def review_volume(workouts: Sequence[Workout], measures: Measures) -> list[ExerciseVolume]:
    """Exercises done for reps, the largest tonnage first."""
    by_key: defaultdict[str, list[WorkoutSet]] = defaultdict(list)
    for workout in workouts:
        for each in workout.work_sets:
            if each.reps is not None:
                by_key[each.exercise_key].append(each)
    volumes = []
    for key, sets in by_key.items():
        tonnage_kg = sum(map(measures.tonnage_kg, sets))
        volumes.append(
            ExerciseVolume(
                exercise=measures.exercise(sets[0]).name,
                exercise_key=key,
                work_sets=len(sets),
                reps=sum(each.reps or 0 for each in sets),
                tonnage_kg=round(tonnage_kg, 3),
                tonnage=from_kg(tonnage_kg, measures.units),
            )
        )
    return sorted(volumes, key=lambda volume: (-volume.tonnage_kg, -volume.reps))


def _mean_pace_s(sport: str, stretches: Sequence[WorkoutSet]) -> float | None:
    timed = [
        (each.distance_m, each.duration_s)
        for each in stretches
        if each.distance_m and each.duration_s
    ]
    return pace_s(sport, sum(metres for metres, _ in timed), sum(seconds for _, seconds in timed))
