"""Estimated maxima, and the load that a set really moved."""

from typing import Literal

from hyrox_coach.exercises.engine.exercise import LoadKind

Formula = Literal["epley", "brzycki"]

MAX_REPS: dict[Formula, int] = {"epley": 12, "brzycki": 10}


def estimated_max_kg(load_kg: float, reps: int, formula: Formula = "epley") -> float | None:
    """None for a failed lift, for no load, and above the reps at which the formula holds."""
    if load_kg <= 0 or not 1 <= reps <= MAX_REPS[formula]:
        return None
    return load_kg * (36 / (37 - reps) if formula == "brzycki" else rep_factor(reps))


def rep_factor(reps: float) -> float:
    """Epley's ratio of a maximum to the load for `reps`. A single is itself."""
    return 1.0 if reps <= 1 else 1 + reps / 30


def signed_weight_kg(kind: LoadKind, weight_kg: float | None) -> float:
    """Higher is harder: assistance is negative, whichever sign it was logged with."""
    return -abs(weight_kg or 0.0) if kind == "assisted" else weight_kg or 0.0


def moved_load_kg(
    kind: LoadKind, weight_kg: float | None, body_weight_kg: float | None
) -> float | None:
    """Body weight plus what is added, or less the help. None if that needs an unknown weight."""
    signed = signed_weight_kg(kind, weight_kg)
    if kind == "external" and signed >= 0:
        return signed
    return None if body_weight_kg is None else max(body_weight_kg + signed, 0.0)
