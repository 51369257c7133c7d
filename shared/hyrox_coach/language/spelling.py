"""The sport's words as athletes type them, and one spelling for each."""

import re
import unicodedata
from functools import lru_cache

from hyrox_coach.core.vocabulary import Station

# Possessive: two gaps in a row would otherwise try every way of sharing a run of spaces.
_GAP = r"[\s_-]*+"
_SLED = r"(?:sled(?:ge)?|sleigh|prowler)"
_BURPEE = r"b[ue]rp(?:ee|ie|e|y)"
_LUNGE = r"lung(?:e[sd]?|ing)"

# At one place in the text, the first that matches wins.
_SPELLINGS: tuple[tuple[str, str], ...] = (
    ("SkiErg", rf"sk[iy]i?{_GAP}(?:erg(?:o|ometer)?|machine)s?|skirg|skeirg"),
    ("SkiErg", r"ski(?![\s-]+(?:trip|holiday|vacation|resort|boot|season|slope|lift|jump))"),
    ("sled push", rf"{_SLED}{_GAP}push(?:es)?"),
    ("sled pull", rf"{_SLED}{_GAP}(?:pull|drag)s?"),
    ("sled", r"sledges?|sleighs?|prowlers?"),
    ("burpee broad jumps", rf"bbj'?s?|{_BURPEE}s?{_GAP}(?:broad|board|long)?{_GAP}jumps?"),
    ("burpees", r"b[ue]rp(?:ies?|es|ys?)|berpees?"),
    ("broad jumps", r"broadjumps?"),
    ("rowing", rf"row(?:ing)?{_GAP}(?:erg(?:o|ometer)?|machine)s?|rowers?"),
    ("farmers carry", rf"farmer'?s?'?{_GAP}(?:carr?(?:y|ys|ies)|walks?)"),
    ("kettlebell", rf"kett(?:le|el){_GAP}bell?s?|kbs?(?<!\dkb)(?<!\d kb)"),
    ("sandbag lunges", rf"(?:sand{_GAP}bag|sb){_GAP}{_LUNGE}"),
    ("sandbag", rf"sand{_GAP}bags?"),
    ("wall balls", rf"wall?{_GAP}ball?[sz]?|wb'?s?"),
    ("Roxzone", rf"ro(?:x|cks?){_GAP}zones?"),
    ("HYROX", r"hy[\s-]rox|hirox|hyrocks|hyrox"),
    ("warm-up", rf"warm{_GAP}ups?"),
    ("cool-down", rf"cool{_GAP}downs?"),
    ("no-rep", r"no[-_]?reps?|no rep"),
    ("carbohydrate", r"carbs?"),
    ("fuelling", r"fueling"),
    ("periodisation", r"periodization"),
    ("metres", r"meters"),
)
# Without groups or case folding the scan is several times faster, so each has its own pattern.
_ANY = re.compile(r"\b(?:" + "|".join(variants for _, variants in _SPELLINGS) + r")(?!\w)")
_WHICH = re.compile("|".join(f"({variants})" for _, variants in _SPELLINGS))
# Less the two Arabic signs that stand for a whole phrase, of up to 18 letters.
_STRETCH = re.compile(r"[^\ufdfa\ufdfb]{1,100}[^\0-\x7f\ufdfa\ufdfb]{0,100}")

_MENTIONS: tuple[tuple[Station, str], ...] = (
    ("skierg", r"skierg"),
    ("sled_push", r"sled push"),
    ("sled_pull", r"sled pull"),
    ("burpee_broad_jump", r"burpees?|broad jumps?"),
    ("row", r"rowing|rowed|(?<!in a )(?<!front )(?<!barbell )(?<!dumbbell )(?<!over )row"),
    ("farmers_carry", r"farmer'?s?|kettlebell|(?:the|loaded) carr(?:y|ies)"),
    ("sandbag_lunges", rf"sandbag|{_LUNGE}"),
    ("wall_balls", r"wall balls|med(?:icine)? ?balls?"),
)
_SLED_VERBS: tuple[tuple[Station, str], ...] = (
    ("sled_push", r"push(?:e[sd]|ing)?|shov(?:e|ing)"),
    ("sled_pull", r"pull(?:s|ed|ing)?|drag(?:s|ged|ging)?|rope"),
)


def plain_letters(text: str) -> str:
    """NFKC, a stretch at a time, since it sorts a run of combining marks in quadratic time."""
    if text.isascii():
        return text
    return _STRETCH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def normalise(text: str) -> str:
    """The text with one spelling for each of the sport's terms. For matching, not for display."""
    plain = plain_letters(text.replace("´", "'")).replace("’", "'")
    # The dotted capital is the one letter that grows in lower case, which would shift positions.
    lower = plain.replace("İ", "I").lower()
    parts, done = [], 0
    for found in _ANY.finditer(lower):
        if which := _WHICH.fullmatch(found[0]):
            parts += [plain[done : found.start()], _SPELLINGS[(which.lastindex or 1) - 1][0]]
            done = found.end()
    return "".join(parts) + plain[done:]


@lru_cache(maxsize=256)
def stations_in(text: str) -> tuple[Station, ...]:
    """The stations that a text names, in the order named. A bare "sled" is both sleds."""
    plain = normalise(text).lower()
    places = _places(_MENTIONS, plain)
    if sled := re.search(r"\bsleds?\b", plain):
        either: dict[Station, int] = {"sled_push": sled.start(), "sled_pull": sled.start()}
        places = (_places(_SLED_VERBS, plain) or either) | places
    return tuple(sorted(places, key=lambda station: places[station]))


def _places(patterns: tuple[tuple[Station, str], ...], text: str) -> dict[Station, int]:
    return {
        station: match.start()
        for station, pattern in patterns
        if (match := re.search(rf"\b(?:{pattern})\b", text))
    }
