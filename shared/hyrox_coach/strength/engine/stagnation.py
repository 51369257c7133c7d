"""Whether a lift has stopped moving, and whether that calls for a deload."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from statistics import fmean, pvariance
from typing import Literal

from hyrox_coach.exercises.engine.maximum import rep_factor
from hyrox_coach.readiness.engine.result import SUSTAINED_LOW_DAYS
from hyrox_coach.strength.engine.base_load import Scale
from hyrox_coach.strength.engine.history import Performance, since_break
from hyrox_coach.strength.engine.progression import BREAK_DAYS

Trend = Literal["progressing", "plateau", "declining", "too_early"]
Signal = Literal["plateau", "decline", "low_variance", "more_failed_sets"]

DELOAD_FACTOR = 0.85
DELOAD_DAYS = 7
DAYS_BETWEEN_DELOADS = 28

_QUIET_DAYS = DELOAD_DAYS + DAYS_BETWEEN_DELOADS
_BACK_OFF = 0.905
_WORKOUTS, _DAYS = 4, 21
_TOO_HARD_RPE = 9
_ADVICE: dict[Signal, str] = {
    "plateau": "After a lighter week, change the rep range, or add a rep before adding weight.",
    "decline": "Look at sleep, food and how much running sits next to your lifting days.",
    "low_variance": "Vary the load: one heavier day with fewer reps, one lighter day with more.",
    "more_failed_sets": "Stop each set two reps short of failure, and rest longer between sets.",
}


@dataclass(frozen=True)
class Stagnation:
    stagnant: bool
    trend: Trend
    signals: tuple[Signal, ...]
    workouts_analysed: int
    days: int
    mean_kg: float | None
    variance_kg2: float | None
    recent_weights_kg: tuple[float, ...]
    """Top sets, oldest first. Assistance is negative."""
    recent_reps: tuple[int, ...]
    suggestions: tuple[str, ...]


@dataclass(frozen=True)
class Deload:
    started: date
    cause: str

    @property
    def last_day(self) -> date:
        return self.started + timedelta(days=DELOAD_DAYS - 1)


def full_efforts(history: Sequence[Performance], deloads: Sequence[date]) -> list[Performance]:
    """Workouts since the last break and the last deload, less those that readiness cut."""
    after = max(deloads) + timedelta(days=DELOAD_DAYS) if deloads else date.min
    return [each for each in since_break(history, _DAYS) if each.date >= after and not each.eased]


def assess_stagnation(efforts: Sequence[Performance], scale: Scale) -> Stagnation:
    window = list(efforts[-_WORKOUTS:])
    for earlier in reversed(efforts[:-_WORKOUTS]):
        if _span_days(window) >= _DAYS:
            break
        window.insert(0, earlier)
    enough = len(window) >= _WORKOUTS and _span_days(window) >= _DAYS
    signals = _signals(window, scale) if enough else ()
    trend: Trend = "progressing" if enough else "too_early"
    if signals:
        trend = "declining" if "decline" in signals else "plateau"
    weights = [each.lifted_kg for each in window]
    return Stagnation(
        stagnant=bool(signals),
        trend=trend,
        signals=signals,
        workouts_analysed=len(window),
        days=_span_days(window),
        mean_kg=round(fmean(weights), 2) if weights else None,
        variance_kg2=round(pvariance(weights), 2) if weights else None,
        recent_weights_kg=tuple(weights),
        recent_reps=tuple(each.reps for each in window),
        suggestions=tuple(_ADVICE[signal] for signal in signals),
    )


def decide_deload(
    on: date,
    efforts: Sequence[Performance],
    stagnation: Stagnation,
    deloads: Sequence[date],
    low_days_in_a_row: int,
    scale: Scale,
) -> Deload | None:
    """`deloads` are the days before `on` on which earlier ones began."""
    if running := [start for start in deloads if (on - start).days < _QUIET_DAYS]:
        earlier = Deload(min(running), "you are part-way through it")
        return earlier if on <= earlier.last_day else None
    if low_days_in_a_row >= SUSTAINED_LOW_DAYS:
        return Deload(on, f"your readiness has been under 60 for {low_days_in_a_row} days")
    # Time off has already done a deload's work.
    if not efforts or (on - efforts[-1].date).days > BREAK_DAYS:
        return None
    rated = [each.mean_rpe for each in efforts[-_WORKOUTS:] if each.mean_rpe]
    if len(rated) == _WORKOUTS and fmean(rated) > _TOO_HARD_RPE:
        return Deload(on, f"your last four workouts averaged RPE {fmean(rated):.1f}")
    if stagnation.stagnant and not _backed_off(on, efforts, scale):
        went = "has slipped" if stagnation.trend == "declining" else "has stalled"
        span = f"{stagnation.workouts_analysed} workouts in {stagnation.days} days"
        return Deload(on, f"this lift {went} over {span}")
    return None


def _backed_off(on: date, efforts: Sequence[Performance], scale: Scale) -> bool:
    """Whether the log shows a deload of the athlete's own: one clean step down, of 10% or more.

    A fall with missed sets, or one of several falls in a row, is a decline.
    """
    scores = [_score(each, scale) for each in efforts]
    falls = [False, *(after < before * 0.98 for before, after in pairwise(scores)), False]
    return any(
        (on - done.date).days < _QUIET_DAYS
        and scores[index] <= scores[index - 1] * _BACK_OFF
        and done.neutral_kg < efforts[index - 1].neutral_kg
        and not (done.failed_sets or falls[index - 1] or falls[index + 1])
        for index, done in enumerate(efforts)
        if index
    )


def _score(done: Performance, scale: Scale) -> float:
    # Only compared with each other, so Epley's ratio serves at any number of reps.
    return (done.neutral_kg + scale.body_kg or 1) * rep_factor(done.reps)


def _span_days(window: Sequence[Performance]) -> int:
    return (window[-1].date - window[0].date).days if window else 0


def _signals(window: Sequence[Performance], scale: Scale) -> tuple[Signal, ...]:
    scores = [_score(each, scale) for each in window]
    first, half = window[0], len(window) // 2
    gained = max(scores[1:]) > scores[0] * 1.002 or any(
        each.neutral_kg >= first.neutral_kg and sum(each.top_reps) > sum(first.top_reps)
        for each in window[1:]
    )
    # Rebuilding from a lower weight is progress, though the old best still stands.
    climbing = scores[-3] < scores[-2] < scores[-1]
    failed = [each.failed_sets or int(not each.made_reps(1)) for each in window]
    stuck = not gained and not climbing
    found: dict[Signal, bool] = {
        "plateau": stuck,
        "decline": not climbing and max(scores[-2:]) < min(max(scores) * 0.96, scores[0]),
        "low_variance": stuck and pvariance(scores) < (0.01 * fmean(scores)) ** 2,
        "more_failed_sets": sum(failed[-half:]) >= sum(failed[:half]) + 2
        and scores[-1] <= max(scores[:-1]),
    }
    return tuple(signal for signal, shown in found.items() if shown)
