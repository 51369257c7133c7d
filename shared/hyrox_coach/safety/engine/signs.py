"""The building blocks of a warning sign: patterns over normalised text, and their context."""

from dataclasses import dataclass

from hyrox_coach.language.respelling import words
from hyrox_coach.language.scope import NEGATOR, after, before, is_reported

HURT = r"pain|painful|hurt\w*|ach(?:e|es|ed|ing|e?y)|agony|killing me|throb\w*"
SWOLLEN = r"swollen|swell\w*|puff\w*|balloon\w*"
UNABLE = (
    r"(?:cant|couldnt)(?: seem to| really| even)?|unable to|"
    r"(?:not|wasnt|isnt|havent been|hasnt been|no longer) able to|"
    r"(?:can|could) (?:barely|hardly|no longer)|struggl\w+ to"
)
# How people say that something is wrong when they have no name for it.
AMISS = (
    r"weird\w*|funny|strange\w*|odd|oddly|wrong|abnormal\w*|wonky|dodgy|uncomfortable|"
    r"(?:feels?|felt|feeling|seems?) (?:a bit |really )?off|"
    r"(?:playing|acting) up|(?:not|isnt|doesnt|dont|didnt|wasnt) (?:\w+ ){0,2}(?:right|normal)"
)
UNWELL = (
    r"unwell|(?:am|is|feel|feels|felt|feeling|very|really) ill|"
    r"(?:feel\w*|felt) (?:\w+ )?(?:sick|awful|terrible|dreadful|off|weird|strange|"
    r"horrible|weak)|nause\w+|vomit\w*|clammy|cold sweats?|pale|ashen|shiver\w*|chills"
)
AT_REST = (
    r"not (?:even )?(?:exercising|training|moving|doing anything)|"
    r"at rest|propped up|long after|"
    r"(?:while|when|just|only|even|am|was) (?:resting|sitting|sat|lying|laying)"
    r"(?! on the (?:row|bike|erg))|in bed|"
    r"(?:lying|laying|lie|sitting) (?:down|flat|still|here)|on the (?:sofa|couch)|at my desk|"
    r"(?:havent|not) (?:done|doing) anything|doing nothing|for no reason|out of nowhere|"
    r"watching tv|hours? (?:after|later)|at night|"
    r"wakes? me|woke me|"
    r"(?:wak(?:e|ing)|woke) up (?:with|gasping)|"
    r"(?:minutes|mins?) (?:later|ago)|(?:sat|sitting) (?:here|down)|(?:cant|trying to) sleep"
)
_ASIDE = (
    r"i dont know|(?:isnt|not) just|not going to lie|no (?:joke|lie)|(?:not|never|"
    r"doesnt) (?:stop\w*|only)"
)
_BREAK = rf"{NEGATOR}|fine|ok|okay|good|great|normal"


def then(first: str, second: str, within: int = 4, barring: str = _BREAK) -> str:
    """`first`, then `second` a few words on in the same sentence, with no denial between."""
    gap = rf"{_ASIDE}|(?!(?:{_BREAK}|{barring})\b)[\w,]+(?:\.\d+)?"
    return rf"(?:{first})(?: (?:{gap})){{0,{within}}}? (?:{second})"


def near(one: str, other: str, within: int = 4, barring: str = _BREAK) -> str:
    return f"{then(one, other, within, barring)}|{then(other, one, within, barring)}"


def mentions(pattern: str, text: str) -> bool:
    """Whether the text reports the pattern, rather than denying it or asking in general."""
    return any(is_reported(text, *found.span()) for found in words(pattern).finditer(text))


@dataclass(frozen=True)
class Sign:
    """One way of reporting a kind of red flag.

    `needs` must also be reported, anywhere in the message. `unless` is an innocent reading in
    the words around the match, and `despite`, anywhere in the message, overrules it.
    """

    kind: str
    pattern: str
    needs: str = ""
    unless: str = ""
    despite: str = ""

    def shows_in(self, text: str) -> bool:
        excused = False
        for found in words(self.pattern).finditer(text):
            start, end = found.span()
            if not is_reported(text, start, end):
                continue
            around = before(text, start) + found[0] + after(text, end)
            if self.unless and words(self.unless).search(around):
                excused = True
                continue
            break
        else:
            if not (excused and self.despite and mentions(self.despite, text)):
                return False
        return not self.needs or mentions(self.needs, text)
