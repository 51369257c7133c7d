"""Gives each lift of a workout its sets, warm-up and plates for the day."""

from collections.abc import Sequence
from dataclasses import replace

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.units import format_weight, from_kg
from hyrox_coach.exercises.content import load_catalogue
from hyrox_coach.plans.engine.sessions.lifting import RAMP
from hyrox_coach.plans.engine.sessions.model import Block, block
from hyrox_coach.readiness.engine.result import Readiness
from hyrox_coach.strength.engine.lifts import rig_for
from hyrox_coach.strength.engine.prescription import Prescription
from hyrox_coach.strength.engine.warmup import warm_up
from hyrox_coach.strength.service.prescriptions import PrescriptionRequest, prescribe_many

_LEAST_TARGET_RPE = 5


async def with_lifts(
    caller: Caller,
    profile: Profile,
    readiness: Readiness,
    blocks: Sequence[Block],
    *,
    easy_week: bool = False,
    keep_loads: bool = False,
) -> tuple[list[Block], list[Prescription]]:
    """`keep_loads` is for loads that the coach has told the athlete: readiness only lowers them."""
    places = [index for index, each in enumerate(blocks) if each.steps[0].is_lift]
    requests = [_request(blocks[index], easy_week) for index in places]
    prescriptions = await prescribe_many(caller, profile, requests, readiness)
    result, lifts = list(blocks), []
    for index, lift in zip(places, prescriptions, strict=True):
        written, step = blocks[index], blocks[index].steps[0]
        if not lift.sets:
            continue
        if keep_loads and step.load_kg and lift.load == "external":
            lift = _at_load(lift, step.load_kg, profile)
        if written.rest_s:
            lift = replace(lift, sets=tuple(replace(s, rest_s=written.rest_s) for s in lift.sets))
        top = max(lift.sets, key=lambda each: each.weight_kg or 0)
        step = replace(step, reps=top.reps, load_kg=top.weight_kg or None, rpe=top.rpe)
        result[index] = block(written.title, [step], len(lift.sets), written.rest_s)
        if index and lift.warmup and blocks[index - 1].steps[0].notes == RAMP:
            result[index - 1] = _ramp(blocks[index - 1], lift)
        lifts.append(lift)
    return result, lifts


def _request(lift: Block, easy_week: bool) -> PrescriptionRequest:
    step = lift.steps[0]
    effort = {"target_rpe": max(step.rpe, _LEAST_TARGET_RPE)} if step.rpe else {}
    fields = {"exercise": step.exercise, "reps": step.reps, "sets": lift.rounds}
    return PrescriptionRequest.model_validate(fields | effort | {"taper": easy_week or None})


def _ramp(written: Block, lift: Prescription) -> Block:
    sets = [f"{format_weight(s.weight_kg or 0, lift.unit)} × {s.reps}" for s in lift.warmup]
    return replace(written, steps=(replace(written.steps[0], notes=", ".join(sets)),))


def _at_load(lift: Prescription, written_kg: float, profile: Profile) -> Prescription:
    rig = rig_for(load_catalogue().resolve(lift.exercise_key), profile, [written_kg])
    factor = min(1, lift.applied_multiplier)
    weight_kg = rig.loadable.nearest(written_kg * factor)
    if weight_kg == lift.weight_kg:
        return lift
    first = lift.sets[0]
    cut = f", less {1 - factor:.0%} for today" if factor < 0.995 else ""
    return replace(
        lift,
        base_weight_kg=written_kg,
        applied_multiplier=factor,
        weight_kg=weight_kg,
        weight=from_kg(weight_kg, rig.unit),
        plates=rig.loadable.plates.get(weight_kg, ()),
        sets=(replace(rig.reloaded(first, weight_kg), set_type="normal", multiplier=factor),)
        * len(lift.sets),
        warmup=warm_up(rig, weight_kg, first.reps or 1, lift.warmup_scheme or "by_movement"),
        reasons=(f"The load that your coach wrote{cut}.",),
    )
