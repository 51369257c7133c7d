"""The base load: what the athlete has shown that they can lift for these reps."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.vocabulary import ExperienceLevel
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.exercises.engine.maximum import rep_factor
from hyrox_coach.form.engine.level import level_of
from hyrox_coach.strength.engine.history import Performance, since_break

RECENT_DAYS = 60
ASSUMED_BODY_KG = 65.0

_LONG_BREAK_DAYS = 35
_WORKOUTS_WEIGHED = 4
_LEVELS: dict[ExperienceLevel, float] = {
    "beginner": 0.65,
    "intermediate": 1.0,
    "advanced": 1.2,
    "elite": 1.35,
}
_START_RESERVE_REPS = 4
_UNKNOWN_START_RATIO = 0.1
_HEAVIEST_COUNTED_BODY_KG = 100


@dataclass(frozen=True)
class Weighting:
    """How much a workout's vote counts. `benchmarks.base_load` chooses these."""

    decay: float = 0.5
    """Per workout back. At 0.5 or less the last workout decides among sets of equal reps."""
    rep_closeness: float = 1.0
    """The power of the ratio between its reps and the target's."""


WEIGHTING = Weighting()


@dataclass(frozen=True)
class Scale:
    """Arithmetic on a signed weight, done on the whole load that the athlete moves."""

    body_kg: float = 0.0

    def times(self, weight_kg: float, factor: float) -> float:
        return (weight_kg + self.body_kg) * factor - self.body_kg

    def for_reps(self, weight_kg: float, done: int, target: int) -> float:
        # A set of 25 says little about a heavy triple.
        credited = min(done, max(12, target + 8))
        return self.times(weight_kg, rep_factor(credited) / rep_factor(target))

    def standing_kg(self, done: Performance, reps: int) -> float:
        return self.for_reps(done.neutral_kg, done.reps, reps)


def scale_for(exercise: Exercise, profile: Profile, weights_kg: Sequence[float]) -> Scale:
    help_kg = -min(weights_kg, default=0)
    if exercise.load == "assisted" or help_kg > 0:
        return Scale(max(profile.weight_kg or ASSUMED_BODY_KG, help_kg + 10))
    hangs = {"pull_up_bar", "dip_bar"} & set(exercise.equipment)
    if exercise.load == "bodyweight" and exercise.compound and hangs:
        return Scale(profile.weight_kg or 0.0)
    return Scale()


def recent(history: Sequence[Performance]) -> list[Performance]:
    """Counted back from the last workout, so that a break loses no history."""
    last = history[-1].date
    block = since_break(history, _LONG_BREAK_DAYS)
    return [each for each in block if (last - each.date).days <= RECENT_DAYS]


def base_performance(
    history: Sequence[Performance], reps: int, scale: Scale, weighting: Weighting = WEIGHTING
) -> Performance:
    """The last top set, unless the few before it were much nearer to these reps.

    It is the weighted median of their rep-adjusted loads, so always a set that was really lifted.
    """

    def vote(age: int, done: Performance) -> float:
        closeness = min(done.reps, reps) / max(done.reps, reps)
        return float(weighting.decay**age * closeness**weighting.rep_closeness)

    newest_first = recent(history)[::-1][:_WORKOUTS_WEIGHED]
    ranked = sorted(enumerate(newest_first), key=lambda it: scale.standing_kg(it[1], reps))
    votes = list(accumulate(vote(age, done) for age, done in ranked))
    return next(
        done for (_, done), sum_ in zip(ranked, votes, strict=True) if sum_ >= votes[-1] / 2
    )


def starting_kg(exercise: Exercise, profile: Profile, reps: int) -> float:
    """Deliberately light. Whatever the profile leaves out is taken at its most cautious."""
    level = _LEVELS[level_of(profile)]
    body_kg = profile.weight_kg or ASSUMED_BODY_KG
    lower_body = bool({"knee", "hip"} & set(exercise.areas))
    build = 1.0 if profile.gender == "male" else 0.75 if lower_body else 0.6
    for_reps = level * build / rep_factor(reps + _START_RESERVE_REPS)
    if exercise.load == "assisted":
        return -body_kg * (1 - min(max(for_reps, 0.35), 0.85))
    if exercise.load == "bodyweight" or exercise.implement in ("band", "unknown"):
        return 0.0
    ratio = exercise.start_ratio or _UNKNOWN_START_RATIO
    return min(body_kg, _HEAVIEST_COUNTED_BODY_KG) * ratio * for_reps
