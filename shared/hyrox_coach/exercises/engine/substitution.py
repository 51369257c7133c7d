"""What rules an exercise out, and what to do instead. Injuries are checked first and always."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from hyrox_coach.athletes.engine import Injury
from hyrox_coach.core.text import join_words
from hyrox_coach.exercises.engine.catalogue import Catalogue
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.exercises.engine.names import equipment_named
from hyrox_coach.language.body import canonical_area

EASY_RPE = 4

_REGIONS = {
    r"legs?|lower body": "knee hip quad hamstring groin calf shin achilles ankle foot",
    r"arms?|upper body": "shoulder elbow wrist hand",
    r"biceps?|triceps?": "shoulder elbow",
    r"forearms?|grip": "elbow wrist hand",
    r"abs?|abdom\w+|stomach|obliques?|hernia|core": "core back",
    r"lats?|traps?|collar ?bone|clavicle|scapula": "shoulder neck",
    r"pelvi\w+": "hip groin core",
    r"tibia": "shin",
}
_EQUIPMENT_NAMES = {"skierg": "SkiErg", "pull_up_bar": "pull-up bar"}


@dataclass(frozen=True)
class Conflicts:
    """False when nothing stands in the way."""

    areas: tuple[str, ...] = ()
    equipment: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.areas or self.equipment)


@dataclass(frozen=True)
class Substitution:
    original: Exercise
    exercise: Exercise | None
    """What to do: the original if it fits, and None if nothing does."""
    reason: str | None = None
    others: tuple[Exercise, ...] = ()


@lru_cache(maxsize=512)
def areas_named(typed: str) -> frozenset[str]:
    """Every area in an entry such as "left knee", "hip and back" or "leg"."""
    areas = set()
    for part in re.split(r",|/|&|\+|\band\b", typed.casefold().replace("_", " ")):
        areas.add(canonical_area(part))
        for region, inside in _REGIONS.items():
            if re.search(rf"\b(?:{region})\b", part):
                areas.update(inside.split())
    return frozenset(areas)


def _hurt_areas(injuries: Iterable[Injury | str]) -> set[str]:
    return {
        area
        for injury in injuries
        for area in areas_named(injury if isinstance(injury, str) else injury.area)
    }


def easy_only_for(exercise: Exercise, injuries: Iterable[Injury | str]) -> tuple[str, ...]:
    """The injured areas that allow this exercise only up to `EASY_RPE`."""
    hurt = _hurt_areas(injuries)
    return tuple(area for area in exercise.gentle_on if area in hurt)


def conflicts(
    exercise: Exercise,
    injuries: Iterable[Injury | str] = (),
    missing_equipment: Iterable[str] = (),
) -> Conflicts:
    hurt = _hurt_areas(injuries)
    missing = {item for typed in missing_equipment for item in equipment_named(typed)}
    # "Leg press" among the missing equipment names one machine.
    its_machine = exercise.implement == "machine" and missing & {
        exercise.movement,
        f"{exercise.movement}_machine",
    }
    return Conflicts(
        tuple(area for area in exercise.areas if area in hurt),
        tuple(item for item in exercise.equipment if item in missing)
        or ((exercise.movement,) if its_machine else ()),
    )


def alternatives(
    exercise: Exercise,
    catalogue: Catalogue,
    injuries: Sequence[Injury | str] = (),
    missing_equipment: Sequence[str] = (),
) -> tuple[Exercise, ...]:
    """Everything that could stand in for it and fits the athlete, best first."""
    named = [catalogue.exercises[key] for key in exercise.alternatives]
    same_lift = [other for other in catalogue if other.movement == exercise.movement]
    if exercise.load != "external":
        same_lift = [other for other in same_lift if other.implement != "weighted"]
    same_pattern = [other for other in catalogue if other.pattern == exercise.pattern]
    ranked = {other.key: other for other in (*same_lift, *named, *same_pattern)}
    return tuple(
        other
        for other in ranked.values()
        if other.key != exercise.key and not conflicts(other, injuries, missing_equipment)
    )


def substitute(
    exercise: Exercise,
    catalogue: Catalogue,
    injuries: Sequence[Injury | str] = (),
    missing_equipment: Sequence[str] = (),
) -> Substitution:
    found = conflicts(exercise, injuries, missing_equipment)
    if not found:
        return Substitution(exercise, exercise)
    why = describe_conflicts(exercise, found)
    fitting = alternatives(exercise, catalogue, injuries, missing_equipment)
    if not fitting:
        return Substitution(exercise, None, f"{why}, and nothing similar fits: leave it out.")
    advice = f"{why}, so do {fitting[0].name} instead."
    if found.areas:
        advice += " Stop if that hurts too."
    return Substitution(exercise, fitting[0], advice, fitting[1:4])


def describe_swap(old: Exercise, new: Exercise) -> str:
    """Whether one exercise stands in for another, by the movement and the areas that they load."""
    if new.pattern == old.pattern or new.key in old.alternatives:
        return f"Yes: {new.name} is a fair stand-in for {old.name}."
    shared = set(old.areas) & set(new.areas)
    if old.measure == new.measure and len(shared) * 2 > len({*old.areas, *new.areas}):
        return (
            f"Yes, now and then: {new.name} works much the same muscles as {old.name}, "
            "though it is another movement with a load of its own."
        )
    return f"You can, but {new.name} trains something else, so it does not replace {old.name}."


def describe_conflicts(exercise: Exercise, found: Conflicts) -> str:
    if found.areas:
        return f"{exercise.name} loads your {join_words(found.areas[:3])}"
    kit = " or ".join(_EQUIPMENT_NAMES.get(it, it.replace("_", " ")) for it in found.equipment)
    return f"You have no {kit} for {exercise.name}"
