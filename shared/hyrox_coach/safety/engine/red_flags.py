"""Finds the symptoms that need a clinician, not a coach."""

from dataclasses import dataclass
from typing import Literal

from hyrox_coach.language.respelling import normalise
from hyrox_coach.safety.engine.body_defaults import BODY_DEFAULTS
from hyrox_coach.safety.engine.body_signs import BODY_SIGNS
from hyrox_coach.safety.engine.clusters import sounds_serious
from hyrox_coach.safety.engine.fainting_signs import FAINTING_SIGNS
from hyrox_coach.safety.engine.heart_defaults import HEART_DEFAULTS
from hyrox_coach.safety.engine.heart_signs import HEART_SIGNS
from hyrox_coach.safety.engine.wellbeing_signs import WELLBEING_SIGNS

Urgency = Literal["emergency", "urgent", "clearance"]


@dataclass(frozen=True)
class RedFlag:
    kind: str
    urgency: Urgency


UNWELL = RedFlag("unwell", "urgent")
# Most urgent first. Heat illness leads fainting because its reply adds cooling to the call.
RED_FLAGS = (
    RedFlag("self_harm", "emergency"),
    RedFlag("allergic_reaction", "emergency"),
    RedFlag("chest_pain", "emergency"),
    RedFlag("stroke", "emergency"),
    RedFlag("heat_illness", "emergency"),
    RedFlag("breathing", "emergency"),
    RedFlag("fainting", "emergency"),
    RedFlag("severe_headache", "emergency"),
    RedFlag("rhabdomyolysis", "emergency"),
    RedFlag("spinal_nerve", "urgent"),
    RedFlag("blood_clot", "urgent"),
    RedFlag("head_injury", "urgent"),
    RedFlag("bleeding", "urgent"),
    RedFlag("serious_injury", "urgent"),
    RedFlag("palpitations", "urgent"),
    RedFlag("breathlessness", "urgent"),
    UNWELL,
    RedFlag("dizziness", "clearance"),
    RedFlag("heart_condition", "clearance"),
    RedFlag("ankle_swelling", "clearance"),
    RedFlag("calf_pain_walking", "clearance"),
    RedFlag("fever", "clearance"),
    RedFlag("bone_pain", "clearance"),
    RedFlag("disordered_eating", "clearance"),
    RedFlag("missed_periods", "clearance"),
    RedFlag("pregnancy", "clearance"),
)
_SIGNS = (
    HEART_SIGNS + FAINTING_SIGNS + BODY_SIGNS + WELLBEING_SIGNS + HEART_DEFAULTS + BODY_DEFAULTS
)


def screen(text: str) -> tuple[RedFlag, ...]:
    """The red flags a message reports, about the athlete or anyone else, most urgent first."""
    plain = normalise(text)
    kinds = {sign.kind for sign in _SIGNS if sign.shows_in(plain)}
    if not kinds and sounds_serious(plain):
        kinds = {UNWELL.kind}
    return tuple(flag for flag in RED_FLAGS if flag.kind in kinds)
