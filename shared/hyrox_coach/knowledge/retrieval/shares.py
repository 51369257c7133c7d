"""Divides a budget, of chunks or of tokens, between shared and private passages."""

from collections.abc import Callable, Sequence

from hyrox_coach.core.passage import Passage
from hyrox_coach.knowledge.content import Shares


def within_budget(
    passages: Sequence[Passage], shares: Shares, budget: int, cost: Callable[[Passage], int]
) -> list[Passage]:
    """Each side fills its share, best first. What it leaves goes to the other. Keeps the order."""
    shared = budget * shares.shared // (shares.shared + shares.private)
    room = {"shared": shared, "mine": budget - shared}
    costs = [cost(passage) for passage in passages]
    taken = set()
    for index, passage in enumerate(passages):
        if costs[index] <= room[passage.scope]:
            room[passage.scope] -= costs[index]
            taken.add(index)
    left = sum(room.values())
    for index, price in enumerate(costs):
        if index not in taken and price <= left:
            left -= price
            taken.add(index)
    return [passages[index] for index in sorted(taken)]


def within_ceilings(passages: Sequence[Passage], shares: Shares) -> list[Passage]:
    return within_budget(passages, shares, shares.shared + shares.private, lambda _: 1)
