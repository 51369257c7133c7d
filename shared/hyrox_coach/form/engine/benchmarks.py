"""An athlete's best recent efforts, as times over the standard test distances."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hyrox_coach.workouts.engine.measures import (
    SIMULATION_RANGE_S,
    is_full_simulation,
    type_of_sport,
)
from hyrox_coach.workouts.engine.workout import Workout

# Just inside the world records, and as slow as a walk.
RUN_5K_RANGE_S = (12 * 60 + 30, 60 * 60)
ERG_1K_RANGE_S = (155, 8 * 60)

# A shorter effort is usually one repeat of several, and says little about the test distance.
_DISTANCES_M = {"run": (1500, 43_000), "row": (500, 21_100), "skierg": (500, 21_100)}
_RIEGEL_EXPONENT = 1.06
_PAULS_LAW_S_PER_500M = 5
_INTERVALS = re.compile(r"interval|\brepeats\b|\b(?!1 ?[x×])\d+ ?[x×] ?\d|/\d*:\d\dr")


@dataclass(frozen=True)
class Benchmarks:
    """A logged effort need not have been all out, so the athlete is at least this quick."""

    run_5k_s: int | None = None
    row_1k_s: int | None = None
    row_2k_s: int | None = None
    skierg_1k_s: int | None = None
    skierg_2k_s: int | None = None
    simulation_s: int | None = None


def run_equivalent_s(distance_m: float, duration_s: float, target_m: float) -> float:
    """Riegel's formula."""
    return duration_s * math.pow(target_m / distance_m, _RIEGEL_EXPONENT)


def erg_equivalent_s(distance_m: float, duration_s: float, target_m: float) -> float:
    """Paul's law: the pace per 500 m slows by five seconds each time the distance doubles."""
    slower_s = _PAULS_LAW_S_PER_500M * math.log2(target_m / distance_m)
    return (duration_s * 500 / distance_m + slower_s) * target_m / 500


def names_intervals(title: str) -> bool:
    return bool(_INTERVALS.search(title.lower()))


def benchmarks_from(workouts: Iterable[Workout]) -> Benchmarks:
    done = [workout for workout in workouts if workout.completed]
    efforts = [effort for workout in done for effort in _efforts(workout)]
    runs = (run_equivalent_s(m, s, 5000) for sport, m, s in efforts if sport == "run")
    row_s, skierg_s = (
        _best(
            (erg_equivalent_s(m, s, 1000) for sport, m, s in efforts if sport == erg),
            ERG_1K_RANGE_S,
        )
        for erg in ("row", "skierg")
    )
    simulations = (each.duration_s or 0 for each in done if is_full_simulation(each))
    return Benchmarks(
        run_5k_s=_best(runs, RUN_5K_RANGE_S),
        row_1k_s=row_s,
        row_2k_s=row_s and round(erg_equivalent_s(1000, row_s, 2000)),
        skierg_1k_s=skierg_s,
        skierg_2k_s=skierg_s and round(erg_equivalent_s(1000, skierg_s, 2000)),
        simulation_s=_best(simulations, SIMULATION_RANGE_S),
    )


def _best(times_s: Iterable[float], plausible_s: tuple[int, int]) -> int | None:
    fastest_s, slowest_s = plausible_s
    return min((round(s) for s in times_s if fastest_s <= s <= slowest_s), default=None)


def _efforts(workout: Workout) -> Iterator[tuple[str, float, int]]:
    pieces = [(each.exercise_key, each.distance_m, each.duration_s) for each in workout.work_sets]
    # The totals of intervals leave out the rests, so they were never one effort.
    if not names_intervals(workout.title or ""):
        pieces.append((workout.type, workout.distance_m, workout.duration_s))
    for key, distance_m, duration_s in pieces:
        if (sport := type_of_sport(key)) and sport in _DISTANCES_M and distance_m and duration_s:
            shortest_m, longest_m = _DISTANCES_M[sport]
            if shortest_m <= distance_m <= longest_m:
                yield sport, distance_m, duration_s
