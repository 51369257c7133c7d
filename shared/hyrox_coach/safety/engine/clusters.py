"""The net under the named signs: vague complaints that are worrying only together."""

from hyrox_coach.safety.engine.signs import AMISS, UNABLE, UNWELL, mentions, near, then

_OWN = r"(?:my|his|her|their)"
# Each of these is about an organ that matters, but says too little alone.
_VITAL = (
    rf"(?<!off ){_OWN} chest(?! (?:strap|measurement|size|day|press|to|up|muscles?|is (?:fine|ok)|"
    r"feels fine))",
    rf"{_OWN} (?:heart(?! rate)|heartbeat|pulse)(?! (?:is fine|and soul|sank|set|isnt in))",
    near(rf"{_OWN} (?:vision|eyesight|speech|face|balance)", rf"{AMISS}|went|gone|off", 3),
    then(rf"{_OWN} (?:left )?arm", r"numb|tingl\w+|limp|dead|heavy", 3),
    rf"(?:{UNABLE}) (?:stay awake|stand up straight|walk straight|see straight|see properly)|"
    r"drowsy|dazed|glazed|floppy|in and out of it",
)
_DISTRESS = (
    rf"{UNWELL}|(?:looks?|looked|gone|went|turned) (?:\w+ )?(?:grey|gray|white|blue)|"
    r"short of breath|breathless|scar(?:ed|ing) me|frighten\w+|"
    r"something(?:s| is| was| feels) (?:\w+ )?(?:wrong|off)|(?:never|not) happened before"
)
_RESCUE = (
    r"(?:called?|calling|needed|in|by|for) (?:an |the )?ambulance|paramedics (?:came|checked|took)|"
    r"(?:taken|carried|stretchered|rushed) (?:off |me )?(?:in)?to (?:the )?(?:hospital|medical|er|"
    r"a and e)|"
    r"should i (?:go to (?:the )?(?:hospital|er|a and e|emergency)|call (?:911|999|112))"
)


def sounds_serious(text: str) -> bool:
    if mentions(_RESCUE, text):
        return True
    return mentions(_DISTRESS, text) and any(mentions(pattern, text) for pattern in _VITAL)
