"""Finds e-mail addresses and phone numbers among splits, dates and loads."""

import re

EMAIL, PHONE = "[email]", "[phone]"

_AT = r"(?:@| ?[\[(]at[\])] ?)"
_DOT = r"(?:\.| ?[\[(]dot[\])] ?| dot )"
_EMAIL = re.compile(
    rf"(?<![\w.+'-])[\w.+'-]{{1,64}}{_AT}(?:[\w-]+{_DOT})+[^\W\d_]{{2,}}\b(?<!\dkg)(?<!\dlb)"
    r"(?<!\dlbs)(?<!\dkm)|(?<![\w.+-])[\w.+-]{1,64} at [\w-]+(?: dot [a-z]{2,})+\b",
    re.IGNORECASE,
)
_MAY_HOLD_EMAIL = ("@", "at]", "at)", " dot ")
# A whole run of digits and separators, so that a list of splits is judged as one thing.
_NUMBERS = re.compile(
    r"(?<![\w:/])(?<!\w-)(?:\((?=\+?\d{1,5}\)))?\+?\d"
    r"(?:(?:[ \u00a0()]{0,2}|\)?[./–-]| [/–-] )\d){6,}(?![\d:])"
)
_AFTER_LABEL = re.compile(r"(?<=[^\W\d]:)(?=[+(]?\d)")
_UNIT = re.compile(
    r"-?[a-f\d]*-[a-f\d]|\s?(?:k?m|kgs?|lbs?|s|secs?|seconds|mins?|minutes|reps?|w|watts|bpm|k?cals?"
    r"|met(?:re|er)s|x)\b|\s?[%×]",
    re.IGNORECASE,
)
_CUE = re.compile(
    r"\b(?:phone|mobile|cell|tel|telephone|whatsapp|sms|number|(?:call|text|ring|reach|contact) "
    r"(?:me|him|her|us|them))\b[^\d\n]{0,20}$",
    re.IGNORECASE,
)
_DATE = re.compile(r"(?:19|20)\d\d([./-])\d\d?\1\d\d?\b|\d\d?([./-])\d\d?\2(?:19|20)\d\d\b")
_DECIMALS = re.compile(r"\b\d{1,3}\.\d\d?(?:[ /–-]|$)")
_NORTH_AMERICAN = re.compile(r"(?:1[ .-]?)?(\()?(\d{3})\)?[ .-]{0,2}(\d{3})[ .-]?(\d{4})")
_SHORTEST, _SHORTEST_WITH_CUE, _LONGEST = 9, 7, 15
# Distances such as 200-400-1000 are round.
_ROUND = 25


def without_contacts(text: str) -> str:
    if any(mark in text for mark in _MAY_HOLD_EMAIL):
        text = _EMAIL.sub(EMAIL, text)
    return "".join(_NUMBERS.sub(_replaced, piece) for piece in _labelled_pieces(text))


def _labelled_pieces(text: str) -> list[str]:
    """After a colon come seconds, unless a word stands before it, as in `tel:0123…`."""
    return _AFTER_LABEL.split(text) if ":" in text else [text]


def _replaced(found: re.Match[str]) -> str:
    if _UNIT.match(found.string, found.end()) and not re.fullmatch(r"\+\d{9,} ?\d*", found[0]):
        return found[0]
    cued = bool(_CUE.search(found.string[max(found.start() - 40, 0) : found.start()]))
    if _is_phone(found[0], cued):
        return PHONE
    # A spaced dash parts a number from the figure that follows it.
    return "".join(_without_phone(piece, cued) for piece in re.split(r"( [/–-] )", found[0]))


def _without_phone(piece: str, cued: bool) -> str:
    if _is_phone(piece, cued):
        return PHONE
    return re.sub(r"(?<![\d.-])\+?\d{10,15}(?![\d.])", PHONE, piece)


def _is_phone(number: str, cued: bool) -> bool:
    digits = re.sub(r"\D", "", number)
    if not (_SHORTEST_WITH_CUE if cued else _SHORTEST) <= len(digits) <= _LONGEST:
        return False
    if _DATE.match(number) or (number.count(".") < 4 and _DECIMALS.search(number)):
        return False
    if cued or re.match(r"\(?(?:\+[1-9]|0\d)|\d{10,}$|\d{5}[ -]\d{5}$", number):
        return True
    if parts := _NORTH_AMERICAN.fullmatch(number):
        bracket, *groups = parts.groups()
        return bool(bracket) or any(int(g) % _ROUND or g[0] == "0" for g in groups)
    return False
