"""An exercise's past workouts, with what readiness and deloads did to them taken back out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.exercises.engine.maximum import signed_weight_kg
from hyrox_coach.strength.engine.loading import SAME_KG
from hyrox_coach.strength.engine.slips import sift
from hyrox_coach.workouts.engine.workout import Workout, WorkoutSet

TARGET_RPE = 8.0
WORKOUTS_READ = 24
"""Enough for the longest look back: three weeks of a daily lift."""


@dataclass(frozen=True)
class PrescriptionRecord:
    """What was prescribed on a day. Weights are signed: assistance is negative."""

    exercise_key: str
    local_date: date
    reps: int
    sets: int
    """At the top weight."""
    target_rpe: float
    weight_kg: float
    unmultiplied_kg: float
    """The base that the day leaves behind, free of readiness and of any deload."""
    multiplier: float
    deload_started: date | None = None


@dataclass(frozen=True)
class Performance:
    """One workout's top set, and how the work at that weight went."""

    date: date
    lifted_kg: float
    reps: int
    neutral_kg: float
    """What the top set stands for on a normal day."""
    top_reps: tuple[int, ...]
    rpe: float | None = None
    """The highest at the top weight."""
    mean_rpe: float | None = None
    failed_sets: int = 0
    prescribed: PrescriptionRecord | None = None
    """Only if the athlete lifted that weight."""
    ignored_kg: float | None = None
    """A weight in this workout that looks like a slip of the finger."""

    @property
    def eased(self) -> bool:
        return self.neutral_kg > self.lifted_kg + SAME_KG or self.neutral_reps > self.reps

    @property
    def neutral_reps(self) -> int:
        """With body weight alone, it is reps that readiness and deloads take off."""
        asked = self.prescribed
        if asked and asked.multiplier < 1 and not self.lifted_kg:
            return max(round(asked.reps / asked.multiplier), self.reps)
        return self.reps

    def made_reps(self, reps: int) -> bool:
        """`reps` stands in for the target where the workout followed no prescription."""
        asked = self.prescribed
        target, sets = (asked.reps, asked.sets) if asked else (reps, 1)
        return not self.failed_sets and min(self.top_reps) >= target and len(self.top_reps) >= sets

    @property
    def target_rpe(self) -> float:
        return self.prescribed.target_rpe if self.prescribed else TARGET_RPE

    def succeeded(self, reps: int) -> bool:
        return self.made_reps(reps) and (self.rpe or 0) <= self.target_rpe


def performances(
    exercise: Exercise, workouts: Sequence[Workout], records: Sequence[PrescriptionRecord] = ()
) -> list[Performance]:
    """Oldest first, like `workouts`. A workout with no completed work set gives none."""
    needs_load = exercise.implement != "bodyweight" and exercise.load != "assisted"
    loaded = any(each.net_kg for workout in workouts for each in _work(exercise, workout))
    skip_unloaded = needs_load and (loaded or exercise.implement == "barbell")
    found: list[Performance] = []
    for workout, believed, slip_kg in sift(exercise, workouts):
        sets = [each for each in believed if each.net_kg or not skip_unloaded]
        done = _performance(exercise, workout, sets)
        if done:
            noted = _noted(exercise, workout, done)
            found.append(_without_adjustments(done, records, noted))
        elif found and any(each.reps == 0 for each in sets):
            found[-1] = replace(found[-1], failed_sets=found[-1].failed_sets + 1)
        if slip_kg and found:
            found[-1] = replace(found[-1], ignored_kg=slip_kg)
    return found


def since_break(history: Sequence[Performance], break_days: int) -> Sequence[Performance]:
    """The workouts since the last gap of more than `break_days`."""
    for index in range(len(history) - 1, 0, -1):
        if (history[index].date - history[index - 1].date).days > break_days:
            return history[index:]
    return history


def _work(exercise: Exercise, workout: Workout) -> list[WorkoutSet]:
    return [each for each in workout.work_sets if each.exercise_key == exercise.key]


def _performance(
    exercise: Exercise, workout: Workout, sets: Sequence[WorkoutSet]
) -> Performance | None:
    def weight(each: WorkoutSet) -> float:
        return signed_weight_kg(exercise.load, each.net_kg)

    made = [each for each in sets if each.reps]
    made = [each for each in made if each.set_type != "drop"] or made
    if not made:
        return None
    top_kg = max(map(weight, made))
    top = [each for each in made if weight(each) >= top_kg - SAME_KG]
    top_reps = tuple(each.reps or 0 for each in top)
    rated = [each.rpe for each in sets if each.rpe]
    return Performance(
        date=workout.local_date,
        lifted_kg=top_kg,
        reps=max(top_reps),
        neutral_kg=top_kg,
        top_reps=top_reps,
        rpe=max((each.rpe for each in top if each.rpe), default=None),
        mean_rpe=sum(rated) / len(rated) if rated else workout.rpe,
        failed_sets=sum(each.reps == 0 or each.set_type == "failure" for each in sets),
    )


def _without_adjustments(
    done: Performance, records: Sequence[PrescriptionRecord], noted: PrescriptionRecord | None
) -> Performance:
    def gap_kg(record: PrescriptionRecord) -> float:
        return abs(record.weight_kg - done.lifted_kg)

    def fits(record: PrescriptionRecord) -> bool:
        days = (done.date - record.local_date).days
        if gap_kg(record) <= SAME_KG:
            # A prescription read in the evening is often lifted the next morning.
            return days in (0, 1)
        return days == 0 and abs(record.reps - done.reps) <= 2

    record = min(
        filter(fits, records),
        key=lambda it: (gap_kg(it), done.date - it.local_date, abs(it.reps - done.reps)),
        default=noted,
    )
    if record is None:
        return done
    return replace(
        done,
        neutral_kg=_neutral_kg(done.lifted_kg, record),
        prescribed=record if gap_kg(record) <= SAME_KG else None,
    )


def _neutral_kg(lifted_kg: float, record: PrescriptionRecord) -> float:
    added_kg = record.weight_kg - record.unmultiplied_kg
    if added_kg > 0:
        return min(lifted_kg, max(record.unmultiplied_kg, lifted_kg - added_kg))
    # A cut is given back only to an athlete who took it.
    if abs(lifted_kg - record.weight_kg) < -added_kg / 2:
        return min(record.unmultiplied_kg, lifted_kg - added_kg)
    return lifted_kg


def _noted(exercise: Exercise, workout: Workout, done: Performance) -> PrescriptionRecord | None:
    """What the workout itself says was prescribed, for loads that this server has no record of."""
    if workout.prescribed is None:
        return None
    names = (exercise.key, exercise.name, *(each.exercise for each in _work(exercise, workout)))
    for lift in workout.prescribed.exercises:
        multiplier = lift.multiplier or workout.prescribed.multiplier or 1.0
        adjusted = multiplier != 1 or lift.deload
        if (
            adjusted
            and lift.base_weight_kg
            and (lift.exercise_key or lift.exercise) in (*names, None)
        ):
            weight_kg = signed_weight_kg(exercise.load, lift.weight_kg) or done.lifted_kg
            base_kg = signed_weight_kg(exercise.load, lift.base_weight_kg)
            if abs(weight_kg - base_kg) <= abs(base_kg) / 4:
                asked = (lift.reps or done.reps, 1, TARGET_RPE, weight_kg, base_kg, multiplier)
                deload = done.date if lift.deload else None
                return PrescriptionRecord(exercise.key, done.date, *asked, deload)
    return None
