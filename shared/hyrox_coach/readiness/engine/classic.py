"""The formula that this product started from, kept for comparison."""

from hyrox_coach.readiness.engine.measurements import describe_sleep, reading_of
from hyrox_coach.readiness.engine.records import Morning
from hyrox_coach.readiness.engine.result import Factor
from hyrox_coach.readiness.engine.scale import factor
from hyrox_coach.readiness.engine.training import days_since_training, describe_rest

CLASSIC_START = 65


def classic_factors(morning: Morning) -> tuple[list[Factor], list[str]]:
    """The factors, and the inputs that are missing."""
    factors, missing = [], []
    if sleep := reading_of(morning, "sleep_hours"):
        points = min(5 * (sleep.value - 4), 20) if sleep.value >= 7 else 3 * sleep.value
        factors.append(factor("sleep_duration", points, f"{describe_sleep(sleep)}."))
    else:
        missing.append("sleep_hours")
    if stress := morning.today.stress:
        factors.append(factor("stress", 10 - 2 * (stress - 1) * 2.5, f"Stress {stress}/5."))
    else:
        missing.append("stress")
    if days := days_since_training(morning):
        factors.append(factor("recovery", min(24 * days / 4, 15), f"{describe_rest(days)}."))
    else:
        missing.append("last_workout")
    return factors, missing
