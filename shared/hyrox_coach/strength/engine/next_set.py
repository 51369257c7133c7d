"""Adjusting the rest of an exercise after each set."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.text import counted
from hyrox_coach.exercises.engine.maximum import signed_weight_kg
from hyrox_coach.readiness.engine.result import DROP_SET_SCORE, Readiness
from hyrox_coach.strength.engine.history import TARGET_RPE
from hyrox_coach.strength.engine.loading import SAME_KG
from hyrox_coach.strength.engine.prescription import Status
from hyrox_coach.strength.engine.rest import SLOW_HR_RECOVERY, Effort, rest_s
from hyrox_coach.strength.engine.sets import PlannedSet, Rig
from hyrox_coach.strength.engine.slips import leaps, repeats
from hyrox_coach.workouts.engine.plausibility import too_heavy
from hyrox_coach.workouts.engine.workout import SetType

CUT, MOST_CUT = 0.05, 0.10
_LOST_DIGIT = 7
_CARRY_ON = "Carry on as planned."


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
    status: Status = "ready"
    """Anything else ends the exercise: illness, a hold, or a pain that rules it out."""


def after_set(
    rig: Rig, done: FinishedSet | None, remaining: Sequence[PlannedSet], readiness: Readiness
) -> NextSet:
    """With no finished set, only the day's readiness is applied."""
    eased = _for_the_day(rig, remaining, readiness)
    if done is None:
        return NextSet(eased, 0, _why_eased(rig, remaining, eased, readiness) or _CARRY_ON)
    rest = done.fixed_rest_s
    if rest is None:
        rest = rest_s(done.set_type, done.rpe, done.hr_recovery, done.effort)
    if not remaining:
        return NextSet((), rest, "That was the last set. The next workout builds on it.")
    doubted_kg = done.weight_kg if _mistyped(rig, done, remaining[0].doubted_kg) else None
    told = replace(done, weight_kg=None) if doubted_kg else done
    sets = tuple(
        replace(_next(rig, told, before, after), doubted_kg=doubted_kg)
        for before, after in zip(remaining, eased, strict=False)
    )
    verdict = _why_eased(rig, remaining, sets, readiness) if _is_less(remaining, eased) else None
    if doubted_kg:
        doubt = f"{rig.describe(doubted_kg)} looks like a typing slip, so I have not gone by it."
        verdict = f"{doubt[0].upper()}{doubt[1:]} Correct it if it is. {verdict or ''}".strip()
    verdict = verdict or _verdict(rig, done, remaining[0], sets[0])
    slow = done.fixed_rest_s is None and (done.hr_recovery or 1) < SLOW_HR_RECOVERY
    pause = f"{'Your pulse is still high: rest' if slow else 'Rest'} {format_duration(rest)}."
    return NextSet(sets, rest, f"{verdict} {pause}")


def _next(rig: Rig, done: FinishedSet, planned: PlannedSet, eased: PlannedSet) -> PlannedSet:
    followed = _following(rig, done, planned)
    if followed is planned:
        followed = eased
    elif eased.weight_kg != planned.weight_kg:
        # The athlete may already have taken off what the day asks for.
        followed = rig.reloaded(eased, min(_signed(rig, followed), _signed(rig, eased)))
    else:
        followed = rig.reloaded(eased, _signed(rig, followed))
    if followed is not eased:
        followed = replace(followed, cut=0, uncut_weight_kg=None)
    return _lightened(rig, followed) if done.too_hard and not rig.exercise.station else followed


def _signed(rig: Rig, planned: PlannedSet) -> float:
    return signed_weight_kg(rig.exercise.load, planned.weight_kg or 0)


def _mistyped(rig: Rig, done: FinishedSet, doubted_kg: float | None) -> bool:
    if not done.weight_kg or done.set_type == "warmup":
        return False
    lifted_kg, target_kg = abs(done.weight_kg), abs(done.target_weight_kg or 0)
    far = leaps(lifted_kg, target_kg) or leaps(target_kg, lifted_kg, _LOST_DIGIT)
    return too_heavy(rig.exercise, lifted_kg) or (far and not repeats(done.weight_kg, doubted_kg))


def _for_the_day(
    rig: Rig, remaining: Sequence[PlannedSet], readiness: Readiness
) -> tuple[PlannedSet, ...]:
    """Sets that were planned before a worse check-in. A better one raises nothing."""
    planned_on = remaining[0].readiness_score if remaining else None
    if planned_on is None or planned_on <= readiness.score:
        return tuple(remaining)
    drops = readiness.drop_set and planned_on >= DROP_SET_SCORE
    return tuple(
        replace(_scaled(rig, each, readiness.multiplier), readiness_score=readiness.score)
        for each in (remaining[:-1] if drops else remaining)
    )


def _scaled(rig: Rig, planned: PlannedSet, multiplier: float) -> PlannedSet:
    if planned.multiplier is None or planned.multiplier <= multiplier:
        return planned
    share, planned = multiplier / planned.multiplier, replace(planned, multiplier=multiplier)
    if not planned.weight_kg:
        return replace(planned, reps=planned.reps and max(round(planned.reps * share), 1))

    def times(shown_kg: float) -> float:
        weight_kg = signed_weight_kg(rig.exercise.load, shown_kg)
        return min(rig.loadable.nearest(rig.scale.times(weight_kg, share)), weight_kg)

    uncut_kg = planned.uncut_weight_kg and rig.shown_kg(times(planned.uncut_weight_kg))
    return replace(rig.reloaded(planned, times(planned.weight_kg)), uncut_weight_kg=uncut_kg)


def _is_less(before: Sequence[PlannedSet], after: Sequence[PlannedSet]) -> bool:
    return [(it.weight_kg, it.reps) for it in before] != [(it.weight_kg, it.reps) for it in after]


def _why_eased(
    rig: Rig, before: Sequence[PlannedSet], after: Sequence[PlannedSet], readiness: Readiness
) -> str | None:
    if not _is_less(before, after):
        return None
    changes = ["you do one set fewer"] if len(after) < len(before) else []
    if after and after[0].reps != before[0].reps:
        changes.append(f"the next set is {counted(after[0].reps or 0, 'rep')}")
    elif after and after[0].weight_kg:
        changes.append(f"the next set is {rig.describe(after[0].weight_kg)}")
    return f"Your readiness is now {readiness.score}, so {' and '.join(changes) or 'go easier'}."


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
        return rig.reloaded(planned, loadable_kg if on_offer else lifted_kg)
    if lighter and (whole_kg := target_kg + rig.scale.body_kg) > 0:
        share = (lifted_kg + rig.scale.body_kg) / whole_kg
        weight_kg = rig.loadable.nearest(rig.scale.times(next_kg, share))
        return rig.reloaded(planned, min(weight_kg, next_kg))
    return planned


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
    return replace(rig.reloaded(planned, weight_kg), cut=cut, uncut_weight_kg=shown_kg)


def _verdict(rig: Rig, done: FinishedSet, before: PlannedSet, after: PlannedSet) -> str:
    changed = after.weight_kg != before.weight_kg
    keep = "Keep the weight"
    if done.weight_kg and after.weight_kg and abs(abs(done.weight_kg) - after.weight_kg) > SAME_KG:
        keep = f"Use {rig.describe(after.weight_kg)} for the next set"
    if not done.too_hard:
        if changed and after.weight_kg is not None:
            return f"Going by what you lifted, the next set is {rig.describe(after.weight_kg)}."
        if done.missed_reps:
            return f"You fell short of the reps. {keep}, and take the whole rest."
        if done.rpe is not None and done.rpe <= done.target_rpe - 2 and done.set_type != "warmup":
            return f"That was easy. {keep} today; it counts towards the next step up."
        return f"Good set. {_CARRY_ON}"
    hard = (
        "You missed reps"
        if done.rpe is None
        else f"RPE {done.rpe:g} is well over the target of {done.target_rpe:g}"
    )
    if changed and after.weight_kg is not None:
        return f"{hard}, so the next set is {rig.describe(after.weight_kg)}."
    if before.cut >= MOST_CUT:
        return f"{hard}, and the load is already 10% down. End the exercise if your form goes."
    return f"{hard}. {keep}, and stop each set once it is RPE {done.target_rpe:g}."
