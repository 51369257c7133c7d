"""How much a week may hold, and how its minutes are shared out. Load is minutes times RPE."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from hyrox_coach.plans.engine.model import WEEK, Circumstances, Slot, Week
from hyrox_coach.plans.engine.periods import Period
from hyrox_coach.plans.engine.sessions.kinds import KINDS, Kind
from hyrox_coach.plans.engine.sessions.library import minutes_needed
from hyrox_coach.workouts.engine.totals import monday_of

MOST_GROWTH = 1.10
RACE_WEEK_SHARE = 0.6
# By level, from beginner to elite.
_STARTER_LOAD_PER_DAY = (235, 285, 350, 390)
_USUAL_DAYS = (3, 4, 6, 6)
_GROWTH_TO_PEAK = (0.55, 0.4, 0.25, 0.2)
_LONGEST_SHARE = (0.8, 0.9, 1.0, 1.1)

_LEAST_LOGGED_LOAD = 150
_RESTART_SHARE, _TOO_LITTLE = 0.55, 0.75
_LIGHTER_TARGET, _LIGHTER_LIMIT = 0.7, 0.78
_RETURN_SHARE = 0.8
_RESTED_SHARE = 0.55
_LOADING_WEEKS_IN_A_ROW = 3


@dataclass(frozen=True)
class Baseline:
    load: float
    logged: bool
    """From the athlete's own weeks before the plan, rather than a starter load by level."""


@dataclass(frozen=True)
class Allowance:
    lighter: bool
    target_load: float
    most_load: float
    reference_load: float
    most_minutes: float = float("inf")


def usual_days(rank: int) -> int:
    return _USUAL_DAYS[rank]


def starter_load(now: Circumstances) -> float:
    """Days beyond what is usual at the level are short ones, and few days are longer ones."""
    rank, days = now.trainee.rank, now.days_per_week
    full_days = min(days, _USUAL_DAYS[rank]) + 0.55 * max(0, days - _USUAL_DAYS[rank])
    return _STARTER_LOAD_PER_DAY[rank] * full_days * {1: 1.3, 2: 1.15}.get(days, 1)


def baseline_of(start: date, now: Circumstances) -> Baseline:
    monday = monday_of(min(start, now.today))
    loads = [now.completed_loads.get(monday - back * WEEK, 0) for back in (1, 2, 3)]
    if sum(load > 0 for load in loads) >= 2 and max(loads) >= _LEAST_LOGGED_LOAD:
        return Baseline(max(loads), logged=True)
    starter = starter_load(now)
    return Baseline(max(starter, *loads), logged=max(loads) > starter)


def keeps_a_log(start: date, now: Circumstances) -> bool:
    """Only then does an empty week in the log mean a week without training."""
    logged = sum(now.completed_loads.values())
    return baseline_of(start, now).logged or logged >= starter_load(now) / 2


def reference_load(
    monday: date, start: date, earlier: Sequence[Week], baseline: Baseline, now: Circumstances
) -> float:
    """The highest of the previous three full weeks, or what stands in where there is too little."""
    planned = {week.start_date: week.load for week in earlier[-3:] if week.start_date >= start}
    window = [monday - back * WEEK for back in (1, 2, 3)]
    highest = max(
        now.completed_loads.get(week, 0) if week + WEEK <= now.today else planned.get(week, 0)
        for week in window
    )
    if not keeps_a_log(start, now):
        unlogged = [load for week, load in planned.items() if week + WEEK <= now.today]
        highest = max(highest, min(max(unlogged, default=0), baseline.load))
    if not planned:
        enough = baseline.logged and highest >= _RESTART_SHARE * baseline.load
        return highest if enough else max(highest, baseline.load)
    if len(planned) < 3 and not baseline.logged and highest < 0.6 * baseline.load:
        return baseline.load
    restart = _RESTART_SHARE * min(baseline.load, starter_load(now))
    return highest if highest >= _TOO_LITTLE * restart else restart


def _loading_streak(earlier: Sequence[Week]) -> int:
    """Weeks since one that was really lighter, whether by design or through time off."""
    loads = [week.load for week in earlier[-7:]]
    for streak, index in enumerate(range(len(loads) - 1, 0, -1)):
        if loads[index] <= _LIGHTER_LIMIT * loads[index - 1]:
            return streak
    return len(loads)


def allowance_for(
    period: Period,
    start: date,
    earlier: Sequence[Week],
    now: Circumstances,
    *,
    loading_weeks: int,
    returning: bool,
) -> Allowance:
    baseline = baseline_of(start, now)
    reference = reference_load(period.monday, start, earlier, baseline, now)
    streak = _loading_streak(earlier)
    # A week mostly lost to time off has done the job of the lighter week that was due.
    rested = len(earlier) > 1 and earlier[-1].load <= _RESTED_SHARE * earlier[-2].load
    lighter = period.phase == "taper" or streak >= _LOADING_WEEKS_IN_A_ROW
    lighter = lighter or (period.lighter and not rested)
    most = MOST_GROWTH * reference - 0.01
    if lighter:
        # The week before is no yardstick if it was a part week, or itself cut short by absence.
        follows_full = len(earlier) > 1 and not rested
        usual = min(reference, earlier[-1].load) if follows_full else reference
        return Allowance(True, _LIGHTER_TARGET * usual, _LIGHTER_LIMIT * usual - 0.01, reference)
    rank, habits = now.trainee.rank, now.personalisation
    opening = max(baseline.load, starter_load(now))
    growth = min(_GROWTH_TO_PEAK[rank], 0.05 * max(0, loading_weeks - 1))
    peak = max(opening * (1 + growth / 3), starter_load(now) * (1 + growth))
    wanted = (opening + (peak - opening) * period.progress) * habits.volume_factor
    rise = _RETURN_SHARE if returning else 1 + 0.08 * habits.progression_rate
    floor = _RESTART_SHARE * min(baseline.load, starter_load(now)) if returning else 0
    return Allowance(False, min(wanted, max(rise * reference, floor), most), most, reference)


def bounds(now: Circumstances, kind: Kind) -> tuple[int, int]:
    """The fewest and the most minutes that the kind is worth for this athlete."""
    if needed := minutes_needed(now.trainee, kind):
        return needed, needed
    traits = KINDS[kind]
    most = traits.most_minutes * _LONGEST_SHARE[now.trainee.rank]
    if (usual_s := now.personalisation.usual_duration_s) and kind != "long_run":
        most = min(most, max(1.3 * usual_s / 60, traits.usual_minutes * 0.8))
    return traits.least_minutes, max(traits.least_minutes, round(most / 5) * 5)


def share_out(
    slots: Sequence[Slot],
    ranges: Sequence[tuple[int, int]],
    load: float,
    minutes: float,
    step: int = 5,
) -> list[Slot]:
    """Fill the load evenly within each slot's range, leaving out the last ones if need be."""
    traits = [KINDS[slot.recipe.kind] for slot in slots]
    lengths = [least for least, _ in ranges]

    def spare(extra: int = 0, rpe: int = 0) -> bool:
        used = sum(length * each.rpe for length, each in zip(lengths, traits, strict=False))
        return used + extra * rpe <= load and sum(lengths) + extra <= minutes

    while lengths and not spare():
        lengths.pop()
    while growing := [
        index
        for index, length in enumerate(lengths)
        if length < ranges[index][1]
        and spare(min(step, ranges[index][1] - length), traits[index].rpe)
    ]:
        index = min(growing, key=lambda at: lengths[at] / traits[at].usual_minutes)
        lengths[index] = min(lengths[index] + step, ranges[index][1])
    return [with_minutes(slot, length) for slot, length in zip(slots, lengths, strict=False)]


def trim(slots: Sequence[Slot], load: float, minutes: float) -> list[Slot]:
    """Bring a week within its limits. What the athlete chose is cut last."""
    if sum(s.load for s in slots) <= load and sum(s.recipe.minutes for s in slots) <= minutes:
        return list(slots)
    ranked = sorted(slots, key=lambda slot: (not slot.pinned, slot.priority))
    pinned = [slot for slot in ranked if slot.pinned]
    whole = sum(s.load for s in pinned) <= load and sum(s.recipe.minutes for s in pinned) <= minutes
    ranges = [
        (
            length if slot.pinned and whole else min(KINDS[slot.recipe.kind].least_minutes, length),
            length,
        )
        for slot in ranked
        for length in (slot.recipe.minutes,)
    ]
    return share_out(ranked, ranges, load, minutes)


def with_minutes(slot: Slot, minutes: int) -> Slot:
    return replace(slot, recipe=replace(slot.recipe, minutes=minutes))
