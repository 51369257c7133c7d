"""The five ratings, each counted against the athlete's usual answer."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from hyrox_coach.readiness.engine.records import BASELINE_READINGS, CheckIn, Morning
from hyrox_coach.readiness.engine.result import Factor
from hyrox_coach.readiness.engine.scale import factor

Rating = Literal["sleep_quality", "stress", "fatigue", "soreness", "mood"]


@dataclass(frozen=True)
class Weight:
    """Points for each step on the bad side of the middle answer, and on its good side."""

    bad: float
    good: float

    def worth(self, steps: int) -> float:
        return steps * (self.good if steps > 0 else self.bad)


Weights = Mapping[Rating, Weight]

# Fitted by benchmarks/readiness_fit.py.
WEIGHTS: Weights = {
    "sleep_quality": Weight(bad=2.0, good=0.5),
    "stress": Weight(bad=2.0, good=0.5),
    "fatigue": Weight(bad=9.0, good=5.5),
    "soreness": Weight(bad=5.0, good=2.0),
    "mood": Weight(bad=2.5, good=2.5),
}
# Each factor's ratings, and its least and most points.
_FACTORS: dict[str, tuple[tuple[Rating, ...], int, int]] = {
    "sleep_quality": (("sleep_quality",), -4, 4),
    "stress": (("stress",), -6, 4),
    "wellness": (("fatigue", "soreness", "mood"), -30, 20),
}
_MIDDLE = 3


def steps_from_middle(rating: Rating, answer: int) -> int:
    """From -2 to 2. Positive is good."""
    return answer - _MIDDLE if rating in ("sleep_quality", "mood") else _MIDDLE - answer


def mean_steps(checkin: CheckIn) -> float | None:
    """How the athlete felt in all."""
    given = [steps_from_middle(each, v) for each in WEIGHTS if (v := getattr(checkin, each))]
    return sum(given) / len(given) if given else None


def rating_factors(morning: Morning, weights: Weights) -> Iterator[Factor]:
    for name, (ratings, least, most) in _FACTORS.items():
        given = [each for each in ratings if getattr(morning.today, each)]
        if judged := [_judge(morning, each, weights[each]) for each in given]:
            points = sum(points for points, _ in judged)
            reason = "; ".join(words for _, words in judged).capitalize()
            yield factor(name, min(max(points, least), most), f"{reason}.")


def _judge(morning: Morning, rating: Rating, weight: Weight) -> tuple[float, str]:
    """An answer's points, and the same in words."""
    answers = Counter(filter(None, map(attrgetter(rating), morning.earlier)))
    has_baseline = answers.total() >= BASELINE_READINGS
    # The middle answer is the commonest among athletes, so it fills a short history.
    answers[_MIDDLE] += max(BASELINE_READINGS - answers.total(), 0)
    usual = (
        sum(steps_from_middle(rating, each) * n for each, n in answers.items()) / answers.total()
    )
    usual_worth = sum(
        weight.worth(steps_from_middle(rating, each)) * n for each, n in answers.items()
    )

    answer = getattr(morning.today, rating)
    steps = steps_from_middle(rating, answer)
    # A bad baseline is not subtracted: months of exhaustion must never score as a normal day.
    points = weight.worth(steps) - max(usual_worth / answers.total(), 0)
    return points, f"{rating.replace('_', ' ')} {answer}/5, {_compare(steps, usual, has_baseline)}"


def _compare(steps: int, usual: float, has_baseline: bool) -> str:
    norm = "usual" if has_baseline else "typical"
    if steps < 0 and steps > usual - 0.5:
        return "poor, as it often is lately"
    if abs(steps - usual) < 0.5:
        return "as usual" if has_baseline else "which is typical"
    return f"{'better' if steps > usual else 'worse'} than {norm}"
