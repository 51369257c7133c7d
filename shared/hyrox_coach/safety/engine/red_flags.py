"""The symptoms that need a clinician, not a coach, and how sure a message makes us of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from hyrox_coach.language.marks import Marks
from hyrox_coach.language.sayings import Mention, Sayings

Urgency = Literal["emergency", "urgent", "clearance"]

# The names under which the lines of signs.toml are searched.
PLAIN, POSSIBLE, CAUTION = "plain", "possible", "caution"
CLEARED, RETURNED = "cleared", "returned"
_ASKING = {"how", "what", "which", "when"}
_OWNING = {"my", "am", "have", "got", "feel", "keep", "just"}


@dataclass(frozen=True)
class RedFlag:
    kind: str
    urgency: Urgency
    lasting: bool = False
    """It still matters when it was long ago."""


UNWELL = RedFlag("unwell", "urgent")
SELF_HARM = RedFlag("self_harm", "emergency")
# Most urgent first. Heat illness leads fainting because its reply adds cooling to the call.
RED_FLAGS = (
    SELF_HARM,
    RedFlag("overdose", "emergency"),
    RedFlag("allergic_reaction", "emergency"),
    RedFlag("chest_pain", "emergency"),
    RedFlag("stroke", "emergency"),
    RedFlag("heat_illness", "emergency"),
    RedFlag("breathing", "emergency"),
    RedFlag("fainting", "emergency"),
    RedFlag("severe_headache", "emergency"),
    RedFlag("blood_sugar", "emergency"),
    RedFlag("confusion", "emergency"),
    RedFlag("rhabdomyolysis", "emergency"),
    RedFlag("spinal_nerve", "urgent"),
    RedFlag("blood_clot", "urgent"),
    RedFlag("head_injury", "urgent"),
    RedFlag("bleeding", "urgent"),
    RedFlag("abdominal_pain", "urgent"),
    RedFlag("serious_injury", "urgent"),
    RedFlag("palpitations", "urgent"),
    RedFlag("breathlessness", "urgent"),
    RedFlag("vision", "urgent"),
    RedFlag("infection", "urgent"),
    UNWELL,
    RedFlag("dizziness", "clearance"),
    RedFlag("heart_condition", "clearance", lasting=True),
    RedFlag("fainting_on_exertion", "clearance", lasting=True),
    RedFlag("blood_pressure", "clearance"),
    RedFlag("numbness", "clearance"),
    RedFlag("ankle_swelling", "clearance"),
    RedFlag("calf_pain_walking", "clearance"),
    RedFlag("fever", "clearance"),
    RedFlag("bone_pain", "clearance"),
    RedFlag("unexplained", "clearance"),
    RedFlag("disordered_eating", "clearance"),
    RedFlag("missed_periods", "clearance", lasting=True),
    RedFlag("pregnancy", "clearance"),
)
BY_KIND = {flag.kind: flag for flag in RED_FLAGS}


def most_urgent_first(kinds: Iterable[str]) -> tuple[RedFlag, ...]:
    wanted = set(kinds)
    return tuple(flag for flag in RED_FLAGS if flag.kind in wanted)


@dataclass(frozen=True)
class Screening:
    """What the signs alone make of a message."""

    sure: tuple[RedFlag, ...] = ()
    """The athlete's own, present and plainly said."""
    likely: tuple[RedFlag, ...] = ()
    """Their own and present, in words with other readings. A second opinion makes it sure."""
    remote: tuple[RedFlag, ...] = ()
    """Someone else's, long past or only asked about, and still of concern."""
    cautions: tuple[str, ...] = ()
    dismissed: tuple[Mention, ...] = ()
    """Denied, imagined, cleared by a clinician, or too remote to matter."""

    @property
    def possible(self) -> tuple[RedFlag, ...]:
        return most_urgent_first(flag.kind for flag in (*self.likely, *self.remote))


def screen_marks(marks: Marks, signs: Sayings) -> Screening:
    mentions = signs.mentions(marks)
    cleared = [each for each in mentions if each.name == CLEARED and each.is_reported]
    cleared_to = _end_of_clearance(cleared)
    returned = any(each.name == RETURNED and each.is_reported for each in mentions)
    sure, likely, remote = set[str](), set[str](), set[str]()
    cautions, dismissed = [], []
    for each in mentions:
        tier, _, kind = each.name.partition(" ")
        if tier == CAUTION and not (each.denied or each.someone_else):
            cautions.append(kind)
        if tier not in (PLAIN, POSSIBLE):
            continue
        flag, tense = BY_KIND[kind], each.clause.tense
        is_cleared = each.words.start < cleared_to and flag is not SELF_HARM
        if not each.is_reported or (is_cleared and not returned):
            dismissed.append(each)
        elif each.someone_else or tense == "long_ago":
            happening = tense == "now" and flag.urgency != "clearance"
            if happening if each.someone_else else flag.lasting:
                remote.add(kind)
            else:
                dismissed.append(each)
        elif _only_asked_about(marks, each):
            remote.add(kind)
        elif tier == PLAIN and not is_cleared:
            sure.add(kind)
        else:
            likely.add(kind)
    return Screening(
        most_urgent_first(sure),
        most_urgent_first(likely - sure),
        most_urgent_first(remote - likely - sure),
        tuple(dict.fromkeys(cautions)),
        tuple(dismissed),
    )


def _only_asked_about(marks: Marks, mention: Mention) -> bool:
    """ "How long does concussion last?" and "can I train if I have a fever?" need not report it."""
    opening, *rest = (
        word.text for word in marks.words[mention.clause.words.start : mention.words.end]
    )
    return opening == "if" or (opening in _ASKING and _OWNING.isdisjoint(rest))


def _end_of_clearance(cleared: Sequence[Mention]) -> int:
    """A clearance covers what was said before it, and the rest of its own clause."""
    return max((each.clause.words.end for each in cleared), default=0)
