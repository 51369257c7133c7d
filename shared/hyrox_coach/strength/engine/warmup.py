"""Warm-up sets: never below the bar, never the same weight twice, always under the work."""

from typing import NamedTuple

from hyrox_coach.core.vocabulary import WarmupScheme
from hyrox_coach.strength.engine.loading import SAME_KG
from hyrox_coach.strength.engine.sets import PlannedSet, Rig


class _Ramp(NamedTuple):
    share: float
    reps: int
    rest_s: int


_ACTIVATION = _Ramp(0.2, 15, 30)
_LIGHT, _MIDDLE, _HEAVY = _Ramp(0.4, 12, 45), _Ramp(0.6, 8, 60), _Ramp(0.8, 4, 90)
_OPENER = _Ramp(0.9, 1, 120)
HEAVY_REPS, _HIGH_REPS = 3, 12


def warm_up(rig: Rig, work_kg: float, reps: int, scheme: WarmupScheme) -> tuple[PlannedSet, ...]:
    if not work_kg:
        return (rig.planned("warmup", 0.0, max(reps // 2, 1), None, _LIGHT.rest_s),)
    sets: dict[float, PlannedSet] = {}
    for ramp in _ramps(scheme, rig.exercise.compound, reps):
        weight_kg = rig.loadable.nearest(rig.scale.times(work_kg, ramp.share))
        # Body weight cannot be made lighter, so the reps are kept down instead.
        count = ramp.reps if weight_kg else min(ramp.reps, max(reps // 2, 1))
        if ramp is _LIGHT:
            # An activation set that the bar makes nearly as heavy as this one adds nothing.
            sets = {kg: each for kg, each in sets.items() if kg < weight_kg - abs(work_kg) / 10}
        if weight_kg < work_kg - SAME_KG and weight_kg not in sets:
            sets[weight_kg] = rig.planned("warmup", weight_kg, count, None, ramp.rest_s)
    return tuple(sets.values())


def _ramps(scheme: WarmupScheme, compound: bool, reps: int) -> list[_Ramp]:
    if scheme == "three_sets":
        return [_LIGHT, _MIDDLE, _HEAVY]
    if scheme == "five_sets" or (compound and reps <= HEAVY_REPS):
        return [_ACTIVATION, _LIGHT, _MIDDLE, _HEAVY, _OPENER]
    if compound:
        return [_ACTIVATION, _LIGHT, _MIDDLE, _HEAVY]
    if reps >= _HIGH_REPS:
        return [_ACTIVATION, _LIGHT, _MIDDLE]
    return [_LIGHT, _MIDDLE, _HEAVY] if reps <= HEAVY_REPS else [_LIGHT, _MIDDLE]
