"""Injury notes, and the clauses that repeat them. The body area stays: the coach works round it."""

import re
from collections.abc import Iterable

from hyrox_coach.memory.engine.echoes import telling, words_of
from hyrox_coach.safety.engine.pain import reported_pain

INJURY_NOTE = "[injury note]"

_CLINICAL = re.compile(
    r"\b(?:[amlp]cl|menisc\w+|labr(?:um|al)|ligaments?|cartilage|\w{3,}(?:itis|opathy|ectomy|oscopy"
    r"|oplasty)|surger\w+|surgeon|operation|post-op|reconstruct\w+|fractur\w+|ruptur\w+|torn|tore"
    r"|dislocat\w+|herni\w+|sciatica|sprain\w*|impinge\w+|cortisone|injections?|mri|x-ray"
    r"|diagnosed|concussion)\b",
    re.IGNORECASE,
)
_THEIR_DIAGNOSIS = re.compile(
    rf"\b(?:your|their|his|her|athlete's) (?:\w+ ){{0,2}}{_CLINICAL.pattern}", re.IGNORECASE
)
# A quick first test, as reading a pain report is slow.
_COMPLAINT = re.compile(
    r"hurt|pain|sore|\bach[eiy]|injur|strain|tweak|tear|niggl|twinge|swell|swollen|inflam|spasm"
    r"|splint|dodgy|twisted|pulled|rolled|flar|bother|killing|tender|gave|playing up|disc\b",
    re.IGNORECASE,
)
# Figures with a decimal point or a thousands comma stay whole.
_CLAUSE_END = re.compile(r"([.!?;,]+(?:\s+|$)|\n+| [–—-] |: |\s+(?=(?:but|so|and my|and I)\b))")
_NOT_DETAIL = words_of("""
    knee shoulder back lower upper neck hip hamstring quad groin calf shin achilles ankle foot feet
    elbow wrist hand chest right both injury deep bit slight avoid keep after during since
""")


def _details(text: str) -> frozenset[str]:
    return telling(words_of(text)) - _NOT_DETAIL


class InjuryNotes:
    def __init__(self, notes: Iterable[str]) -> None:
        kept = {" ".join(note.split()).strip(" .…") for note in notes}
        # A note of one everyday word, such as "left", gives nothing away.
        self._notes = sorted((n for n in kept if " " in n or _details(n)), key=len, reverse=True)
        self._details = [details for note in self._notes if (details := _details(note))]
        self._beginnings = {word[:4] for details in self._details for word in details}

    def without_notes(self, text: str, *, by_athlete: bool) -> str:
        """In an athlete's own words, any report of pain or of a diagnosis goes too."""
        lower = text.lower()
        for note in self._notes:
            if all(word in lower for word in note.lower().split()):
                words = r"\s+".join(map(re.escape, note.split()))
                text = re.sub(rf"(?<!\w){words}(?!\w)", INJURY_NOTE, text, flags=re.IGNORECASE)
        suspect = any(beginning in lower for beginning in self._beginnings) or (
            _CLINICAL.search(text) or (by_athlete and _COMPLAINT.search(text))
        )
        if not suspect:
            return text
        pieces = _CLAUSE_END.split(text)
        pieces[::2] = [self._cleaned(clause, by_athlete) for clause in pieces[::2]]
        return "".join(pieces)

    def _cleaned(self, clause: str, by_athlete: bool) -> str:
        areas = reported_pain(clause) if by_athlete and _COMPLAINT.search(clause) else ()
        diagnosis = (_CLINICAL if by_athlete else _THEIR_DIAGNOSIS).search(clause)
        if not (areas or diagnosis or self._repeats(clause)):
            return clause
        bullet = "- " if clause.startswith("- ") else ""
        return bullet + (f"[injury note: {', '.join(areas)}]" if areas else INJURY_NOTE)

    def _repeats(self, clause: str) -> bool:
        lower = clause.lower()
        if not any(beginning in lower for beginning in self._beginnings):
            return False
        said = _details(clause.replace(INJURY_NOTE, ""))
        clinical = _details(" ".join(_CLINICAL.findall(clause)))
        return any(len(said & note) >= 2 or clinical & note for note in self._details)
