"""What an import will add to the log, and what it will merge into workouts already there."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta, timezone
from uuid import uuid4

from pydantic_core import to_json

from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.imports.engine.matching import mismatch
from hyrox_coach.imports.engine.merging import TYPED, Clock, Held, Supply, combine, revise
from hyrox_coach.imports.engine.records import LONGEST_S, FileWorkout, Remark
from hyrox_coach.workouts.engine.start import place_start
from hyrox_coach.workouts.engine.workout import Workout

MOST_IN_A_DAY = 200
NEWEST = 2**62
"""Stands for the number of the import being planned."""

# Their rows are logged one by one. The others collect from several devices, and hold doubles.
_NO_DOUBLES = frozenset({"hyrox_coach", "strong", "hevy", "fitnotes", "concept2", "spreadsheet"})


@dataclass(frozen=True)
class Arrival:
    entry: FileWorkout
    supply: Supply


@dataclass(eq=False)
class Target:
    """A workout of the log, present or to be, with its supplies before and after the import."""

    held: Held | None
    after: list[Supply]
    arrived: list[FileWorkout] = field(default_factory=list)

    @property
    def before(self) -> Sequence[Supply]:
        return self.held.supplies if self.held else ()


@dataclass(frozen=True)
class Deleted:
    """What is still known of a workout that the athlete deleted."""

    workout: Workout
    fingerprints: Sequence[str]
    """Empty unless it was imported."""


@dataclass
class Reconciliation:
    new: list[Workout] = field(default_factory=list)
    changed: list[tuple[Workout, Workout]] = field(default_factory=list)
    supplies: list[Supply] = field(default_factory=list)
    edited: list[Held] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)


def arrivals_of(entries: Iterable[FileWorkout], zone: str, now: datetime) -> list[Arrival]:
    """Like rows of one file are numbered. What two files of an archive both hold arrives once."""
    repeats: Counter[tuple[str, str | None]] = Counter()
    found: dict[str, Arrival] = {}
    for entry in entries:
        digest = _digest(entry)
        repeats[digest, entry.file] += 1
        elapsed_s = _whole(entry.elapsed_s) if 0 < (entry.elapsed_s or 0) <= LONGEST_S else None
        workout = _workout(entry, zone, now)
        fingerprint = f"{digest}-{repeats[digest, entry.file]}"
        supply = Supply(fingerprint, entry.source, entry.clock, elapsed_s, workout, (NEWEST,))
        found.setdefault(fingerprint, Arrival(entry, supply))
    arrivals = list(found.values())
    for day, count in Counter(each.supply.workout.local_date for each in arrivals).most_common(1):
        if count > MOST_IN_A_DAY:
            raise Unreadable(f"The file has {count:,} workouts on {day}. Check its dates.")
    return arrivals


def _digest(entry: FileWorkout) -> str:
    """Stored digests must go on matching, so what has been added since is left out of it."""
    kind = entry.type
    if not entry.own and kind in ("ride", "swim", "walk"):
        lifted = not all(each.distance_m and not each.net_kg for each in entry.sets)
        strolled = kind == "walk" and not entry.sets
        kind = "strength" if lifted else "recovery" if strolled else "other"
    of_sets = {"__all__": {"id", "step"}}
    content = to_json(
        vars(entry) | {"type": kind, "row": None, "file": None},
        exclude={"sets": of_sets, "legs": of_sets},
    )
    return hashlib.sha256(content).hexdigest()[:32]


def days_around(day: date) -> tuple[date, ...]:
    return day - timedelta(days=1), day, day + timedelta(days=1)


def reconcile(
    unseen: Sequence[Arrival],
    seen: Collection[str],
    log: Sequence[Held],
    deleted: Sequence[Deleted],
) -> Reconciliation:
    """`seen` has the fingerprints of the file's workouts that an earlier import held too."""

    def renewed(supply: Supply) -> Supply:
        return replace(supply, import_numbers=(NEWEST,)) if supply.fingerprint in seen else supply

    outcome = Reconciliation()
    targets = [Target(held, [renewed(supply) for supply in held.supplies]) for held in log]
    by_id = {target.after[0].workout.id: target for target in targets}
    by_day: defaultdict[date, list[Target]] = defaultdict(list)
    for target in targets:
        by_day[target.after[0].workout.local_date].append(target)
    gone = _Gone(deleted)

    def candidates(arrival: Arrival) -> list[tuple[float, Target]]:
        if arrival.entry.id in by_id:
            return [(-1, by_id[arrival.entry.id])]
        near = (t for day in days_around(arrival.supply.workout.local_date) for t in by_day[day])
        return [(gap, t) for t in near if (gap := _gap(arrival, t)) is not None]

    def closeness(arrival: Arrival) -> float:
        return min((gap for gap, _ in candidates(arrival)), default=float("inf"))

    wanted = []
    for arrival in unseen:
        if gone.was(arrival):
            outcome.skipped.append(_left_deleted(arrival.entry))
        else:
            wanted.append(arrival)
    # The closest pairs go first, so that of two like runs the right one meets its double.
    for arrival in sorted(wanted, key=closeness):
        if found := candidates(arrival):
            target = min(found, key=lambda each: each[0])[1]
            outcome.skipped += _double(arrival.entry, target)
        elif gone.resembles(arrival):
            outcome.skipped.append(_left_deleted(arrival.entry))
            continue
        else:
            targets.append(target := Target(None, []))
            by_day[arrival.supply.workout.local_date].append(target)
        target.arrived.append(arrival.entry)
        target.after.append(_joined(arrival.supply, target))

    for target in targets:
        if (held := target.held) is None:
            outcome.new.append(combine(target.after))
        elif target.after != list(target.before):
            outcome.edited += [held] if held.edits else []
            revised = revise(held, target.after)
            if revised and revised != held.workout:
                outcome.changed.append((held.workout, revised))
        if target.arrived:
            first_time = all(not supply.import_numbers for supply in target.before)
            outcome.supplies += target.after[0 if first_time else len(target.before) :]
    return outcome


class _Gone:
    """Deleted workouts. One that was only ever typed keeps out nothing but its own export."""

    def __init__(self, deleted: Iterable[Deleted]) -> None:
        self._known: dict[object, Target] = {}
        self._by_day: defaultdict[date, list[Target]] = defaultdict(list)
        for each in deleted:
            clock: Clock = "day" if each.workout.started_at.time() == time(12) else "local"
            target = Target(None, [Supply("", "deleted", clock, None, each.workout)])
            self._known |= dict.fromkeys((each.workout.id, *each.fingerprints), target)
            if each.fingerprints:
                self._by_day[each.workout.local_date].append(target)

    def was(self, arrival: Arrival) -> bool:
        """The very row that was imported, or its row in our own export."""
        target = self._known.get(arrival.supply.fingerprint) or self._known.get(arrival.entry.id)
        return _claim(target, arrival)

    def resembles(self, arrival: Arrival) -> bool:
        near = (
            t for day in days_around(arrival.supply.workout.local_date) for t in self._by_day[day]
        )
        return _claim(next((t for t in near if _gap(arrival, t) is not None), None), arrival)


def _claim(target: Target | None, arrival: Arrival) -> bool:
    if target:
        target.arrived.append(arrival.entry)
    return target is not None


def _left_deleted(entry: FileWorkout) -> Remark:
    return Remark(entry.row, "You deleted this workout, so it stays deleted.", entry.file)


def _gap(arrival: Arrival, target: Target) -> float | None:
    new = arrival.supply
    earlier = target.after[: len(target.before)]
    has_a_row_of_this_file = _rows_of_its_file(arrival.entry, target) or any(
        old.source == new.source and NEWEST in old.import_numbers for old in earlier
    )
    if has_a_row_of_this_file and (new.source in _NO_DOUBLES or new.clock == "day"):
        return None
    if new.source == "hyrox_coach" and any(_identical(new, old) for old in target.after):
        return 0
    # The surest account decides. An undated note must not draw in a second run of that day.
    same_app = [old for old in target.after if old.source == new.source]
    timed = [old for old in target.after if old.clock != "day" and old.source != TYPED]
    compared = same_app or (new.clock != "day" and timed) or target.after
    gaps = (mismatch(new, old) for old in compared)
    return min((gap for gap in gaps if gap is not None), default=None)


def _identical(new: Supply, old: Supply) -> bool:
    """Plans are matched in no other way."""
    return replace(new.workout, id=old.workout.id) == old.workout


def _rows_of_its_file(entry: FileWorkout, target: Target) -> list[int]:
    return [e.row for e in target.arrived if (e.source, e.file) == (entry.source, entry.file)]


def _double(entry: FileWorkout, target: Target) -> list[Remark]:
    return [
        Remark(entry.row, f"The same workout as row {row}. It is stored once.", entry.file)
        for row in _rows_of_its_file(entry, target)[:1]
    ]


def _joined(new: Supply, target: Target) -> Supply:
    """With the workout's id, and the zone that it had before the athlete moved."""
    if not target.after:
        return new
    workout = replace(new.workout, id=target.after[0].workout.id)
    for old in target.after:
        if (old.source, old.clock) == (new.source, new.clock) and new.clock != "zoned":
            zone, at = old.workout.started_at.tzinfo, workout.started_at
            at = at.astimezone(zone) if new.clock == "utc" else at.replace(tzinfo=zone)
            workout = replace(workout, started_at=at, local_date=at.date())
    return replace(new, workout=workout)


def _workout(entry: FileWorkout, zone: str, now: datetime) -> Workout:
    if entry.clock == "zoned":
        start = entry.start.replace(tzinfo=timezone(entry.start.utcoffset() or timedelta()))
    else:
        start = place_start(
            entry.start.date() if entry.clock == "day" else entry.start, zone, now, None
        )
    workout = Workout(
        uuid4(),
        start,
        start.date(),
        entry.type,
        entry.title,
        duration_s=_whole(entry.duration_s),
        distance_m=entry.distance_m,
        rpe=entry.rpe,
        avg_hr=_whole(entry.avg_hr),
        max_hr=_whole(entry.max_hr),
        calories=_whole(entry.calories),
        notes=entry.notes,
        sets=entry.legs + entry.sets,
    )
    return replace(workout, **entry.own) if entry.own else workout


def _whole(value: float | None) -> int | None:
    return None if value is None else round(value)
