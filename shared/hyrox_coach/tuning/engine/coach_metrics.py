"""How well the coaching worked for one athlete over a period."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import fmean

from hyrox_coach.exercises.engine.maximum import estimated_max_kg
from hyrox_coach.plans.engine.model import ScheduledSession
from hyrox_coach.plans.engine.ticking import tick_off
from hyrox_coach.workouts.engine.completion import still_open
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

# Read before the period too, to know what was lifted last and what already hurt.
LOOK_BACK = timedelta(28)
_SAME_LOAD_KG = 0.26

SetsByDay = Mapping[date, Sequence[WorkoutSet]]


@dataclass(frozen=True)
class Prescribed:
    exercise_key: str
    local_date: date
    reps: int
    weight_kg: float


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    today: date
    workouts: Sequence[Workout] = ()
    plan: Sequence[ScheduledSession] = ()
    prescriptions: Sequence[Prescribed] = ()
    pain: Mapping[date, Sequence[str]] = field(default_factory=dict)
    ratings: Sequence[int] = ()

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


@dataclass(frozen=True)
class Lift:
    """A prescription that the athlete went on to try."""

    prescribed_kg: float
    lifted_kg: float
    was_a_rise: bool
    succeeded: bool


@dataclass(frozen=True)
class Outcome:
    workouts_due: int
    workouts_done: int
    lifts: tuple[Lift, ...]
    new_pain: bool
    ratings: tuple[int, ...]
    strength_gain: float | None
    """The mean change in estimated maximum, from each exercise's first workout to its last."""


def outcome_of(period: Period) -> Outcome:
    sets = _work_sets(period.workouts)
    due, done = _adherence(period)
    gains = [gain for days in sets.values() if (gain := _gain(days, period)) is not None]
    return Outcome(
        workouts_due=due,
        workouts_done=done,
        lifts=tuple(_lifts(period, sets)),
        new_pain=_has_new_pain(period),
        ratings=tuple(period.ratings),
        strength_gain=fmean(gains) if gains else None,
    )


def _adherence(period: Period) -> tuple[int, int]:
    """Today's workout counts once it is done: it is not missed yet."""
    ticked = tick_off(period.plan, period.workouts, period.today)
    planned = [(entry.date, entry.id in ticked) for entry in period.plan]
    in_plan = {entry.id for entry in period.plan}
    still_to_do = {workout.id for workout in still_open(period.workouts)}
    planned += [
        (workout.local_date, workout.id not in still_to_do)
        for workout in period.workouts
        if workout.planned_id not in in_plan and (workout.prescribed or not workout.completed)
    ]
    due = [done for day, done in planned if period.holds(day) and (done or day < period.today)]
    return len(due), sum(due)


def _work_sets(workouts: Iterable[Workout]) -> dict[str, SetsByDay]:
    found: defaultdict[str, defaultdict[date, list[WorkoutSet]]]
    found = defaultdict(lambda: defaultdict(list))
    for workout in workouts:
        for each in workout.sets if workout.completed else ():
            if each.is_work and each.weight_kg and each.reps is not None:
                found[each.exercise_key][workout.local_date].append(each)
    return dict(found)


def _top_kg(sets: Iterable[WorkoutSet]) -> float:
    return max(each.net_kg for each in sets)


def _lifts(period: Period, sets: Mapping[str, SetsByDay]) -> Iterable[Lift]:
    asked: defaultdict[tuple[str, date], list[Prescribed]] = defaultdict(list)
    for each in period.prescriptions:
        if each.weight_kg > 0 and period.holds(each.local_date):
            asked[each.exercise_key, each.local_date].append(each)
    for (key, day), versions in asked.items():
        if not (tried := sets.get(key, {}).get(day)):
            continue
        lifted_kg = _top_kg(tried)
        # A late check-in changes the load, and what was lifted shows which the athlete saw.
        target = min(versions, key=lambda version: abs(version.weight_kg - lifted_kg))
        last_day = max((earlier for earlier in sets[key] if earlier < day), default=None)
        before_kg = _top_kg(sets[key][last_day]) if last_day else target.weight_kg
        heavy = [each for each in tried if each.net_kg > target.weight_kg - _SAME_LOAD_KG]
        yield Lift(
            prescribed_kg=target.weight_kg,
            lifted_kg=lifted_kg,
            was_a_rise=target.weight_kg > before_kg + _SAME_LOAD_KG,
            succeeded=bool(heavy) and all((each.reps or 0) >= target.reps for each in heavy),
        )


def _gain(days: SetsByDay, period: Period) -> float | None:
    maxima = [
        best
        for day, sets in sorted(days.items())
        if period.holds(day)
        and (best := max(estimated_max_kg(each.net_kg, each.reps or 0) or 0 for each in sets))
    ]
    return maxima[-1] / maxima[0] - 1 if len(maxima) > 1 else None


def _has_new_pain(period: Period) -> bool:
    known = {area for day, areas in period.pain.items() if day < period.first for area in areas}
    return any(set(areas) - known for day, areas in period.pain.items() if period.holds(day))
