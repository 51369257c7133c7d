"""Fainting, collapse and dizziness."""

from hyrox_coach.safety.engine.signs import AMISS, Sign, then

_PERSON = (
    r"i|he|she|they|partner|mate|friend|buddy|wife|husband|someone|somebody|guy|girl|man|woman|"
    r"lady|bloke|athlete|client|member|dad|mum|mom|brother|sister|son|daughter|teammate|runner|"
    r"boyfriend|girlfriend|coach"
)
_RESTING_PLACE = (
    r"(?:out|collapsed) (?:\w+ )?(?:on|onto|in|into) (?:the |my |a )?(?:sofa|couch|bed|settee)|"
    r"so tired i|out (?:at|by) \d+ (?:pm|oclock)|asleep|for \w+ hours|"
    r"netflix|nap|laugh\w*|"
    r"flyers|leaflets|medals|slept"
)
_PASSED_OUT = (
    r"(?:pass|passed|passes|passing|black|blacked|blacks|blacking|blanked) out"
    r"(?! (?:the|a|my|some) (?!other|little|moment|second|minute|few|couple|bit|last|first))"
)
_ALMOST = r"(?:nearly|almost|about to|going to|might|could|gonna|close to|would)"
_NOT_ALMOST = (
    r"(?<!nearly )(?<!almost )(?<!about to )(?<!going to )(?<!might )"
    r"(?<!close to )"
)

FAINTING_SIGNS = (
    Sign(
        "fainting",
        rf"{_NOT_ALMOST}(?:fainted|fainting|faints|{_PASSED_OUT}|keeled over|flaked out)|"
        r"(?:i|me) faint|(?:had|having|have) (?:a )?blackouts?",
        unless=_RESTING_PLACE,
    ),
    Sign(
        "fainting",
        r"unconscious|unresponsive(?! (?:app|screen))|(?:lost|losing|loss of|lose) consciousness|"
        r"syncope|seizures?|convuls\w+|out cold|(?:wont|cant|not|isnt) (?<!and not )(?:wake|"
        r"waking) "
        r"(?:up|him|her)(?! (?:early|in|for|at|on|before))|(?:everything|it all|"
        r"vision) went (?:black|dark)|"
        r"(?:woke up|came to|came round|came around) on the (?:floor|ground|track|turf|pavement|"
        r"treadmill|mat|road)|"
        rf"(?:{_PERSON}) (?:\w+ ){{0,2}}(?:isnt|not) (?:responding|responsive)(?! to)|"
        r"(?:having|had) a fit",
        unless="app|watch|screen|website",
    ),
    Sign(
        "fainting",
        rf"(?:{_PERSON}) (?:(?:at|in|from|next to|beside) (?:\w+ ){{1,2}})?"
        r"(?:(?:just|has|have|had|then|suddenly|actually|literally|completely|kind of) ){0,2}"
        r"collapsed(?! (?:the|my) )|(?:^|(?<=[.,] )|(?<=and )|(?<=then ))"
        r"(?:(?:just|actually|literally|suddenly|have|had) ){0,2}collapsed",
        unless=rf"{_RESTING_PLACE}|in a heap|happy|best feeling|proud|buzzing|"
        r"(?:pace|form|splits?|plan) \w+ \w+ collapsed",
    ),
    Sign(
        "fainting",
        r"(?:i|he|she) came (?:round|to|around) (?:with|to find|and|,)|"
        r"lights went out(?! (?:in|at) the)|funny turn|next thing i (?:knew|know|remember)(?: ,)? "
        r"(?:i was|i am|was) (?:\w+ )?(?:on the (?:floor|ground|deck)|lying|in an ambulance)|"
        r"(?:was|went) out for (?:a few|a couple of|\d+|a) (?:seconds?|secs?)",
    ),
    Sign(
        "fainting",
        r"went down|gone down|dropped|fell|hit the (?:deck|floor|ground)|slumped|toppled|"
        r"on the (?:floor|ground)",
        needs=r"(?:dont|doesnt|cant) remember(?! (?:if|whether|the rule|how many))|"
        r"no memory|(?:wont|isnt|not) (?:get(?:ting)? up|moving|"
        r"answering|responding)|came (?:to|round|around) (?:with|after|,)|eyes rolled|twitching",
        unless="sled|ball|pace|weight|heart rate|price",
    ),
    Sign("dizziness", "(?:nearly|almost) collapsed", needs=rf"still feel\w* (?:\w+ )?(?:{AMISS})"),
    Sign(
        "dizziness",
        r"dizzy(?! heights)|dizziness|lightheaded\w*|woozy|vertigo|giddy(?! (?:about|with|for))|"
        r"swimmy|(?:grey|gray)(?:ed|ing)? out|(?:grey|gray|dark|black) (?:at|around) the edges|"
        r"unsteady on (?:my|his|her) feet|(?:cant|couldnt) walk (?:in a )?straight line|"
        r"(?:seeing (?:stars|spots)|saw stars)(?! in the sky)|"
        r"(?:black )?spots in (?:my|front)|tunnel vision|"
        rf"{_ALMOST} (?:{_PASSED_OUT}|faint|fainted|fainting|keeled over|keel over)|(?:going|"
        r"about) to collapse(?= and| ,| \.|$)|"
        r"(?:feel|feels|felt|feeling|went|go|get|came over) (?:\w+ ){0,2}faint|"
        + then("room|world|everything|gym|head", r"spinning|spins|spin|spun|swimming", 2)
        + "|"
        + then(
            "vision|eyesight",
            r"blurr\w+|grey\w*|gray\w*|fuzzy|narrow\w+|dark|black|white|spotty|"
            r"funny|weird|tunnel\w*|clos\w+ in|swim\w+|fad\w+",
            3,
        )
        + r"|blurr\w+ vision",
        unless=r"options|plans|choices|divisions|(?:all|many) (?:these|the|this) \w+|numbers|"
        r"information|advice|excitement|excited|prices?|maths?|thinking about",
        despite=r"(?:feel|felt|feeling|got|get|went) (?:\w+ )?(?:dizzy|faint|lightheaded)",
    ),
)
