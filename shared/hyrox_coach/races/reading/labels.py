"""The labels and times in a pasted result, whatever lies between them."""

import re
from dataclasses import dataclass, field

from hyrox_coach.language.spelling import plain_letters

# At one place in the text the first that matches wins, so summaries come before "run" and "total".
_LABELS = {
    "other": (
        r"(?:run(?:ning|s)?|lauf(?:en)?|stations?|work(?:out)?s?)[ (-]*+(?:total|gesamt\w*|best"
        r"|average|avg|pace)(?: time)?|(?:total|best\w*|average|avg\.?|fastest|slowest|gesamt)"
        r"[ -]*+(?:run(?:ning|s)?|lauf\w*|stations?|work(?:out)?s?|runde)(?: (?:lap|time|pace))?"
        r"|start ?(?:time|zeit)|bonus|goal(?: time)?|target(?: time)?|sub"
    ),
    "penalty": r"penalty|penalties|zeitstrafe|strafe|strafzeit",
    "run": r"(?:run(?:ning)?|lauf(?:en)?)(?:[ ._#-]*+(?P<lap>[1-8])(?:(?![\d']|[:.]\d| ?km)"
    r"|(?=0\d:\d\d:)))?|r(?P<short_lap>[1-8])(?!\d)",
    "skierg": r"ski(?:[ _-]*+erg(?:ometer)?)?",
    "sled_push": r"(?:sled[ _.-]*+|s\. ?)?push|schlitten ?schieben",
    "sled_pull": r"(?:sled[ _.-]*+|s\. ?)?pull|schlitten ?ziehen",
    "burpee_broad_jump": r"burpees?(?:[ _-]*+(?:broad[ _-]*+)?jumps?|[ _-]*+bjs?)?|bbjs?",
    "row": r"row(?:ing|er|[ -]?erg)?|rudern",
    "farmers_carry": r"farmer'?s?'?(?:[ _-]*+(?:carry|walk))?|(?:f\. ?)?carry",
    "sandbag_lunges": r"(?:sand ?bag[ _-]*+|s\. ?)?(?:lunges?|ausfallschritte)|sandbag",
    "wall_balls": r"wall[ _-]*+balls?|wbs?",
    "roxzone": r"(?:total )?(?:rox(?:[ _-]*+zone)?|transitions?)(?: (?:time|zeit|total))?",
    "total": (
        r"(?:overall|total|finish(?:ing)?|final)(?:[ _]time)?|finished in|gesamt(?:zeit)?"
        r"|zielzeit|endzeit"
    ),
}
_NAMED = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
_TOKEN = re.compile(
    rf"(?:(?<![^\W\d_])|(?<=\dm))(?:{_NAMED})(?: (?P<gate>in|out))?(?![^\W\d_])"
    r"|(?P<time>\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3}(?![\d:]))?(?: ?[ap]m\b)?"
    r"|(?<!\d)(?:\d ?h ?)?\d{1,3} ?(?:min|m|') ?\d\d ?(?:s\b|sec\b|\"|'')"
    r"|(?<!\d)\d{1,2}'\d\d)(?!\d)"
    r"|(?P<empty>(?<![^\s,;|\"])[-–—]+(?![^\s,;|\"]))"
)
# Spreadsheets and formatted text quote cells, and add marks that have no width.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad*"))
_PERSONAL = re.compile(
    r"^[^\w\n]*+(?:athlete|name|member ?\d?|bib(?: number)?)\b[\t :,;].*", re.I | re.M
)
# Elsewhere a comma after a time starts its hundredths.
_COMMA_SEPARATED = re.compile(r"[a-z],\d+:\d\d")
_FEWEST_IN_A_TABLE = 3
PENALTY_NOTE = re.compile(r"(?:run ?\d|[a-z][a-z ]{2,24}) ?\(\+?(\d{1,4}) ?s(?:ec)?\)", re.I)


@dataclass
class Row:
    label: str
    """A segment, `run` with no number, `total`, `penalty` or `other`."""
    gate: str | None = None
    """`in` or `out`, in the Race replay table."""
    times: list[str] = field(default_factory=list)
    is_empty: bool = False


def tidy(text: str) -> str:
    regular = plain_letters(text).translate(_INVISIBLE).replace("’", "'")
    lines = (re.sub(" {2,}", " ", line).strip() for line in regular.splitlines())
    return _PERSONAL.sub("", "\n".join(lines))


def _tokens(text: str) -> list[re.Match[str]]:
    """In reading order, except that a table with its labels on the right is turned round."""
    if _COMMA_SEPARATED.search(text):
        text = text.replace(",", "\t")
    lines = [list(_TOKEN.finditer(line)) for line in text.splitlines()]
    on_the_right = [
        line
        for line in lines
        for worded in [[token for token in line if not token["empty"]]]
        if len(worded) > 1
        and all(token["time"] for token in worded[:-1])
        and not worded[-1]["time"]
    ]
    if len(on_the_right) >= _FEWEST_IN_A_TABLE:
        for line in on_the_right:
            line.sort(key=lambda token: bool(token["time"] or token["empty"]))
    return [token for line in lines for token in line]


def rows_in(tidied: str) -> list[Row]:
    """Each label, with the times that stand between it and the next."""
    rows: list[Row] = []
    for token in _tokens(PENALTY_NOTE.sub(" – ", tidied).lower()):
        if token["time"] or token["empty"]:
            if rows and token["time"]:
                rows[-1].times.append(token["time"])
            elif rows and not rows[-1].times:
                rows[-1].is_empty = True
            continue
        label = next(name for name in _LABELS if token[name])
        rows.append(Row(label + (token["lap"] or token["short_lap"] or ""), token["gate"]))
    return rows
