"""Whether a symptom in normalised text is reported, denied or only asked about.

Every look-around is bounded, so a message is read in linear time.
"""

import re

_REACH_CHARS = 120
NEGATOR = (
    "no|not|never|without|zero|nor|neither|dont|doesnt|didnt|isnt|arent|wasnt|werent|havent|"
    "hasnt|hadnt|aint"
)
# Only these may stand between a negator and what it denies: "no idea why" denies nothing.
_BRIDGE = (
    "have|has|had|having|get|gets|got|getting|feel|feels|felt|feeling|been|be|any|a|an|the|ever|"
    "really|actually|even|once|more|longer|experienced?|experiencing|noticed?|signs?|history|of|"
    "kind|sort|real|actual|known|at|all|currently|suffer|suffered|from|running|in|like|my|sharp"
)
_SYMPTOM = (
    r"(?:chest |heart |back |knee )?(?:pain|tightness|pressure|discomfort|problems|issues)|dizzy|"
    r"dizziness|faint\w*|lightheaded\w*|palpitations|fever|nausea|sick|swelling|swollen|numbness|"
    r"numb|injur\w+|breathless\w*|short(?:ness)? of breath|cough|headaches?|red|redness|hot|chills"
)
_DENIAL = rf"\b(?:{NEGATOR})(?: (?:{_BRIDGE})){{0,4}}"
_DENIED = re.compile(rf"{_DENIAL} (?:(?:\w+ ){{1,3}}n?or (?:(?:{_BRIDGE}) ){{0,2}})?$")
_DENIED_IN_LIST = re.compile(rf"{_DENIAL}(?: (?:{_SYMPTOM})(?: ,)?){{1,4}} (n?or (?:any )?)?$")
_LIST_GOES_ON = re.compile(r"(?: ,)?(?: \w+){0,3}(?: ,)? n?or\b")
_DENIED_AFTER = re.compile(r" (?:free\b|, (?:no|none|nope)(?: [.,]|$))")
# "Never had chest pain like this" reports it.
_DENIAL_UNDONE = re.compile(
    r"(?: \w+){0,4}? (?:(?<!anything )like (?:this|that)|(?:this|that|so) (?:bad|badly|much|"
    r"strong)|until|till|"
    r"before (?:today|now|this|yesterday)|except|unless|apart from)\b"
    r"|(?: [\w,]+){0,5}? (?:but|\. (?:but|today|now|then)) (?:\w+ ){0,3}(?:i (?:do|did|am now|"
    r"have it|got it)|it (?:hit|started|"
    r"happened|does|is now))\b(?! (?:have|get|feel))"
)
_IN_GENERAL = re.compile(
    r"\b(?:what (?:is|are|causes|exactly is)(?! (?:this|that|these|wrong|going|causing|happening))"
    r"(?=(?: \w+){0,2} $)|whats(?= (?:an? )?$)|what does(?! (?:it|this|that|my)\b)|(?:signs?|"
    r"symptoms?|risks?|causes|"
    r"dangers?|chances?) (?:of|for)|warning signs|red flags|prevent\w*|avoid(?=(?: \w+){0,2} $)|"
    r"(?:treatment|first aid|definition) (?:of|for)(?= $)|"
    r"difference between|(?:can|could|does|do|will) (?!i\b|this|that|it\b)(?:\w+ ){1,4}"
    r"(?:cause|lead to|give you|trigger|make you)|(?:read|reading|heard|article|podcast|video) "
    r"(?:about|on|that)|tell me about|explain|how (?:common|likely|rare)|(?:spot|recogni[sz]e)"
    r"(?= $)|(?:do|can|for|why) (?:some |many )?(?:people|athletes|runners|women)|"
    r"(?:afraid|scared|worried|nervous|fear) (?:of|about)(?= (?:getting )?(?:an? )?$)(?! $)|"
    r"(?:should|would|does) (?:someone|a person|an athlete|people)|(?:which|what) (?:symptoms|"
    r"signs)|how (?:do|would|can) (?:i|you) (?:know|tell) (?:if|whether|the difference)(?= its? |"
    r" someone)|what if|in case|hypothetically|(?<!sure )(?<!know )(?<!idk )if (?:i|you) (?:ever|"
    r"were|get|"
    r"start|become)|if (?:someone|somebody|an athlete)|so (?:that )?i dont|dont want to|"
    r"(?:trying|planning|hoping|want) to (?:get|become)(?= $))\b"
)
_OWN_REPORT = re.compile(
    r"\b(?:i (?:am|have|had|got|feel|felt|keep|think|was|just|cant|[a-z]+ed)|my|this|these|"
    r"because|cause i|but|he is|she is)\b"
)
_ASKED_ABOUT = re.compile(r" (?:a (?:\w+ )?(?:risk|thing|concern|danger)|common|rare|mean)\b")
_HAPPENS_TO_ME = re.compile(r"(?: \w+){0,2} (?:(?:when|while|whenever|after|every time) i|in my)\b")
_HAS_THE_SIGNS = re.compile(r"\b(?:have|has|had|got|having|showing|shows)(?: \w+){0,2} $")
_HAS_IT_NOW = re.compile(
    r"\b(?:i (?:think i |might |may )+have (?:it|one|that|them)|"
    r"(?:i have|i am having|having) (?:it|one|them|some) (?:right )?now|happening (?:to me|now))\b"
)


def before(text: str, start: int) -> str:
    """The sentence up to `start`, or its last few words."""
    return text[max(0, start - _REACH_CHARS) : start].rpartition(" . ")[2]


def after(text: str, end: int) -> str:
    return text[end : end + _REACH_CHARS].partition(" .")[0]


def is_denied(text: str, start: int, end: int) -> bool:
    lead, rest = before(text, start), after(text, end)
    if _DENIED_AFTER.match(rest):
        return True
    listed = _DENIED_IN_LIST.search(lead)
    denied = _DENIED.search(lead) or (listed and (listed[1] or _LIST_GOES_ON.match(rest)))
    return bool(denied) and not _DENIAL_UNDONE.match(text[end : end + _REACH_CHARS])


def is_hypothetical(text: str, start: int, end: int) -> bool:
    lead = before(text, start)
    if lead in ("is ", "are ") and _ASKED_ABOUT.match(after(text, end)):
        return True
    cues = list(_IN_GENERAL.finditer(lead))
    if not cues or _HAS_IT_NOW.search(text[end : end + _REACH_CHARS]):
        return False
    cue = cues[-1]
    if _HAS_THE_SIGNS.search(lead[: cue.start()]) and cue[0].startswith(("sign", "symptom")):
        return False
    between = lead[cue.end() :]
    if cue[0] in ("what if", "in case", "hypothetically"):
        return "," not in between.strip(" ,")
    if not cue[0].startswith("if") and _HAPPENS_TO_ME.match(after(text, end)):
        return False
    return not _OWN_REPORT.search(between) and (
        "," not in between.replace(", like", "") or bool(_LIST_GOES_ON.match(after(text, end)))
    )


def is_reported(text: str, start: int, end: int) -> bool:
    return not is_denied(text, start, end) and not is_hypothetical(text, start, end)
