"""What a workout's author hands back, and how work is made to fit the minutes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from hyrox_coach.plans.engine.sessions.kinds import Phase, Recipe
from hyrox_coach.plans.engine.sessions.model import Block, Step, block
from hyrox_coach.plans.engine.sessions.trainee import Trainee

Option = TypeVar("Option")

_SCALES = (1.0, 0.75, 0.5, 0.35, 0.2)


@dataclass(frozen=True)
class Draft:
    """The main work. It takes no more than its budget; easy aerobic work fills what is left."""

    title: str
    purpose: str
    blocks: Sequence[Block]
    engine: str | None = None
    """What to warm up and cool down on, if not the athlete's usual."""


Author = Callable[[Trainee, Recipe, int], Draft]
"""Takes the athlete, the recipe and the seconds there are for the main work."""


def rung(ladders: dict[Phase, Sequence[Option]], recipe: Recipe) -> Option:
    ladder = ladders.get(recipe.phase) or ladders["race_specific"]
    return ladder[recipe.step % len(ladder)]


def work_budget_s(
    trainee: Trainee, recipe: Recipe, budget_s: int, minutes_by_level: Sequence[int]
) -> int:
    """More time does not mean more hard work than the athlete's level can absorb."""
    growth = {"base": 0.8, "build": 0.95, "race_specific": 1.1, "taper": 0.65}[recipe.phase]
    growth += 0.05 * min(recipe.step, 4)
    share = growth * (0.7 if recipe.light and recipe.phase != "taper" else 1)
    return min(budget_s, round(minutes_by_level[trainee.rank] * share) * 60)


def repeats(
    title: str,
    steps_at: Callable[[float], Sequence[Step]],
    rest_s: int,
    budget_s: int,
    *,
    least: int = 2,
    most: int = 12,
) -> list[Block]:
    """As many rounds as fit. The round is scaled down until `least` of them do."""
    for fewest in (least, 1):
        for scale in _SCALES:
            steps, rest = steps_at(scale), max(15, round(rest_s * scale**0.5 / 15) * 15)
            round_s = sum(step.duration_s + step.rest_s for step in steps) + rest
            rounds = min(most, (budget_s // 60 * 60 + rest) // round_s)
            if rounds >= fewest:
                return [block(title, steps, rounds, rest)]
    return []


def scaled_s(seconds: int, scale: float) -> int:
    return max(30, round(seconds * scale / 30) * 30)
