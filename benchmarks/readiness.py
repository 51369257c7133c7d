"""Readiness against athletes' own ratings: `python -m benchmarks.readiness`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.readiness.engine.assessment import assess
from hyrox_coach.readiness.engine.ratings import WEIGHTS, Weights, steps_from_middle
from hyrox_coach.readiness.engine.result import LOW_SCORE, ReadinessModel

from benchmarks.datasets import data_dir
from benchmarks.readiness_data import WELLNESS_FILE, Player, read_players
from benchmarks.readiness_fit import fit_weights

LEAST_SPEARMAN = 0.40
MOST_BAD_DAYS_RAISED = 0.02
_BAD_DAY = 3
_GOOD_DAY = 8
# Baselines with nothing fitted: the named answers of the day's check-in, added up.
_SUMS = {
    "fatigue alone": ("fatigue",),
    "fatigue and soreness": ("fatigue", "soreness"),
    "all five answers": tuple(WEIGHTS),
}


@dataclass(frozen=True)
class Day:
    self_rating: float
    score: int
    multiplier: float


@dataclass(frozen=True)
class Agreement:
    median_spearman: float
    interval: tuple[float, float]
    """95%, by resampling athletes."""
    days: int
    bad_days: int
    bad_days_raised: float
    bad_days_cut: float
    good_days_cut: float
    days_raised: float
    days_low: float
    mean_score: float

    @property
    def meets_targets(self) -> bool:
        return (
            self.median_spearman >= LEAST_SPEARMAN and self.bad_days_raised <= MOST_BAD_DAYS_RAISED
        )


def score_days(
    player: Player, model: ReadinessModel = "personal", weights: Weights = WEIGHTS
) -> list[Day]:
    days = (assess(player.history, Profile(), day, model, weights) for day in player.self_ratings)
    return [Day(player.self_ratings[day.date], day.score, day.multiplier) for day in days]


def _ranks(values: Sequence[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return list((np.cumsum(counts) - (counts - 1) / 2)[which])


def _spearman(scores: Sequence[float], ratings: Sequence[float]) -> float:
    return float(np.corrcoef(_ranks(scores), _ranks(ratings))[0, 1])


def _correlations(by_player: Sequence[Sequence[Day]]) -> list[float]:
    return [
        _spearman([day.score for day in days], [day.self_rating for day in days])
        for days in by_player
    ]


def _median_interval(by_player: Sequence[float]) -> tuple[float, float]:
    resampled = np.random.default_rng(0).choice(by_player, (2000, len(by_player)))
    low, high = np.quantile(np.median(resampled, axis=1), [0.025, 0.975])
    return float(low), float(high)


def agreement(by_player: Sequence[Sequence[Day]]) -> Agreement:
    correlations = _correlations(by_player)
    rating, score, multiplier = np.array(
        [(day.self_rating, day.score, day.multiplier) for days in by_player for day in days]
    ).T
    bad, raised, cut = rating <= _BAD_DAY, multiplier >= 1.05, multiplier < 1
    return Agreement(
        median_spearman=float(np.median(correlations)),
        interval=_median_interval(correlations),
        days=len(rating),
        bad_days=int(bad.sum()),
        bad_days_raised=raised[bad].mean(),
        bad_days_cut=cut[bad].mean(),
        good_days_cut=cut[rating >= _GOOD_DAY].mean(),
        days_raised=raised.mean(),
        days_low=(score < LOW_SCORE).mean(),
        mean_score=score.mean(),
    )


def _report(name: str, found: Agreement) -> None:
    print(
        f"{name}: Spearman {found.median_spearman:.3f} "
        f"({found.interval[0]:.2f} to {found.interval[1]:.2f}); "
        f"of {found.bad_days} bad days, {found.bad_days_raised:.1%} raised 5% or more and "
        f"{found.bad_days_cut:.0%} cut; {found.good_days_cut:.0%} of good days cut; "
        f"of {found.days} days, {found.days_raised:.1%} raised 5% or more and "
        f"{found.days_low:.1%} under {LOW_SCORE}; mean score {found.mean_score:.1f}"
    )


def _summed(player: Player, answers: Sequence[str]) -> float:
    scores = [
        sum(steps_from_middle(name, getattr(each, name)) for name in WEIGHTS if name in answers)
        for each in player.history.checkins
        if each.date in player.self_ratings
    ]
    return _spearman(scores, list(player.self_ratings.values()))


def _last_rating(player: Player) -> float:
    ratings = list(player.self_ratings.values())
    return _spearman(ratings[:-1], ratings[1:])


def _report_baseline(name: str, theirs: Sequence[float], ours: Sequence[float]) -> None:
    leads = [a - b for a, b in zip(ours, theirs, strict=True)]
    low, high = _median_interval(leads)
    print(
        f"{name}: Spearman {np.median(theirs):.3f}; personal leads by a median of "
        f"{np.median(leads):+.3f} ({low:+.3f} to {high:+.3f}), "
        f"and for {sum(lead > 0 for lead in leads)} of {len(leads)} athletes"
    )


def main() -> int:
    players = read_players(data_dir() / WELLNESS_FILE)
    print(f"Fitted on all {len(players)} athletes: {fit_weights(players)}")
    left_out = [(p, fit_weights([other for other in players if other is not p])) for p in players]
    scored = [score_days(p, weights=weights) for p, weights in left_out]
    held_out = agreement(scored)
    _report("personal, each athlete held out", held_out)
    no_workouts = [(replace(p, history=replace(p.history, loads=())), w) for p, w in left_out]
    _report(
        "the same, from check-ins alone",
        agreement([score_days(p, weights=w) for p, w in no_workouts]),
    )
    _report("classic", agreement([score_days(player, "classic") for player in players]))
    ours = _correlations(scored)
    for name, answers in _SUMS.items():
        _report_baseline(name, [_summed(player, answers) for player in players], ours)
    _report_baseline("the last self-rating", [_last_rating(player) for player in players], ours)
    return 0 if held_out.meets_targets else 1


if __name__ == "__main__":
    sys.exit(main())
