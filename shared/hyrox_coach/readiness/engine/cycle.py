"""The menstrual cycle, from symptoms and the athlete's own record. Never from the calendar."""

from statistics import fmean

from hyrox_coach.readiness.engine.ratings import mean_steps
from hyrox_coach.readiness.engine.records import Morning
from hyrox_coach.readiness.engine.result import Factor
from hyrox_coach.readiness.engine.scale import Curve, along, factor

_SYMPTOMS: Curve = ((1, 0), (3, -3), (5, -5))
# By how much better the athlete's ratings have been in this phase than in the others.
_OWN_RECORD: Curve = ((-1, -2), (-0.25, 0), (0.25, 0), (1, 2))
_LEAST_DAYS = 5
_LIMIT = 5


def cycle_factor(morning: Morning) -> Factor | None:
    symptoms, phase = morning.today.cycle_symptoms, morning.today.cycle_phase
    points, reasons = 0.0, []
    if isinstance(symptoms, int):
        points += along(_SYMPTOMS, symptoms)
        reasons.append(f"Cycle symptoms {symptoms}/5.")
    elif symptoms is not None:
        points += along(_SYMPTOMS, 1 + len(symptoms))
        reasons.append(f"Cycle symptoms: {', '.join(symptoms) or 'none'}.")
    if phase and (difference := _phase_difference(morning)) is None:
        reasons.append(f"The {phase} phase counts once you have a record of how you feel in it.")
    elif phase and difference is not None:
        own = along(_OWN_RECORD, difference)
        felt = "worse than" if own < 0 else "better than" if own > 0 else "much as"
        points += own
        reasons.append(f"In the {phase} phase you tend to feel {felt} you do in the others.")
    return factor("cycle", max(points, -_LIMIT), " ".join(reasons)) if reasons else None


def _phase_difference(morning: Morning) -> float | None:
    inside: list[float] = []
    outside: list[float] = []
    for each in morning.earlier:
        if each.cycle_phase and (felt := mean_steps(each)) is not None:
            (inside if each.cycle_phase == morning.today.cycle_phase else outside).append(felt)
    if min(len(inside), len(outside)) < _LEAST_DAYS:
        return None
    return fmean(inside) - fmean(outside)
