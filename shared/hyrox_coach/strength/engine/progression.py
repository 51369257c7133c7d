"""From the base load to the day's plan, before readiness. Nothing else ever raises the base."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import Literal

from hyrox_coach.core.units import format_weight
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.exercises.engine.maximum import MAX_REPS, Formula, estimated_max_kg
from hyrox_coach.strength.engine.base_load import Scale, recent
from hyrox_coach.strength.engine.history import Performance
from hyrox_coach.strength.engine.loading import SAME_KG

Progression = Literal["linear", "percentage", "pyramid", "autoregulated"]

BREAK_DAYS = 14
PYRAMID = ((0.75, 2), (0.85, 1), (1.0, 0), (0.9, 0))
"""Each set's share of the top weight, and its extra reps."""

_LOST_PER_WEEK, _MOST_LOST = 0.025, 0.3
_PER_RPE, _MOST_BY_RPE = 0.025, 0.05
_BIG_STEP_SHARE, _BIG_STEP_KG = 0.12, 4.6


@dataclass(frozen=True)
class Standing:
    """Where the athlete stands with one lift."""

    history: Sequence[Performance]
    base_kg: float
    reps: int
    step_kg: float
    scale: Scale
    unit: WeightUnit
    rate: float = 1.0
    formula: Formula = "epley"

    @property
    def last(self) -> Performance:
        """A lighter day that went well neither earns a step nor forfeits one."""
        for done in reversed(recent(self.history)):
            if not done.eased or not done.succeeded(self.reps):
                return done
        return self.history[-1]


@dataclass(frozen=True)
class Step:
    weight_kg: float
    reason: str


def return_after_break(standing: Standing, on: date) -> Step | None:
    days = (on - standing.history[-1].date).days
    if days <= BREAK_DAYS:
        return None
    lost = min((days - BREAK_DAYS) / 7 * _LOST_PER_WEEK, _MOST_LOST)
    eased = f"ease back in {lost:.0%} lighter" if lost >= 0.01 else "nothing is added"
    reason = f"It is {days} days since you last did this, so {eased}."
    return Step(standing.scale.times(standing.base_kg, 1 - lost), reason)


def progress(standing: Standing, progression: Progression) -> Step:
    return _METHODS[progression](standing)


def why_not_earned(standing: Standing) -> str | None:
    last, reps = standing.last, standing.reps
    if not last.made_reps(reps):
        if last.prescribed or last.failed_sets or max(last.top_reps) >= reps:
            return "You did not get every rep last time, so nothing is added until you do."
        return f"Nothing is added until you have done every set for {reps}."
    if not last.succeeded(reps):
        return f"Last time was RPE {last.rpe:g}, over {last.target_rpe:g}, so nothing is added."
    if last.eased:
        return "Your recent workouts were all lightened, so get back to this load first."
    needed = ceil(1 / standing.rate)
    proven = [
        done
        for done in [each for each in standing.history if not each.eased][-needed:]
        if done.succeeded(reps) and done.neutral_kg >= last.neutral_kg - SAME_KG
    ]
    if len(proven) < needed:
        return f"Your log suits slower progression: a load goes up after {needed} good workouts."
    return None


def _linear(standing: Standing) -> Step:
    base_kg, step_kg = standing.base_kg, standing.step_kg
    if refusal := why_not_earned(standing):
        return Step(base_kg, refusal)
    step = format_weight(step_kg, standing.unit)
    if not step_kg:
        return Step(base_kg, "There is no next weight here: add reps, or take a harder version.")
    if step_kg > max(_BIG_STEP_KG, _BIG_STEP_SHARE * (base_kg + standing.scale.body_kg)):
        return Step(base_kg, f"Your next weight is a {step} jump, so add reps first.")
    change = f"take off {step} of help" if base_kg < 0 else f"add {step}"
    return Step(base_kg + step_kg, f"You got every rep last time, so {change}.")


def _percentage(standing: Standing) -> Step:
    body_kg, formula = standing.scale.body_kg, standing.formula
    maxima = [
        estimated_max_kg(done.neutral_kg + body_kg, done.reps, formula)
        for done in recent(standing.history)[-3:]
    ]
    best_kg = max(filter(None, maxima), default=None)
    per_kg = estimated_max_kg(1, standing.reps, formula)
    if best_kg is None or per_kg is None:
        linear = _linear(standing)
        why = f"No maximum is estimated above {MAX_REPS[formula]} reps, so this goes step by step."
        return Step(linear.weight_kg, f"{why} {linear.reason}")
    maximum = format_weight(round(best_kg, 1), standing.unit)
    counted = ", body weight included" if body_kg else ""
    reason = (
        f"{standing.reps} reps is {1 / per_kg:.0%} of your estimated maximum of {maximum}{counted}."
    )
    if refusal := why_not_earned(standing):
        return Step(min(best_kg / per_kg - body_kg, standing.base_kg), f"{reason} {refusal}")
    raised_kg = best_kg + standing.step_kg * max(standing.rate, 1)
    return Step(raised_kg / per_kg - body_kg, f"{reason} You got every rep, so it moves up a step.")


def _autoregulated(standing: Standing) -> Step:
    last, base_kg = standing.last, standing.base_kg
    if last.rpe is None:
        linear = _linear(standing)
        return Step(linear.weight_kg, f"You logged no RPE to steer by. {linear.reason}")
    spare = last.target_rpe - last.rpe
    felt = f"Last time was RPE {last.rpe:g} against a target of {last.target_rpe:g}"
    if spare < 0:
        cut = min(-spare * _PER_RPE, _MOST_BY_RPE)
        return Step(standing.scale.times(base_kg, 1 - cut), f"{felt}, so the load comes down.")
    if refusal := why_not_earned(standing):
        return Step(base_kg, refusal)
    if spare < 0.5:
        return Step(base_kg, f"{felt}, so the load stays.")
    rise = min(spare * _PER_RPE * standing.rate, _MOST_BY_RPE)
    raised_kg = max(standing.scale.times(base_kg, 1 + rise), _linear(standing).weight_kg)
    return Step(raised_kg, f"{felt}, so the load goes up.")


_METHODS: dict[Progression, Callable[[Standing], Step]] = {
    "linear": _linear,
    "pyramid": _linear,
    "percentage": _percentage,
    "autoregulated": _autoregulated,
}
