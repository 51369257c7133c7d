"""Adjusting the rest of an exercise after each set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hyrox_coach.core.durations import format_duration
from hyrox_coach.exercises.engine.maximum import signed_weight_kg
from hyrox_coach.strength.engine.history import TARGET_RPE
from hyrox_coach.strength.engine.loading import SAME_KG
from hyrox_coach.strength.engine.rest import SLOW_HR_RECOVERY, Effort, rest_s
from hyrox_coach.strength.engine.sets import PlannedSet, Rig
from hyrox_coach.workouts.engine.workout import SetType

CUT, MOST_CUT = 0.05, 0.10


@dataclass(frozen=True)
class FinishedSet:
    set_type: SetType = "normal"
    reps: int | None = None
    rpe: float | None = None
    target_reps: int | None = None
    target_rpe: float = TARGET_RPE
    effort: Effort | None = None
    hr_recovery: float | None = None
    fixed_rest_s: int | None = None
    """An interval's or a prescribed warm-up's rest, which is left alone."""
    weight_kg: float | None = None
    target_weight_kg: float | None = None

    @property
    def missed_reps(self) -> bool:
        return self.reps is not None and self.reps < (self.target_reps or 1)

    @property
    def too_hard(self) -> bool:
        if self.rpe is None:
            return self.missed_reps
        return self.rpe > self.target_rpe + 1


@dataclass(frozen=True)
class NextSet:
    remaining: tuple[PlannedSet, ...]
    rest_s: int
    feedback: str


def after_set(rig: Rig, done: FinishedSet, remaining: Sequence[PlannedSet]) -> NextSet:
    rest = done.fixed_rest_s
    if rest is None:
        rest = rest_s(done.set_type, done.rpe, done.hr_recovery, done.effort)
    if not remaining:
        return NextSet(
            (), rest, "That was the last set. Log it, and the next workout builds on it."
        )
    cuts = done.too_hard and not rig.exercise.station
    followed = (_following(rig, done, each) for each in remaining)
    sets = tuple(_lightened(rig, each) if cuts else each for each in followed)
    slow = done.fixed_rest_s is None and (done.hr_recovery or 1) < SLOW_HR_RECOVERY
    pause = f"{'Your pulse is still high: rest' if slow else 'Rest'} {format_duration(rest)}."
    return NextSet(sets, rest, f"{_verdict(rig, done, remaining[0], sets[0])} {pause}")


def _following(rig: Rig, done: FinishedSet, planned: PlannedSet) -> PlannedSet:
    """A set to come, once the athlete has lifted another weight than the one asked for."""
    weights = (done.weight_kg, done.target_weight_kg, planned.weight_kg)
    if None in weights or done.set_type == "warmup":
        return planned
    lifted_kg, target_kg, next_kg = (signed_weight_kg(rig.exercise.load, it) for it in weights)
    lighter = lifted_kg < target_kg - SAME_KG
    carried_more = lifted_kg > target_kg + SAME_KG and not (done.too_hard or done.missed_reps)
    if (lighter or carried_more) and abs(next_kg - target_kg) <= SAME_KG:
        loadable_kg = rig.loadable.nearest(lifted_kg)
        on_offer = abs(loadable_kg - lifted_kg) <= SAME_KG
        return _reloaded(rig, planned, loadable_kg if on_offer else lifted_kg)
    if lighter and (whole_kg := target_kg + rig.scale.body_kg) > 0:
        share = (lifted_kg + rig.scale.body_kg) / whole_kg
        weight_kg = rig.loadable.nearest(rig.scale.times(next_kg, share))
        return _reloaded(rig, planned, min(weight_kg, next_kg))
    return planned


def _reloaded(rig: Rig, planned: PlannedSet, weight_kg: float) -> PlannedSet:
    loaded = rig.planned(planned.set_type, weight_kg, planned.reps, planned.rpe, planned.rest_s)
    return replace(loaded, distance_m=planned.distance_m, duration_s=planned.duration_s)


def _lightened(rig: Rig, planned: PlannedSet) -> PlannedSet:
    if not planned.weight_kg:
        return planned
    shown_kg = planned.uncut_weight_kg or planned.weight_kg
    uncut_kg, now_kg = (
        signed_weight_kg(rig.exercise.load, it) for it in (shown_kg, planned.weight_kg)
    )
    cut = min(round(planned.cut + CUT, 2), MOST_CUT)
    least_kg = rig.scale.times(uncut_kg, 1 - MOST_CUT)
    weight_kg = rig.loadable.nearest(rig.scale.times(uncut_kg, 1 - cut), least_kg)
    if weight_kg >= now_kg:
        return replace(planned, cut=cut, uncut_weight_kg=shown_kg)
    return replace(_reloaded(rig, planned, weight_kg), cut=cut, uncut_weight_kg=shown_kg)


def _verdict(rig: Rig, done: FinishedSet, before: PlannedSet, after: PlannedSet) -> str:
    changed = after.weight_kg != before.weight_kg
    if not done.too_hard:
        if changed and after.weight_kg is not None:
            return f"Going by what you lifted, the next set is {rig.describe(after.weight_kg)}."
        if done.missed_reps:
            return "You fell short of the reps. Keep the weight, and take the whole rest."
        if done.rpe is not None and done.rpe <= done.target_rpe - 2 and done.set_type != "warmup":
            return "That was easy. Keep the weight today; it counts towards the next step up."
        return "Good set. Carry on as planned."
    hard = (
        "You missed reps"
        if done.rpe is None
        else f"RPE {done.rpe:g} is well over the target of {done.target_rpe:g}"
    )
    if changed and after.weight_kg is not None:
        return f"{hard}, so the next set is {rig.describe(after.weight_kg)}."
    if before.cut >= MOST_CUT:
        return f"{hard}, and the load is already 10% down. End the exercise if your form goes."
    return f"{hard}. The load stays, so stop each set once it is RPE {done.target_rpe:g}."
