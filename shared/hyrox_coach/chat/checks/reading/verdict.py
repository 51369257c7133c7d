"""Every check on one sentence."""

from collections.abc import Collection, Mapping, Sequence

from hyrox_coach.chat.checks.reading.cited import citation_faults
from hyrox_coach.chat.checks.reading.evidence import Evidence
from hyrox_coach.chat.checks.reading.fault import Fault
from hyrox_coach.chat.checks.reading.figures import MOST_FIGURES, Figure
from hyrox_coach.chat.checks.reading.links import link_faults
from hyrox_coach.chat.checks.reading.race import rule_on
from hyrox_coach.chat.checks.reading.saves import save_faults
from hyrox_coach.chat.checks.reading.weights import weight_faults
from hyrox_coach.chat.checks.reading.workouts import workout_faults
from hyrox_coach.rules.engine import Rulebook


def faults_in(
    sentence: str,
    figures: Sequence[Figure],
    evidence: Evidence,
    *,
    lead: str,
    caps_kg: Mapping[Figure, float],
    earlier_writes: Collection[str],
    rulebook: Rulebook,
) -> list[Fault]:
    if evidence.no_training and (workout := workout_faults(sentence, lead)):
        return workout
    faults = save_faults(
        sentence, evidence.question, evidence.writes, earlier_writes, evidence.proposed
    )
    faults += link_faults(sentence, evidence.links)
    if len(figures) >= MOST_FIGURES:
        reason, instead = "It has too many figures to check.", "I could not confirm those figures."
        return [*faults, Fault("weight", reason, 0, len(sentence), instead)]
    if not figures:
        return faults
    agreed, others = [], []
    for figure in figures:
        ruling = rule_on(figure, evidence.profile, rulebook)
        if ruling and ruling.fault:
            faults.append(ruling.fault)
            continue
        others.append(figure)
        if ruling:
            agreed.append(figure)
    faults += weight_faults(others, agreed, evidence, caps_kg, rulebook)
    return faults + citation_faults(sentence, others, agreed, evidence)
