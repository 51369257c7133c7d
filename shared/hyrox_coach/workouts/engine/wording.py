"""Sets, distances and paces as an athlete reads them."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.text import counted
from hyrox_coach.core.units import (
    METRES_IN,
    format_length,
    format_weight,
    from_kg,
    is_from_miles,
    known_in_metres,
    pace_clock,
)
from hyrox_coach.core.vocabulary import STATIONS, DistanceUnit, WeightUnit, WorkoutType
from hyrox_coach.workouts.engine.measures import PACE_METRES, Measures, pace_s
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

TYPE_NAMES: dict[WorkoutType, str] = {
    "hyrox_simulation": "HYROX simulation",
    "run": "Run",
    "strength": "Strength",
    "hybrid": "Hybrid",
    "skierg": "SkiErg",
    "row": "Row",
    "ride": "Ride",
    "swim": "Swim",
    "walk": "Walk",
    "technique": "Technique",
    "recovery": "Recovery",
    "race": "Race",
    "other": "Other",
}


def format_day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def format_distance(distance_m: float, sport: str = "run", unit: DistanceUnit = "km") -> str:
    """Stations and pools are metric for everyone."""
    in_miles = unit == "mi" and sport not in STATIONS and is_from_miles(distance_m)
    short_m = 0 if in_miles else 1000
    if distance_m < (10_001 if sport in ("row", "skierg", "swim") else short_m):
        return f"{round(distance_m, 1):,g} m"
    return format_length(distance_m, "km" if sport in (*STATIONS, "swim") else unit)


def format_piece(distance_m: float, sport: str, unit: DistanceUnit) -> str:
    """The distance of one set or one record, rather than a total."""
    return format_distance(distance_m, sport, "km" if known_in_metres(distance_m) else unit)


def format_minutes(duration_s: float) -> str:
    hours, minutes = divmod(round(duration_s / 60), 60)
    return f"{hours} h {minutes} min".removeprefix("0 h ").removesuffix(" 0 min")


def format_pace(sport: str, seconds: float, unit: DistanceUnit = "km") -> str:
    if PACE_METRES[sport] == 1000:
        return f"{pace_clock(seconds, unit)} /{unit}"
    whole, tenth = divmod(round(seconds * 10), 10)
    return f"{format_duration(whole)}.{tenth} /500 m"


def format_tonnage(tonnage_kg: float, units: WeightUnit) -> str:
    return f"{from_kg(tonnage_kg, units):,.0f} {units}"


def format_estimate(estimate_kg: float, units: WeightUnit) -> str:
    return f"{round(from_kg(estimate_kg, units), 1 if units == 'kg' else 0):g} {units}"


def format_set(done: WorkoutSet, measures: Measures, *, whole: bool = False) -> str:
    """Such as "100 kg × 5", "8 reps with 20 kg assistance" or "5 km in 24:10 (4:50 /km)"."""
    net_kg, sport, unit = measures.net_kg(done), measures.sport(done), measures.distance_units
    weight = format_weight(abs(net_kg), measures.units, done.exercise_key)
    if net_kg > 0 and measures.exercise(done).load != "external":
        weight = f"+{weight}"
    if net_kg > 0 and done.reps is not None and not (done.distance_m or done.duration_s):
        return f"{weight} × {done.reps}"
    format_metres = format_distance if whole else format_piece
    amounts = [
        "" if done.reps is None else counted(done.reps, "rep"),
        format_metres(done.distance_m, sport, unit) if done.distance_m else "",
    ]
    amount = " over ".join(filter(None, amounts))
    time = format_duration(done.duration_s) if done.duration_s else ""
    text = " in ".join(filter(None, (amount, time)))
    pace = pace_s(sport, done.distance_m, done.duration_s)
    paced_over_m = METRES_IN[unit] if sport == "run" else PACE_METRES.get(sport, 0)
    if pace and abs((done.distance_m or 0) - paced_over_m) > 0.5:
        text += f" ({format_pace(sport, pace, unit)})"
    if net_kg:
        load = f"{weight} assistance" if net_kg < 0 else weight
        return f"{text} with {load}" if text else load
    return text or "done"


def format_sets(texts: Iterable[str]) -> str:
    """Like sets are counted, not repeated."""
    runs = ((text, len(list(alike))) for text, alike in groupby(texts))
    return ", ".join(text if count == 1 else f"{count} sets of {text}" for text, count in runs)


def format_workout(workout: Workout, measures: Measures) -> list[str]:
    """A headline, then a line for each exercise."""
    whole = WorkoutSet(
        workout.type, workout.type, distance_m=workout.distance_m, duration_s=workout.duration_s
    )
    figures = [workout.title or TYPE_NAMES[workout.type]]
    if workout.distance_m:
        figures.append(format_set(whole, measures, whole=True))
    elif workout.duration_s:
        exact = workout.duration_s % 60
        figures.append((format_duration if exact else format_minutes)(workout.duration_s))
    if workout.rpe is not None:
        figures.append(f"RPE {workout.rpe:g}")
    by_name: dict[str, list[str]] = {}
    for each in workout.work_sets:
        by_name.setdefault(measures.exercise(each).name, []).append(format_set(each, measures))
    return [", ".join(figures), *(f"{name}: {format_sets(sets)}" for name, sets in by_name.items())]
