"""Training paces and station times, from the best evidence there is about the athlete."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Literal

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.vocabulary import SOLO_DIVISIONS, STATIONS, ExperienceLevel, Station
from hyrox_coach.form.engine.benchmarks import benchmarks_from
from hyrox_coach.form.engine.level import (
    _FINISH_RANGE_S,
    category_factor,
    level_of,
    solo_s_of,
)
from hyrox_coach.races.engine.analysis import Analysis
from hyrox_coach.races.engine.segments import COMPARABLE_RUNS, Splits
from hyrox_coach.workouts.engine.workout import Workout

Zone = Literal["recovery", "easy", "steady", "race", "threshold", "interval"]
Typical = Callable[[int], Splits]
"""The usual seconds in each segment for a solo finish time, in the athlete's division."""

ZONE_RPE: dict[Zone, int] = {
    "recovery": 2,
    "easy": 3,
    "steady": 5,
    "race": 7,
    "threshold": 7,
    "interval": 9,
}
# Multiples of 5 km pace, and of the athlete's race split on an erg.
_RUN: dict[Zone, float] = {
    "recovery": 1.45,
    "easy": 1.35,
    "steady": 1.19,
    "race": 1.14,
    "threshold": 1.07,
    "interval": 0.98,
}
_ERG: dict[Zone, float] = {
    "recovery": 1.22,
    "easy": 1.14,
    "steady": 1.06,
    "race": 1.0,
    "threshold": 0.97,
    "interval": 0.92,
}
_SLOWEST_RUN_S_PER_KM = 510
_LEVEL_FINISH_MINUTES: dict[ExperienceLevel, int] = {
    "beginner": 105,
    "intermediate": 88,
    "advanced": 75,
    "elite": 64,
}
# A goal further ahead of present form than this would make every paced workout a failure.
_MOST_AMBITIOUS = 0.95
_RACE_OVER_FRESH_ERG = 1.12
# Further from the usual than this, a split says more about a mishap or a short course.
_OWN_SPLIT_RANGE = (0.88, 1.2)
# The share of a logged time that an all-out effort would take, from each RPE up.
_ALL_OUT_SHARES = ((8, 1.0), (6, 0.96), (5, 0.9), (0, 0.8))


@dataclass(frozen=True)
class Bests:
    five_km_s: float | None = None
    tested: bool = False
    """The 5 km was run as a test, rather than worked out from training runs."""
    erg_1000m_s: Mapping[Station, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Paces:
    run_s_per_km: Mapping[Zone, int]
    station_s: Mapping[Station, int]
    """Each whole station at race effort, done alone."""
    finish_s: int
    """The solo finish time that the paces stand for."""
    five_km_s_per_km: int
    source: str

    def erg_s_per_500m(self, erg: Station, zone: Zone) -> int:
        return round(self.station_s[erg] / 2 * _ERG[zone])


def bests_from(log: Sequence[Workout]) -> Bests:
    """What the athlete could do all out. An easy run at face value would slow every pace."""

    def all_out_s(duration_s: int | None, rpe: float | None) -> int | None:
        share = next(share for least, share in _ALL_OUT_SHARES if (rpe or 10) >= least)
        return round((duration_s or 0) * share) or None

    def all_out(workout: Workout) -> Workout:
        sets = tuple(
            replace(each, duration_s=all_out_s(each.duration_s, each.rpe or workout.rpe))
            for each in workout.sets
        )
        return replace(workout, duration_s=all_out_s(workout.duration_s, workout.rpe), sets=sets)

    def is_test(distance_m: float | None, rpe: float | None) -> bool:
        return (rpe or 0) >= 8 and abs((distance_m or 0) - 5000) <= 300

    best = benchmarks_from(map(all_out, log))
    tests = [
        w
        for w in log
        if is_test(w.distance_m, w.rpe)
        or any(is_test(each.distance_m, each.rpe or w.rpe) for each in w.work_sets)
    ]
    tested_s = benchmarks_from(tests).run_5k_s
    ergs: dict[Station, int | None] = {"row": best.row_1k_s, "skierg": best.skierg_1k_s}
    return Bests(tested_s or best.run_5k_s, bool(tested_s), {e: s for e, s in ergs.items() if s})


def own_shape(typical: Typical, race: Analysis | None) -> Typical:
    """The usual splits, bent as the athlete's were in their last solo race."""
    if race is None or race.division not in SOLO_DIVISIONS:
        return typical
    ratios = {
        each.segment: each.time_s / each.expected_s for each in race.segments if each.comparable
    }
    low, high = _OWN_SPLIT_RANGE
    return lambda finish_s: {
        segment: round(time_s * min(max(ratios.get(segment, 1), low), high))
        for segment, time_s in typical(finish_s).items()
    }


def derive_paces(profile: Profile, bests: Bests, splits: Typical) -> Paces:
    raced_s = solo_s_of(profile, profile.last_race_time_s)
    if raced_s and not bests.tested:
        implied_s = 5 * _run_s(splits, raced_s) / _RUN["race"]
        bests = replace(bests, five_km_s=None) if (bests.five_km_s or 0) > implied_s else bests
    form_s, source = _present_form(profile, bests, splits)
    five_km_pace = bests.five_km_s / 5 if bests.five_km_s else _run_s(splits, form_s) / _RUN["race"]
    goal_s = solo_s_of(profile, profile.goal_time_s) or form_s
    finish_s = min(max(goal_s, round(form_s * _MOST_AMBITIOUS)), form_s)
    if finish_s > goal_s:
        source += " Race pace is set between that and your goal, which is still a way off."
    elif finish_s < form_s:
        source += " Race pace is that of your goal."
    runs = {zone: five_km_pace * factor for zone, factor in _RUN.items()}
    runs["race"] *= finish_s / form_s
    usual = splits(finish_s)
    stations = {station: round(usual[station]) for station in STATIONS}
    for erg, best_s in bests.erg_1000m_s.items():
        # A slow piece in the log was probably not all out.
        stations[erg] = round(min(best_s * _RACE_OVER_FRESH_ERG, stations[erg] * 1.1))
    # Slower runners have less room below their 5 km pace before a run becomes a walk.
    runs["easy"] = min(runs["easy"], runs["steady"] + 45)
    runs["recovery"] = min(runs["recovery"], runs["easy"] + 25)
    slowest = max(_SLOWEST_RUN_S_PER_KM, runs["steady"])
    rounded = {zone: round(min(pace, slowest)) for zone, pace in runs.items()}
    return Paces(rounded, stations, finish_s, round(five_km_pace), source)


def _present_form(profile: Profile, bests: Bests, splits: Typical) -> tuple[int, str]:
    raced_s = solo_s_of(profile, profile.last_race_time_s)
    if bests.five_km_s:
        time = format_duration(bests.five_km_s)
        source = f"Paces come from your logged runs, which suggest a 5 km of {time}."
        source = f"Paces come from your 5 km of {time}." if bests.tested else source
        race_pace = bests.five_km_s / 5 * _RUN["race"]
        finishes = range(*_FINISH_RANGE_S, 60)
        place = bisect_left(finishes, race_pace, key=lambda finish_s: _run_s(splits, finish_s))
        return raced_s or finishes[min(place, len(finishes) - 1)], source
    if raced_s and profile.last_race_time_s:
        time = format_duration(profile.last_race_time_s)
        return raced_s, f"Paces come from your last race, {time}."
    level = level_of(profile)
    by_level_s = round(_LEVEL_FINISH_MINUTES[level] * 60 * category_factor(profile))
    test = "Log a hard 5 km to make them yours."
    goal_s = solo_s_of(profile, profile.goal_time_s)
    if goal_s and profile.goal_time_s and goal_s >= 0.8 * by_level_s:
        time = format_duration(profile.goal_time_s)
        return round(goal_s * 1.03), f"Paces come from your goal, {time}, not from a test. {test}"
    return by_level_s, f"Paces are typical of the {level} level, not measured. {test}"


def _run_s(splits: Typical, finish_s: int) -> float:
    usual = splits(finish_s)
    return fmean(usual[run] for run in COMPARABLE_RUNS)
