"""Which workouts make up a week, in order of importance."""

from typing import Literal

from hyrox_coach.plans.engine.periods import Period
from hyrox_coach.plans.engine.sessions.kinds import KINDS, Kind, Phase
from hyrox_coach.plans.engine.sessions.library import feasible_kind
from hyrox_coach.plans.engine.sessions.movements import RUN
from hyrox_coach.plans.engine.sessions.trainee import Trainee

Role = Literal["race_work", "quality", "long", "strength", "support", "easy", "extra"]

# By level, from beginner to elite.
_HARD_DAYS: dict[Phase, tuple[int, ...]] = {
    "base": (1, 2, 2, 3),
    "build": (2, 2, 3, 3),
    "race_specific": (2, 2, 3, 3),
    "taper": (1, 2, 2, 2),
}
FINAL_DAYS: tuple[tuple[Role, Kind], ...] = (
    ("race_work", "opener"),
    ("easy", "shakeout"),
    ("long", "easy_run"),
    ("support", "technique"),
    ("extra", "recovery"),
)


def week_kinds(
    trainee: Trainee, period: Period, number: int, days: int, *, test: bool = False
) -> dict[Role, Kind]:
    """`number` counts the plan's weeks. `test` asks for a 5 km test as the quality run."""
    simulation = _simulation(trainee, period)
    kinds: dict[Role, Kind] = {
        "race_work": simulation or _race_work(trainee, period, number, days),
        "quality": "time_trial" if test else _quality(trainee, period, number),
        "long": "recovery" if simulation == "full_simulation" else "long_run",
        "strength": "strength",
        "support": "technique" if simulation else _support(trainee, period, number),
        "easy": "easy_run",
        "extra": "erg_endurance" if trainee.rank > 1 and not period.lighter else "recovery",
    }
    roles = list(kinds)
    if days <= 3:
        # One run day, fast or long in turn. A beginner needs the long one more.
        turn = number % (2 if trainee.rank else 3) == 1
        fast = test or (turn and not simulation and not period.lighter)
        roles.remove("long" if fast else "quality")
    elif trainee.loses_on_runs or trainee.rank == 0:
        roles[4:6] = ["easy", "support"]
    hard_left = _HARD_DAYS[period.phase][trainee.rank]
    if simulation == "full_simulation" or not trainee.can(RUN):
        hard_left = min(hard_left, 2)
    if period.lighter and period.phase != "taper":
        hard_left = 1 + (trainee.rank > 1 and not test)
    chosen = {role: feasible_kind(trainee, kinds[role]) for role in roles[:days]}
    for role in sorted(chosen, key=lambda role: chosen[role] != "time_trial"):
        if KINDS[chosen[role]].is_hard and (hard_left := hard_left - 1) < 0:
            chosen[role] = KINDS[chosen[role]].softer
    return chosen


def _simulation(trainee: Trainee, period: Period) -> Kind | None:
    """With half of the race ruled out, a simulation would rehearse nothing."""
    if period.lighter or not period.simulation or len(trainee.ruled_out) >= 4:
        return None
    return period.simulation if trainee.rank > 0 and trainee.can(RUN) else "half_simulation"


def _race_work(trainee: Trainee, period: Period, number: int, days: int) -> Kind:
    if period.phase != "base":
        return "compromised"
    if trainee.rank == 0:
        return "circuit"
    if days == 1:
        return "compromised" if number % 2 else "circuit"
    rotation: tuple[Kind, ...] = ("circuit", "stations", "compromised")
    return rotation[number % 3] if trainee.rank == 1 else rotation[1 + number % 2]


def _quality(trainee: Trainee, period: Period, number: int) -> Kind:
    if trainee.rank == 0:
        early = period.phase == "base" and number < 5
        return "steady_run" if early else "threshold_run"
    every = 3 if period.phase == "race_specific" or trainee.loses_on_runs else 2
    return "interval_run" if number % (every + 1) == every else "threshold_run"


def _support(trainee: Trainee, period: Period, number: int) -> Kind:
    weak_erg = any(station in ("row", "skierg") for station in trainee.focus)
    if len(trainee.ruled_out) >= 4:
        return "recovery" if period.lighter else "easy_run"
    if period.phase == "taper" or period.lighter:
        return "technique"
    if period.phase == "base":
        return "strength" if trainee.rank > 0 and number % 2 == 0 else "erg_endurance"
    if trainee.rank < 2:
        return "erg_endurance" if weak_erg and number % 2 else "technique"
    return "erg_intervals" if number % (2 if weak_erg else 3) == 1 else "stations"
