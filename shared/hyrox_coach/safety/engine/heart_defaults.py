"""Chest, heart, breath and faintness: naming one is enough, unless it has a harmless reading.

People describe a symptom in endless ways, but have few innocent reasons to mention their heart or
the inside of their chest. So these signs match widely and list the innocent reasons.
"""

from hyrox_coach.safety.engine.heart_signs import CHEST, ELSEWHERE, HARD_WORK, MUSCLE_WORK
from hyrox_coach.safety.engine.signs import AT_REST, HURT, UNABLE, Sign, near, then

_OWN = r"(?:my|me|his|her)"
_ALL_WELL = r"(?:is|was|feels?|felt|are|looks?) (?:\w+ )?(?:fine|ok|okay|good|great|clear|healthy)"
_CHEST_IN_THE_GYM = (
    rf"{MUSCLE_WORK}|{_ALL_WELL}|strap|bra|vest|shirt|monitor|ball|bag|sandbag|bar|handles?|rope|"
    r"touch\w*|floor|ground|upright|posture|form|technique|drops?|dropping|forward|lean\w*|"
    r"balls|squats?|gym session|push session|tender after|pumped|inches|cm|size|fried|wrecked|"
    r"knees?|big chest|hunch\w*|hr|wrist|layers?|gets cold|smashed|no rep\w*|judge|chaf\w+|rash|"
    r"tattoo|"
    r"muscles?|bigger|grow\w*|fat|weak\w*|train(?:ed)? \w+ chest"
)
_HEART_IDIOM = (
    rf"{_ALL_WELL}|set on|in it|(?:isnt|not|wasnt) in(?! (?:rhythm|time|sync))|sank|sinks|soul|"
    r"broke|breaks?|content|mouth|follow|says|bless|"
    r"big heart|(?:has|stole|won) my heart|wants?|goes out|makes? the heart|"
    r"(?:good|bad|safe|better) for|strengthen\w*|health\w*|stronger|nerves|nervous|excite\w+|"
    r"when i saw|with all|zones?|bpm|strap|pour\w*|close to|bottom of|heart (?:out|into)(?! of)"
)
_EVERYDAY = (
    rf"{AT_REST}|stairs|upstairs|(?:short|slow|from a|on a|gentle) walk|(?:when|if) i walk|"
    r"walking(?! lunges| breaks?)|washing|laundry|garden\w*|hoover\w*|vacuum\w*|cooking|chores|"
    r"sitting|home for|one flight|steps|easy (?:runs?|jogs?|pace|walks?)|is new|sleep\w*|shop\w*|"
    r"kitchen|dress\w+|"
    r"(?:when|if) i (?:sit|lie|lay|rest)|lying|pillows|no exercise|without (?:moving|effort)|"
    r"talking on|slightest|smallest|(?:small|little|any|minimal) effort"
)
_EFFORT = (
    rf"{HARD_WORK}|hard|fast(?:er)? (?:than|on)|train\w*|lift\w*|squats?|carry|carries|\d+ k|"
    r"jog\w*|swim\w*|bike|class|sim|cardio|roxzone|laps?|wod|end|finished|altitude|unfit|fitness"
)
_NO_AIR = (
    r"(?:(?:not|havent) enough|no|lack of|lacks?|missing|miss|short (?:of|on)|hungry for|"
    r"starved of|"
    r"struggl\w+ for|gasp\w* for|run out of|lose|losing|lost) (?:the |my )?(?:air|breath|oxygen|"
    r"puff)(?! con\w*)|air hunger|out of (?:breath|puff)|breathless|winded|gasping|puffed|"
    r"(?:breathing|breath) (?:is |gets |feels )?(?:\w+ )?(?:hard|heavy|short|shallow|bad|"
    r"restricted|tight)|drowning|choking for|stop for (?:breath|air)|panting|puffing|my breathing|"
    r"without gasping|short of breath|(?:hard|heavy|difficult|shallow) breathing|pillows to breathe"
)

HEART_DEFAULTS = (
    Sign(
        "chest_pain",
        rf"(?<!pain )(?:in|inside|on|across|behind|through|a?round|under|of) (?:{_OWN}|"
        rf"the) (?:\w+ )?{CHEST}|"
        rf"(?:{_OWN} |^|(?<=[.,] )){CHEST} (?:is|was|feels?|felt|gets?|got|goes|went|has|keeps|"
        r"starts|"
        r"started|does|did|\w+s|\w+ing)|"
        rf"(?:{HURT}|burns|press\w+|squeez\w+) (?:me )?(?:{_OWN}|the) {CHEST}|"
        rf"{CHEST} (?:issues?|problems?|trouble|symptoms?|thing|area|region)|"
        + near(CHEST, rf"{HURT}|feeling|sensations?|pressing|discomfort", 8, ELSEWHERE)
        + "|"
        + near("heart(?! rate)", HURT, 5, ELSEWHERE),
        unless=rf"{_CHEST_IN_THE_GYM}|front of|sank|when i saw|sore (?:\w+ )?(?:from|after)",
    ),
    Sign(
        "chest_pain",
        near(r"tight\w*|squeez\w+|crush\w+|pressure|band|belt", "ribs|lungs|throat|jaw", 5)
        + "|indigestion|heartburn",
        needs=r"cold sweats?|clammy|left arm|arm (?:\w+ )?(?:heavy|numb|aches)|jaw (?:aches|hurts)|"
        r"(?:stops|eases|goes|goes away) when i (?:stop|rest|"
        r"slow)",
    ),
    Sign(
        "chest_pain",
        near(
            rf"{HURT}|discomfort|pressure|tight\w*|heav\w+|burn\w*",
            r"(?:behind|inside|under|beneath) (?:my|the) (?:left )?(?:pec|breast|nipple)|"
            r"(?:behind|inside) (?:my|the) (?:left )?ribs|jaw|down (?:my|the) left arm",
            6,
        ),
        needs=r"(?:when|whenever|while|every time) (?:i )?(?:run|walk|climb|push|hit|train|exercis|"
        r"jog|go)\w*|sweat\w*|effort|uphill|stairs",
        unless=r"clench\w*|grind\w*|tooth|teeth|dentist|stitch|relax\w*",
    ),
    Sign(
        "palpitations",
        then("heart rate|hr|pulse", r"(?:1[4-9]|2\d)\d", 3),
        needs=r"after (?:i )?(?:stop|finish)\w*|since (?:i )?(?:stop|finish)\w*|sitting|sat at",
        unless=r"rower|bike|erg|sitting (?:at|around) \d+|sat at \d+|drop\w*|peak\w*",
    ),
    Sign(
        "palpitations",
        r"(?<!between )(?<!by )(?<!at )(?<!of )(?<!take )"
        r"(?<!lose )(?<!losing )(?<!lost )(?<!no )(?<!more )"
        r"(?:heart|ticker|heartbeats?|palps)(?! (?:rates?|monitor|of|zones?|and lungs|emoji|"
        r"stopping|breaking|warming))",
        unless=rf"{_HEART_IDIOM}|murmurs?|valve|attack|{HURT}|"
        r"pound\w+|racing|races|pump\w*|hammer\w+|thump\w+|"
        r"(?:beat\w*|go\w*|work\w*) (?:\w+ )?(?:fast|hard)|"
        r"how fast|per minute|(?:resting|max\w*|average) heart|condition|problems?|issues?|disease|"
        r"explod\w+|burst\w*|come down|recover\w*|slow (?:it|down)|sound|noise",
    ),
    Sign(
        "palpitations",
        near(
            "heart|heartbeat|pulse", r"rac(?:ing|es)|pound\w+|fast|rapid|hard|strong|violent\w*", 5
        ),
        needs=r"sudden\w*|random\w*|episodes?|(?:for|after) (?:an? |\w+ )?hours?|all (?:day|night)|"
        r"(?:when|while) i (?:sit|rest|lie|sleep)|shakes?|in my (?:throat|neck)",
        unless=r"heart rate|nerves|nervous|excite\w+",
    ),
    Sign(
        "palpitations",
        then(
            "heart rate|hr|pulse", r"(?:spik|jump|shot|shoot|leap|drop|plummet|rocket)\w*|2[0-9]\d"
        ),
        needs=r"randomly|for no reason|out of nowhere|flutter\w*|"
        r"(?:i feel|i felt|feeling) (?:\w+ )?(?:odd|funny|weird|strange|faint|unwell)",
        unless=r"strap|sensor|glitch\w*|cadence lock",
    ),
    Sign(
        "palpitations",
        then(
            "heart(?! rate)|heartbeat|pulse",
            r"rac(?:ing|es)|pound\w+|hammer\w+|thump\w+|fast|rapid",
            5,
        ),
        unless=rf"{_EFFORT}|{_HEART_IDIOM}|start\w*|coffee|caffeine|how fast",
    ),
    Sign("palpitations", near("heartbeats?|pulse", r"thumps|thuds|kicks|jolts?|gaps?|flutters?")),
    Sign(
        "heart_condition",
        near("heart(?! rate)", r"sound|noise|whoosh\w*|valves?|scan|echo|thick\w*|hole", 5)
        + r"|(?<!heart )murmurs?(?! (?:in the crowd|of|from))|cardiologist|echocardiogram|"
        r"defibrillator|(?:have|got|with|my) (?:a )?pacemaker(?! (?:for|in|on))|icd|"
        r"(?:triple|double|heart) bypass",
        unless=rf"{_ALL_WELL}|crowd|sounds? like a plan",
    ),
    Sign(
        "breathlessness",
        _NO_AIR,
        needs=_EVERYDAY,
        unless=r"sleds?|burpees?|wall balls?|intervals?|sprints?|repeats|stations?|roxzone|zone|"
        r"pace|pacing|nose|should i be|relaxed|controlled|comfortable|steady",
    ),
    Sign(
        "breathlessness",
        r"(?:not enough|lack of|short on|hungry for|starved of) (?:air|breath)|air hunger|"
        rf"(?:{UNABLE}|hard to|difficult to) (?:fill my lungs|(?:take|get|draw) a (?:\w+ )?breath|"
        r"get air)|(?:not|isnt) getting (?:enough|any) (?:air|oxygen|"
        r"breath)|pillows to (?:breathe|sleep)|"
        r"breathing (?:problems?|issues?|difficult\w+|trouble)",
        unless=rf"{HARD_WORK}|venue|altitude",
    ),
    Sign(
        "breathlessness",
        rf"out of (?:breath|puff)|gasping|suffocat\w+|smother\w+|(?:{UNABLE}) (?:catch|get) "
        r"(?:my|his|her|a) breath|"
        + near("breath|breathing", r"short|shallow|difficult|labou?red|painful|worse|struggle", 3),
        unless=rf"{_EFFORT}|technique|drills?|tips?|how (?:do|to|should)|heat|humid\w*|bra|mask",
        despite=r"(?:an|half an|\w+) hours? (?:later|after|ago|since)|been (?:an|\w+) hours?|"
        r"(?:were|was|used to be) easy",
    ),
    Sign(
        "fainting",
        r"(?:lost|lose|losing) (?:the |my )(?:consciousness|senses|conscience)|lost conscience|"
        r"(?:woke|came|found myself|found me) (?:up |to |round )?(?:lying |face down )?"
        r"on the (?:\w+ )?(?:floor|ground)|how i (?:got|ended up) (?:there|on the)|"
        r"(?:woke up|came to|came round) (?:\w+ ){0,3}(?:medics?|paramedics|ambulance|people)|"
        r"(?:people|everyone|medics?|staff) (?:\w+ )?(?:standing|stood|leaning) over me|"
        r"(?:all|world|things) (?:went|goes|turned) (?:dark|black|white)|"
        r"(?:dropped|fell|went down) (?:\w+ ){0,4}(?:was|went) out(?! of)|whited out|"
        r"came (?:round|around|to) (?:\w+ ){0,3}(?:later|after)|"
        r"(?:says?|said|told me|apparently) i (?:was out|went down)(?= [.,]|$| for \w+ (?:sec|"
        r"min)\w*)|"
        r"(?:dropped|fell|went down) like a (?:stone|sack|rock|ton)|"
        r"(?:conked|sparked|wiped) out (?:cold|for \w+ (?:\w+ )?seconds)|swoon\w*|blackouts?"
        r"(?! (?:curtains?|blinds?|dates?|drunk))",
        unless="sleep\\w*|slept|nap|camping|leaderboard|list|podium|power",
    ),
    Sign(
        "dizziness",
        then(
            "head|room|gym|floor|walls|world",
            r"swims?|turn(?:s|ing)(?! (?:to|left|right))|whirl\w*|(?:was|is|started) moving|"
            r"sway\w*|tilt(?:s|ed|ing)?|"
            r"go(?:es|ing) round|(?:goes|went|feels?|felt|gets) (?:\w+ )?(?:light|floaty)",
            2,
        )
        + r"|(?<!a )(?<!the )faint(?! (?:hearted|of|line|hope|chance))(?= [.,]|$| (?:on|after|"
        r"during|when|in|at)\b)|faintness|giddiness|head rush\w*|(?:see|sees) (?:stars|spots|"
        r"black)|"
        r"(?:black|dark) (?:dots|spots|in front of)|light in the head|spinny|the spins|"
        r"(?:might|going to|about to|would|could) (?:drop|go down|topple)(?= when| [.,]|$)|"
        r"hearing (?:fades|faded|goes|went)|(?:everything|vision|sight) (?:\w+ ){1,2}(?:sparkl\w+|"
        r"blurr\w+|fuzzy|hazy|wavy)|"
        + then(
            "eyes|sight|everything", r"(?:go|goes|going|went) (?:\w+ )?(?:black|dark|white|grey)", 1
        ),
        unless=r"ball|neck|rules|options|technique|(?:pace|time|weight|bag|it) (?:\w+ )?(?:might|"
        r"going|about|would|could)",
    ),
)
