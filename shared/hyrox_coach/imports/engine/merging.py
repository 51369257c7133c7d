"""One workout, put together from what several apps and the athlete supplied for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

Clock = Literal["zoned", "local", "utc", "day"]
"""What is known of a start: the instant and the clock on the wall, one of them, or only a date."""

TYPED = "typed"
# Whose word counts first: the athlete, the apps that they write in, then the devices.
_PRECEDENCE = (
    TYPED,
    *("hyrox_coach", "hevy", "strong", "fitnotes", "concept2", "spreadsheet"),
    *("fit", "garmin", "strava", "tcx", "apple_health", "gpx", "whoop", "oura"),
)
_CLOCKS = ("zoned", "local", "utc", "day")
_VALUES = ("title", "duration_s", "distance_m", "rpe", "avg_hr", "max_hr", "calories", "notes")
_FROM_THE_COACH = ("prescribed", "message_id")


@dataclass(frozen=True)
class Supply:
    fingerprint: str
    source: str
    clock: Clock
    elapsed_s: int | None
    workout: Workout
    import_numbers: tuple[int, ...] = ()


def as_typed(workout: Workout) -> Supply:
    return Supply(f"{TYPED}:{workout.id}", TYPED, "zoned", None, workout)


def combine(supplies: Sequence[Supply]) -> Workout:
    if len(supplies) == 1:
        return supplies[0].workout
    ranked = sorted(supplies, key=_rank)
    told = [supply.workout for supply in ranked]
    values: dict[str, Any] = {
        name: next((v for each in told if (v := getattr(each, name)) is not None), None)
        for name in (*_VALUES, *_FROM_THE_COACH)
    }
    is_typed = ranked[0].source == TYPED
    # A pace needs its time and its distance from the same place.
    paced = next((each for each in told if each.distance_m and each.duration_s), None)
    if paced and not is_typed:
        values |= {"distance_m": paced.distance_m, "duration_s": paced.duration_s}
    if (values["max_hr"] or 260) < (values["avg_hr"] or 0):
        values["max_hr"] = None
    timed = min(ranked, key=lambda supply: _CLOCKS.index(supply.clock)).workout
    telling = next((each for each in told if is_typed or each.type != "other"), told[0])
    return replace(
        told[0],
        started_at=timed.started_at,
        local_date=timed.local_date,
        type=telling.type,
        sets=_sets(ranked),
        **values,
    )


def edits(current: Workout, combined: Workout) -> set[str]:
    """The fields in which the athlete has changed what was put together."""
    names = (*_VALUES, *_FROM_THE_COACH, "type", "completed", "started_at", "local_date")
    changed = {name for name in names if getattr(current, name) != getattr(combined, name)}
    if changed & {"started_at", "local_date"}:
        changed |= {"started_at", "local_date"}
    if current.sets != combined.sets and _as_shown(current) != _as_shown(combined):
        changed.add("sets")
    return changed


def revise(current: Workout, before: Sequence[Supply], after: Sequence[Supply]) -> Workout | None:
    """The workout with other supplies, and with the athlete's edits. None if nothing is left."""
    kept = {name: getattr(current, name) for name in edits(current, combine(before))}
    if after:
        return replace(combine(after), **kept)
    bare = Workout(current.id, current.started_at, current.local_date, current.type)
    # Clearing a value is an edit, but leaves nothing to keep.
    return replace(bare, **kept) if any(kept.values()) else None


def _rank(supply: Supply) -> tuple[int, int, str]:
    latest = max(supply.import_numbers, default=0)
    return _PRECEDENCE.index(supply.source), -latest, supply.fingerprint


def _sets(ranked: Sequence[Supply]) -> tuple[WorkoutSet, ...]:
    """One source's list, since two apps may name one exercise differently.

    Athletes often type only their main lift, so the other exercises are added to that.
    """
    first, *others = [supply for supply in ranked if supply.workout.sets] or ranked[:1]
    sets = first.workout.sets
    if first.source != TYPED or not others or others[0].source == "fit":
        return sets
    typed = {each.exercise_key for each in sets}
    return sets + tuple(each for each in others[0].workout.sets if each.exercise_key not in typed)


def _as_shown(workout: Workout) -> list[tuple[object, ...]]:
    """An app that sends a workout back as it read it may have rounded its numbers."""
    return [
        (
            *(each.exercise, each.set_type, round(each.net_kg, 1), each.reps, each.rpe),
            *(round(each.distance_m or 0), each.duration_s, each.notes),
        )
        for each in workout.sets
    ]
