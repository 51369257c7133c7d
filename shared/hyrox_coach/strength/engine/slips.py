"""Weights that look mistyped. They stay in the log, but set no load and make no record."""

from collections.abc import Iterator, Sequence
from datetime import date

from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.workouts.engine.plausibility import too_heavy
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

# A stray digit, or pounds typed as kilograms, at least doubles a weight.
_LEAP, _LEAP_KG = 2, 40
# Within one workout, weights climb steeply on purpose.
_LEAP_IN_A_WORKOUT = 4
_NEAR = 0.25
_WORKOUTS_COMPARED = 5
_HABIT_DAYS, _STALE_DAYS = 7, 90
_BODY_KG, _UNKNOWN_RATIO = 85, 0.5


def leaps(weight_kg: float, usual_kg: float, times: float = _LEAP) -> bool:
    """185 for 85."""
    return usual_kg > 0 and weight_kg > max(usual_kg * times, usual_kg + _LEAP_KG)


def repeats(weight_kg: float, doubted_kg: float | None) -> bool:
    """A doubted weight is believed once the athlete lifts about as much again."""
    return doubted_kg is not None and abs(weight_kg - doubted_kg) <= abs(doubted_kg) * _NEAR


def ordinary_kg(exercise: Exercise) -> float:
    """What many people lift."""
    return (exercise.start_ratio or _UNKNOWN_RATIO) * _BODY_KG


def _shows_a_habit(days: Sequence[date], on: date) -> bool:
    """Only a habit of lighter weights is ground to doubt an ordinary one."""
    first, last = min(days), max(days)
    stale = max(on - last, first - on).days > _STALE_DAYS
    return (last - first).days >= _HABIT_DAYS and not stale


def sift(
    exercise: Exercise, workouts: Sequence[Workout]
) -> Iterator[tuple[Workout, list[WorkoutSet], float | None]]:
    """Oldest first: each workout, its believed work sets, and a weight that was left out."""
    tops_kg: list[float] = []
    days: list[date] = []
    doubted_kg = None
    for workout in workouts:
        day = workout.local_date
        work = [each for each in workout.work_sets if each.exercise_key == exercise.key]
        lifted = [each.net_kg for each in work]
        if usual_kg := max(tops_kg[-_WORKOUTS_COMPARED:], default=0):
            doubtful = [kg for kg in lifted if leaps(kg, usual_kg) and not repeats(kg, doubted_kg)]
            if doubtful and not _shows_a_habit(days, day):
                doubtful = [kg for kg in doubtful if kg > ordinary_kg(exercise)]
        else:
            doubtful = list(lone_leaps([(day, kg) for kg in lifted], ordinary_kg(exercise)))
        slips = [kg for kg in lifted if kg in doubtful or too_heavy(exercise, kg)]
        believed = [each for each in work if each.net_kg not in slips]
        doubted_kg = max(slips, default=None)
        if (top_kg := max((each.net_kg for each in believed), default=0)) > 0:
            tops_kg.append(top_kg)
            days.append(day)
        yield workout, believed, doubted_kg


def lone_leaps(lifted: Sequence[tuple[date, float]], likely_kg: float) -> Iterator[float]:
    """Of one exercise's sets, the weights at the top that nothing else comes near."""
    rest = sorted(lifted, key=lambda each: each[1])
    while len(rest) > 1:
        top = rest.pop()
        if all(day == top[0] for day, _ in rest):
            if not leaps(top[1], rest[-1][1], _LEAP_IN_A_WORKOUT):
                return
        else:
            # A slip is often copied to the day's other sets.
            while rest[-1] == top:
                rest.pop()
            if not leaps(top[1], rest[-1][1]):
                return
        if top[1] <= likely_kg and not _shows_a_habit([day for day, _ in rest], top[0]):
            return
        yield top[1]
