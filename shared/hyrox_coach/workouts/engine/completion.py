"""Which planned workouts were done, missed, or are still to come."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.workouts.engine.workout import Workout

_MIXED: frozenset[WorkoutType] = frozenset({"hybrid", "hyrox_simulation", "technique"})


def planned_match(kind: WorkoutType, same_day: Iterable[Workout]) -> Workout | None:
    """The open plan that a workout of this type ticks off. A run never ticks off lifting."""
    open_plans = [workout for workout in same_day if not workout.completed]
    same = [plan for plan in open_plans if plan.type == kind]
    alike = [plan for plan in open_plans if {plan.type, kind} <= _MIXED]
    return next(iter(same or alike), None)


def still_open(workouts: Iterable[Workout]) -> list[Workout]:
    """Plans that were not completed, nor ticked off by a workout logged apart from them."""
    plans: defaultdict[date, list[Workout]] = defaultdict(list)
    unplanned = []
    for workout in workouts:
        if not workout.completed:
            plans[workout.local_date].append(workout)
        elif workout.prescribed is None:
            unplanned.append(workout)
    for workout in unplanned:
        if plan := planned_match(workout.type, plans[workout.local_date]):
            plans[workout.local_date].remove(plan)
    return [plan for day in plans.values() for plan in day]


def missed(workouts: Iterable[Workout], today: date) -> list[Workout]:
    return [plan for plan in still_open(workouts) if plan.local_date < today]
