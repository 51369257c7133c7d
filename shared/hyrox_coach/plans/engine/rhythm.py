"""The usual week: which days are trained, and which workout falls on which."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations

from hyrox_coach.plans.engine.templates import Role

_SATURDAY, _SUNDAY = 5, 6
_EVERY_DAY = tuple(range(7))
Seat = tuple[Role, bool]
"""A role, and whether it is hard this week."""


@lru_cache(maxsize=1024)
def training_days(free: tuple[int, ...], count: int, preferred: tuple[int, ...]) -> tuple[int, ...]:
    """The athlete's habitual days first, then as evenly spread as can be, with a weekend day."""

    # Losing one day should not upset the others.
    usual = training_days(_EVERY_DAY, count, preferred) if free != _EVERY_DAY else ()

    def cost(days: Sequence[int]) -> float:
        pairs = sum((day + 1) % 7 in days for day in days)
        triples = sum((day + 1) % 7 in days and (day + 2) % 7 in days for day in days)
        weekend = 0.6 * (_SATURDAY in days) + 0.3 * (_SUNDAY in days and count > 3)
        return (
            pairs
            + triples
            - weekend
            - sum(4 * (day in preferred) + 0.5 * (day in usual) for day in days)
        )

    return min(combinations(free, min(count, len(free))), key=cost)


@lru_cache(maxsize=4096)
def seating(days: tuple[int, ...], seats: tuple[Seat, ...]) -> tuple[int, ...]:
    """A weekday for each seat."""

    def cost(order: Sequence[int]) -> float:
        by_day = dict(zip(order, seats, strict=True))
        total = 0.0
        for day, (role, hard) in by_day.items():
            then, then_hard = by_day.get((day + 1) % 7, (None, False))
            is_key = role in ("race_work", "quality")
            then_key = then in ("race_work", "quality")
            total += 100 * (hard and then_hard) + 6 * (is_key and then_key)
            total += 3 * (role in ("strength", "long") and then_key)
            total += 2 * (role in ("strength", "support") and then in ("strength", "race_work"))
            total += 4 * (role == "long" and day < _SATURDAY)
            total += 1 * (role == "race_work" and day < _SATURDAY)
            total += 4 * (role == "quality" and day < _SATURDAY and ("long", False) not in seats)
        return total

    return min(permutations(days, len(seats)), key=cost)
