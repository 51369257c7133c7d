"""The shape of a plan: its phases, lighter weeks and simulations, counted back from the race."""

import math
from dataclasses import dataclass
from datetime import date

from hyrox_coach.plans.engine.model import WEEK
from hyrox_coach.plans.engine.sessions.kinds import Kind, Phase
from hyrox_coach.workouts.engine.totals import monday_of

LONGEST_CYCLE_WEEKS = 24
_WEDNESDAY = 2


@dataclass(frozen=True)
class Period:
    monday: date
    phase: Phase
    lighter: bool
    progress: float
    """From 0 to 1 over the loading weeks of the cycle. Before the cycle it waves, low."""
    simulation: Kind | None = None


def lay_out(start: date, race: date, *, low_volume: bool) -> list[Period]:
    first = monday_of(start)
    count = (monday_of(race) - first).days // 7 + 1
    taper = (1 if count < 7 or low_volume else 2) + (race.weekday() < _WEDNESDAY)
    taper = min(count, max(taper, 2) if race.weekday() == _WEDNESDAY else taper)
    training = count - taper
    cycle = min(count, LONGEST_CYCLE_WEEKS) - taper
    specific = min(cycle, max(2, round(cycle * 0.3)))
    build = min(cycle - specific, max(1, round(cycle * 0.35)))
    phases: list[Phase] = ["base"] * (training - specific - build)
    phases += ["build"] * build
    phases += ["race_specific"] * specific

    lighter = _lighter_weeks(training, late_start=start != first)
    loading = [week for week in range(training - cycle, training) if week not in lighter]
    # The opening weeks are too early for a simulation, however near the race is.
    rehearsable = [week for week in loading if phases[week] == "race_specific" and week >= 2]
    simulations = _simulations(rehearsable, count - 1)
    periods = [
        Period(
            first + week * WEEK,
            phase,
            week in lighter,
            loading.index(week) / max(1, len(loading) - 1) if week in loading else week % 4 / 20,
            simulations.get(week),
        )
        for week, phase in enumerate(phases)
    ]
    return periods + [Period(first + w * WEEK, "taper", True, 1) for w in range(training, count)]


def _lighter_weeks(training: int, *, late_start: bool) -> set[int]:
    """Even blocks of at most four weeks. The taper is the last block's lighter week."""
    blocks = math.ceil((training + 1) / 4)
    # A part week at the start does not count in full toward the first block.
    length = (training + 1 + 0.7 * late_start) / blocks
    return {min(4 * number, math.floor(length * number + 0.7)) - 1 for number in range(1, blocks)}


def _simulations(weeks: list[int], race_week: int) -> dict[int, Kind]:
    """One in full three to five weeks out, and halves around it, never in successive weeks."""
    chosen: dict[int, Kind] = {}
    full = next((race_week - out for out in (4, 3, 5) if race_week - out in weeks), None)
    if full is not None:
        chosen[full] = "full_simulation"
    for week in reversed(weeks):
        if race_week - week >= 2 and not chosen.keys() & {week - 1, week, week + 1}:
            chosen[week] = "half_simulation"
    return chosen
