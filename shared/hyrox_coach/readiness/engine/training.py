"""Time since training, and the week's load against the month's."""

from statistics import fmean

from hyrox_coach.readiness.engine.records import LOAD_DAYS, Morning
from hyrox_coach.readiness.engine.result import Factor
from hyrox_coach.readiness.engine.scale import Curve, along, factor

_RECOVERY: Curve = ((0, -6), (24, 0), (48, 2))
# The hours of recovery that a day costs, by its load over that of a usual training day.
_HOURS_OWED: Curve = ((1.3, 0), (3, 24))
_LOAD_RATIO: Curve = ((1.3, 0), (2, -5))
_FEW_DAYS = 3


def days_since_training(morning: Morning) -> int | None:
    last = max((load.date for load in morning.loads), default=morning.earlier_training)
    return (morning.today.date - last).days if last else None


def describe_rest(days: int) -> str:
    return f"You last trained {'yesterday' if days == 1 else f'{days} days ago'}"


def recovery_factor(morning: Morning) -> Factor | None:
    if (days := days_since_training(morning)) is None:
        return None
    loads = [load.load for load in sorted(morning.loads, key=lambda load: load.date)]
    others = loads[:-1]
    # Against the last few days too, since `load_factor` already counts a whole hard week.
    usual = max(fmean(others), fmean(others[-_FEW_DAYS:])) if len(others) >= _FEW_DAYS else 0
    hardness = loads[-1] / usual if usual else 1
    owed = along(_HOURS_OWED, hardness)
    harder = f", at {hardness:.1f} times your usual load" if owed and days < 3 else ""
    return factor("recovery", along(_RECOVERY, 24 * days - owed), f"{describe_rest(days)}{harder}.")


def load_factor(morning: Morning) -> Factor | None:
    """None unless the three weeks before each have a workout: a gap in a log looks like a jump."""
    by_age = {(morning.today.date - load.date).days: load.load for load in morning.loads}
    logged_weeks = {(age - 1) // 7 for age in by_age}
    if not logged_weeks >= {1, 2, 3} or not (month := sum(by_age.values())):
        return None
    logged_days = LOAD_DAYS if morning.earlier_training else max(by_age)
    ratio = sum(load for age, load in by_age.items() if age <= 7) / (month / (logged_days / 7))
    reason = f"Your last 7 days carried {ratio:.1f} times the load of your average week."
    return factor("training_load", along(_LOAD_RATIO, ratio), reason)
