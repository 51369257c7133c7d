"""How many sets and reps, where the caller leaves it open, and what the day takes off."""

from collections.abc import Sequence

from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.strength.engine.history import Performance
from hyrox_coach.strength.engine.prescription import Situation

_SETS = 3


def choose_reps(exercise: Exercise, history: Sequence[Performance], situation: Situation) -> int:
    if history:
        last = history[-1]
        if last.prescribed and last.lifted_kg:
            return last.prescribed.reps
        return min(last.neutral_reps, 100)
    usual = 3 if exercise.pattern == "olympic" else 8 if exercise.compound else 12
    low, high = situation.personalisation.rep_range or (usual, usual)
    return usual if exercise.pattern == "olympic" else min(max(usual, low), high)


def choose_sets(
    exercise: Exercise, asked: int | None, situation: Situation, deload: bool
) -> tuple[int, list[str]]:
    """A deload and low readiness each ask for one set fewer, and together still only for one."""
    count, reasons = asked or _SETS, []
    factor = situation.personalisation.volume_factor
    # A set is a third of an exercise, so a small change of volume goes to only some of them.
    if asked is None and (factor <= 0.8 or (factor < 1 and exercise.compound)):
        count -= 1
        reasons.append("Your log shows that you do better on less volume, so there is a set fewer.")
    elif asked is None and factor > 1 and exercise.compound:
        count += 1
        reasons.append("Your log shows that you recover well, so there is an extra set.")
    if count > 1 and (deload or situation.readiness.drop_set):
        count -= 1
        if not deload:
            reasons.append("Readiness is under 50, so you do one set fewer.")
    return count, reasons
