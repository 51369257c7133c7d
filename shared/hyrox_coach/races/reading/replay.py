"""Splits from the Race replay table, which lists every timing gate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from hyrox_coach.core.vocabulary import STATIONS
from hyrox_coach.races.engine.segments import RUNS, Segment

_GATES_A_LAP = 4
_LAST_GATE = 29


@dataclass(frozen=True)
class Passing:
    label: str
    gate: str | None
    times_s: Sequence[int]
    """Any of the time of day, the race clock and the time since the last gate, in any order."""


def read_replay(passings: Sequence[Passing]) -> tuple[dict[Segment, int], int | None]:
    """The splits that the rows give, and the finish time if they reach it."""
    by_gate = {
        gate: sorted(each.times_s)
        for gate, each in zip(_gates(passings), passings, strict=True)
        if gate is not None and each.times_s
    }
    least = {gate: times_s[0] for gate, times_s in by_gate.items()}
    steps = [later - earlier for earlier, later in pairwise(least.values())]
    if all(step > 0 for step in steps) and len(steps) > 2:
        # There is no column of differences, so the least time in each row is the race clock.
        clock = {-1: 0} | least
        since_last = {gate: clock[gate] - clock[gate - 1] for gate in least if gate - 1 in clock}
        total_s = clock.get(_LAST_GATE)
    else:
        since_last = least
        last = by_gate.get(_LAST_GATE, [])
        whole_s = sum(least.values()) if len(least) > _LAST_GATE else None
        total_s = last[1] if len(last) > 2 or (len(last) == 2 and not whole_s) else whole_s

    gates: dict[Segment, list[int]] = {"run8": [28], "wall_balls": [29], "roxzone": []}
    for lap, (run, station) in enumerate(zip(RUNS[:-1], STATIONS, strict=False)):
        first = lap * _GATES_A_LAP
        gates[run], gates[station] = [first], [first + 2]
        gates["roxzone"] += [first + 1, first + 3]
    return {
        segment: sum(since_last[gate] for gate in needed)
        for segment, needed in gates.items()
        if all(gate in since_last for gate in needed)
    }, total_s


def _gates(passings: Sequence[Passing]) -> list[int | None]:
    """Number the rows 0 to 29. A Roxzone row has no name, so its neighbours place it."""
    named = [_named_gate(each) for each in passings]
    gates: list[int | None] = []
    for place, each in enumerate(passings):
        gate = named[place]
        if each.label == "roxzone":
            offset = 0 if each.gate == "in" else 3
            beside = place + 1 if each.gate == "in" else place - 1
            station_gate = named[beside] if 0 <= beside < len(named) else None
            if station_gate is not None and station_gate < _LAST_GATE - 1:
                gate = station_gate // _GATES_A_LAP * _GATES_A_LAP + offset
            elif each.gate == "in" and place == len(passings) - 1 and gates and gates[-1]:
                gate = gates[-1] + 1 if gates[-1] % _GATES_A_LAP == 3 else None
        gates.append(gate)
    return gates


def _named_gate(passing: Passing) -> int | None:
    if passing.label == "total":
        return _LAST_GATE
    if passing.label == "wall_balls":
        return _LAST_GATE - (passing.gate == "in")
    for lap, station in enumerate(STATIONS):
        if passing.label == station:
            return lap * _GATES_A_LAP + (1 if passing.gate == "in" else 2)
    return None
