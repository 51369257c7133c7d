"""Sleep duration, HRV and resting heart rate, typed or imported."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from math import exp, fsum, log, sqrt
from statistics import fmean
from typing import Literal

from hyrox_coach.readiness.engine.records import BASELINE_READINGS, DEVICE_BASELINE_DAYS, Morning
from hyrox_coach.readiness.engine.result import Factor
from hyrox_coach.readiness.engine.scale import Curve, along, factor

Measurement = Literal["sleep_hours", "hrv_ms", "resting_hr"]

_SLEEP: Curve = ((0, -26), (4, -14), (6, -4), (7, 0), (8, 2))
# By standard deviations from the baseline. Half of one is the smallest change worth acting on.
_HRV: Curve = ((-2.5, -8), (-0.5, 0), (0.5, 0), (1.5, 2))
_RESTING_HR: Curve = ((-2, 1), (-1, 0), (1, 0), (4, -6))
# A few steady readings would otherwise make any change look large.
_LEAST_LOG_HRV_SPREAD = 0.08
_LEAST_BPM_SPREAD = 2.0


@dataclass(frozen=True)
class Reading:
    value: float
    source: str | None
    """None if it was typed."""
    earlier: dict[date, float]
    """From the same source and of the same measure, since devices do not agree."""

    @property
    def origin(self) -> str:
        return f" (from {self.source.replace('_', ' ').title()})" if self.source else ""


def reading_of(morning: Morning, name: Measurement) -> Reading | None:
    """What was typed, or else the reading of the device with the longest record."""
    on = morning.today.date
    if (typed := getattr(morning.today, name)) is not None:
        first = on - timedelta(DEVICE_BASELINE_DAYS)
        earlier = {each.date: getattr(each, name) for each in morning.earlier if each.date >= first}
        return Reading(typed, None, {day: v for day, v in earlier.items() if v is not None})
    series: defaultdict[tuple[str, str], dict[date, float]] = defaultdict(dict)
    for night in morning.nights:
        if (value := getattr(night, name)) is not None:
            measure = night.hrv_measure if name == "hrv_ms" else None
            series[night.source, measure or ""][night.date] = value
    current = sorted(key for key, values in series.items() if on in values)
    if not current:
        return None
    longest = max(current, key=lambda key: len(series[key]))
    return Reading(series[longest].pop(on), longest[0], series[longest])


def describe_sleep(sleep: Reading) -> str:
    return f"You slept {round(sleep.value, 1):g} h{sleep.origin}"


def sleep_factor(morning: Morning) -> Factor | None:
    if not (sleep := reading_of(morning, "sleep_hours")):
        return None
    verdict = "short of the 7 h or more that you need" if sleep.value < 6.95 else "which is enough"
    return factor(
        "sleep_duration", along(_SLEEP, sleep.value), f"{describe_sleep(sleep)}, {verdict}."
    )


def hrv_factor(morning: Morning) -> Factor | None:
    if not (hrv := reading_of(morning, "hrv_ms")):
        return None
    said = f"HRV {hrv.value:.0f} ms{hrv.origin}"
    if len(hrv.earlier) < BASELINE_READINGS:
        return _without_baseline("hrv", said, hrv)
    logs = {day: log(value) for day, value in hrv.earlier.items()}
    week = [value for day, value in logs.items() if (morning.today.date - day).days < 7]
    week_mean = fmean([log(hrv.value), *week])
    mean, spread = _mean_and_spread(list(logs.values()), _LEAST_LOG_HRV_SPREAD)
    # One night is noisy and a week is slow, so they count equally.
    points = along(_HRV, ((log(hrv.value) + week_mean) / 2 - mean) / spread)
    side = "below" if points < 0 else "above" if points > 0 else "close to"
    reason = f"{said}, and {exp(week_mean):.0f} over the week: {side} your usual {exp(mean):.0f}."
    return factor("hrv", points, reason)


def resting_hr_factor(morning: Morning) -> Factor | None:
    if not (pulse := reading_of(morning, "resting_hr")):
        return None
    said = f"Resting heart rate {pulse.value:.0f}{pulse.origin}"
    if len(pulse.earlier) < BASELINE_READINGS:
        return _without_baseline("resting_hr", said, pulse)
    mean, spread = _mean_and_spread(list(pulse.earlier.values()), _LEAST_BPM_SPREAD)
    points = along(_RESTING_HR, (pulse.value - mean) / spread)
    side = "above" if points < 0 else "below" if points > 0 else "close to"
    return factor("resting_hr", points, f"{said}, {side} your usual {mean:.0f}.")


def _mean_and_spread(values: list[float], least_spread: float) -> tuple[float, float]:
    mean = fmean(values)
    variance = fsum((value - mean) ** 2 for value in values) / (len(values) - 1)
    return mean, max(sqrt(variance), least_spread)


def _without_baseline(name: str, said: str, reading: Reading) -> Factor:
    have = f"{len(reading.earlier)} of the {BASELINE_READINGS} earlier readings"
    return factor(name, 0, f"{said} does not count yet: there are {have} that a baseline needs.")
