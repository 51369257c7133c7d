"""How long to rest after a set."""

from typing import Literal

from hyrox_coach.workouts.engine.workout import SetType

Effort = Literal["easy", "moderate", "hard", "maximal"]

LONGEST_REST_S = 300
SLOW_HR_RECOVERY = 0.8

_REST_S: dict[SetType, int] = {
    "warmup": 30,
    "normal": 180,
    "top": 240,
    "drop": 120,
    "amrap": 300,
    "superset": 90,
    "failure": 300,
}
_EFFORT: dict[Effort, float] = {"easy": 0.7, "moderate": 1.0, "hard": 1.3, "maximal": 1.5}
_AFTER_RPE_9 = 1.15
_AFTER_SLOW_RECOVERY = 1.2


def effort_at(rpe: float | None) -> Effort:
    if rpe is None or 6 < rpe <= 8:
        return "moderate"
    return "easy" if rpe <= 6 else "hard" if rpe <= 9 else "maximal"


def rest_s(
    set_type: SetType,
    rpe: float | None = None,
    hr_recovery: float | None = None,
    effort: Effort | None = None,
) -> int:
    factor = 1.0 if set_type == "warmup" else _EFFORT[effort or effort_at(rpe)]
    if rpe is not None and rpe >= 9:
        # Effort counts once: the larger of the two, never their product.
        factor = max(factor, _AFTER_RPE_9)
    if hr_recovery is not None and hr_recovery < SLOW_HR_RECOVERY:
        factor *= _AFTER_SLOW_RECOVERY
    return min(round(_REST_S[set_type] * factor), LONGEST_REST_S)
