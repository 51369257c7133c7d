"""The rest of the body: a site and any change in it count, unless they have a harmless reading."""

from hyrox_coach.safety.engine.body_signs import BACK, BONE, DARK, HEAT, NUMB, SADDLE, URINE
from hyrox_coach.safety.engine.signs import AMISS, HURT, SWOLLEN, UNABLE, Sign, near, then

_TOILET = rf"{URINE}|pipi|wees|urin|toilet|loo|bowl|pass(?:ed|ing)? water|number one"
_OFF_COLOUR = (
    rf"{DARK}|whiske?y|stout|ale|gravy|syrup|chocolate|mud\w*|murky|copper|mahogany|wine|pink|"
    r"bloody|blood|discolou?red|(?:weird|strange|funny|odd|wrong) colou?r"
)
_BAD_BACK = near(BACK, rf"{HURT}|went|gone|injur\w+|tweak\w*|spasm\w*|bad|sore|did|pulled") + (
    r"|sciatica|disc|deadlift\w*|backs (?:gone|bad|killing)"
)
_MENSES = (
    r"(?:my|your|her) periods?(?! (?:of|between|before|after))|periods|(?<!for )a period(?! of)|"
    r"menses|"
    r"menstruat\w+|(?:my|no|a) cycles?|time of the month|monthlies|"
    r"my monthly(?! \w+(?<!since)(?<!for)(?<!in)\b)|aunt flo|monthly bleed\w*|bled"
)

BODY_DEFAULTS = (
    Sign(
        "rhabdomyolysis",
        near(_TOILET, _OFF_COLOUR, 9, r"drink\w*|drank|pale|clear|before|if|then|gels?"),
        unless=r"beet\w*|wee bit|a wee \w+|(?:need|needs|needed|have|makes? me|stop|want) "
        r"(?:to |a |the |for a )?(?:pee|wee|loo|toilet|piss)|pissed|queues?|dark yellow|"
        r"(?:after|from|much) (?:\w+ )?(?:coffee|tea|coke)|sends? me",
    ),
    Sign(
        "rhabdomyolysis",
        then(
            URINE,
            r"colou?r of|(?:looks?|looked|looking|came out) like|\w+ colou?red|changed colou?r",
        ),
        unless=r"straw|lemonade|water|pale|clear|light|yellow|highlighter|neon|should|beet\w*",
    ),
    Sign(
        "stroke",
        near("mouth|face|lips?|tongue|speech", rf"{AMISS}|{NUMB}|slack|heavy"),
        needs=near("arm|leg|hand|side", r"limp|numb|weak\w*|dead|heavy|tingl\w+|clumsy")
        + "|"
        + then(rf"(?:{UNABLE}) (?:lift|move|raise)", "(?:left|right|one) (?:arm|leg)", 1),
        unless="cold|freezing|beta alanine|pre workout",
    ),
    Sign(
        "heat_illness",
        rf"(?:{UNABLE}|didnt|dont|doesnt) (?:remember|know|recall|say|answer) (?:\w+ )?(?:name|"
        r"questions?|where|who|"
        r"(?:what|which) \w+ i was|"
        r"what day|finishing|the finish|the last|anything)|(?:made|making|makes) no sense|"
        r"(?:couldnt|cant) (?:walk|stand|think|talk|see) (?:or \w+ )?(?:straight|up|clearly)|"
        r"weaving|zig ?zag\w*|no more sweat|"
        r"(?:not|isnt|barely) respon\w+(?! to (?:training|the))|foggy|dazed|drowsy|"
        r"which way was up|"
        r"aggressive and|agitated|loopy|spaced out|glassy|mumbl\w+|muddled|puk\w+|throwing up|"
        r"felt drunk|cant stand(?! (?:the|it))|"
        r"sweat\w* (?:\w+ )?stopped|(?:acting|behaving) (?:\w+ )?(?:odd|strange|weird|confused)\w*",
        needs=HEAT,
        unless=r"rules?|wave|start|heat times?",
    ),
    Sign(
        "stroke",
        near(
            r"(?:left|right|one) (?:arm|leg|hand|face|cheek|side)",
            r"paraly\w+|limp|floppy|lifeless|useless|(?:wont|wouldnt|doesnt|stopped) (?:move|"
            r"moving|work\w*)|"
            rf"(?:{UNABLE}) (?:move|feel)|(?:lost|no) (?:all |the )?(?:strength|power|feeling|use)|"
            r"(?:went|gone|going|goes) (?:\w+ )?(?:weak|numb|dead|slack)",
            4,
        ),
        unless=r"carry|carries|holding|kettlebells?|grip|sandbag|lunges|wall balls|slept|sleep\w*|"
        r"sat|cold|watch|doms|"
        r"leg (?:\w+ ){2,3}(?:on|after|during) the",
    ),
    Sign(
        "stroke",
        rf"(?:{UNABLE}) (?:form|say|find|get) (?:\w+ )?(?:words|sentences)|mini stroke|tia|"
        rf"(?:{UNABLE}) understand (?:speech|words|what (?:\w+ ){{1,2}}saying)|"
        + near(r"vision|sight|blind|blurr\w+", "(?:one|left|right) eye", 4, "sweat")
        + "|"
        + near("vision|sight|eye", r"(?:went|gone) (?:blind|black|dark)|curtain|half", 3)
        + "|"
        + then("mouth|face|smile", r"twisted|hanging|fallen|(?:has )?dropped|wont move", 3),
        unless=r"when i saw|for next|marathon|judge|music|loud|accent|sweat|three words",
    ),
    Sign(
        "stroke",
        near(
            r"(?:one|left|right) side of (?:\w+ )(?:mouth|face|body)|"
            r"(?:whole|entire) (?:\w+ )?side|"
            r"(?:arm|hand|face) and (?:my )?(?:left |right )?(?:leg|foot|face)|leg and (?:my )?arm",
            r"weak\w*|numb\w*|tingl\w+|heavy|dead|(?:isnt|arent|not|wont|doesnt|dont) (?:mov|"
            r"work)\w+",
            5,
        )
        + r"|(?:left|right|one) side (?:went|has gone|is going) (?:\w+ )?(?:tingly|heavy|funny)|"
        + then("speech", r"thick|slow|funny|off|gone|went|unclear|drunk", 3)
        + rf"|(?:{UNABLE}) (?:speak|talk|see) for (?:\w+ ){{0,3}}(?:minutes?|mins?|hour)",
        unless=r"lunges|carry|placement|position|imbalance|so out of breath|interval\w*",
    ),
    Sign(
        "severe_headache",
        r"headaches?|migraine|head (?:\w+ )?(?:pain|hurts?|hurting)|pain in (?:my|the) head",
        needs=r"in (?:a|one) (?:second|instant|flash)|within (?:seconds|a minute)|"
        r"(?:been|being|was|got) (?:hit|shot|struck)|(?:like|with) a (?:truck|"
        r"train|bat|gun\w*|thunder\w*)|(?:9|10) (?:out of )?10|bang|ever had|"
        r"(?:massive|horrendous|terrible|awful|horrific|most painful|extreme) head\w*|"
        r"mid (?:lift|rep|set)|out of the blue|all of a sudden|never (?:had|felt)|"
        r"(?:headache|pain) of my life",
        unless=r"caffeine|coffee|hangover|hungover|is a (?:\w+ )?headache|booking|tickets",
    ),
    Sign(
        "severe_headache",
        near(
            r"sudden\w*|out of (?:nowhere|the blue)|instant\w*|worst|never (?:had|felt)",
            near("head|skull", rf"{HURT}|burst\w*|explod\w+|explosion|split\w*|bang", 5),
            6,
        )
        + "|"
        + near(
            "head|skull", "excruciating|unbearable|blinding|sledgehammer|with a (?:bat|hammer)", 7
        ),
        unless="ball",
    ),
    Sign(
        "blood_clot",
        near(
            r"calf|lower leg|(?:one|left|right) leg|behind (?:my|the) knee",
            r"thick\w*|fat(?:ter)?|bigger|larger|huge|hot|warm(?:er)?|heat|red|redness|purple|"
            r"shiny|blown up|inflated|doubled?",
            5,
        ),
        unless=r"warm(?:ed)? up|warm (?:it|them)|hot (?:bath|day|weather|tub|water)|heat (?:pad|"
        r"pack|or|rub)|(?:or|use) heat|shower|deadlifts?|(?:bigger|larger|thicker) from|"
        r"raises?|sleeves?|muscles?|sunburn\w*|stretch\w*|always|build|squats?",
    ),
    Sign(
        "calf_pain_walking",
        near("calf|calves", rf"{HURT}|cramp\w*|burn\w*|seiz\w+|tighten\w*", 6),
        needs=r"(?:block|yards|metres|meters|mins?) (?:of )?walk\w*|stop walking|"
        r"walking (?:a?round|to|home)|"
        r"walk\w* (?:\w+ ){0,4}(?:have to|must|need to) (?:stop|rest)|walk\w* (?:the dog|uphill)",
        unless=r"doms|leg day|raises|lunges|race|sled",
    ),
    Sign(
        "ankle_swelling",
        near(
            "ankles|feet",
            rf"{SWOLLEN}|fluid|twice|double|huge|fat|bigger|thick|dents?|indent\w*|"
            r"(?:like|size of) (?:\w+ )?(?:balloons|trunks)",
            7,
        ),
        unless=r"roll\w+|twist\w+|sprain\w*|turned|landed|shoes?|long runs?|size up|sole\w*|"
        r"(?:thick|thin) socks?|plates?|jumps?|steps?|stance",
    ),
    Sign(
        "spinal_nerve",
        then(
            rf"{UNABLE}|trouble|difficult\w*|struggl\w+|didnt (?:reali[sz]e|notice|feel)|"
            r"problems?|lost|losing|accidents?",
            rf"{URINE}|poo\w*|toilet|loo|stools?|pass(?:ing)? water|empty\w*",
            4,
        )
        + r"|(?:pooed|pooped|shat|messed) (?:myself|my pants)|dribbl\w+|wet the bed|leak\w*|"
        + near(
            rf"{NUMB}|(?:feels?|gone|went) dead|{AMISS}|cant feel",
            rf"{SADDLE}|arse|ass|backside|bits|undercarriage|nether\w*|testicles|penis|vagina|"
            r"wiping|toilet paper|where i sit|sit on a (?:bike|horse)",
            7,
        ),
        needs=_BAD_BACK,
        unless=r"rower|seat|bottle|(?:is|are) (?:fine|normal|ok)",
    ),
    Sign(
        "spinal_nerve",
        r"numb|numbness|(?:no|lost) (?:feeling|sensation)",
        needs=_BAD_BACK,
        unless=r"hands?|fingers?|arms?|grip|toes?|foot|feet|rower|seat|bike|cold|ice|sitting|mind",
    ),
    Sign(
        "fever",
        r"(?:3[89]|4[01])(?:\.\d| , \d)? (?:\w+ )?of (?:temperature|temp)|rigors|"
        r"(?:hot and cold|cold and hot) (?:\w+ )?(?:shiver\w*|sweats|flushes|all)|"
        r"(?:my temperature|temp) (?:is |has |was )?(?:\w+ )?(?:up|high|raised|spiked)|"
        r"(?:^|(?<=[.,] ))(?:38|39|40)\.\d (?:this morning|today|tonight|last night)|"
        r"burning up (?:and|with|,)|(?:raised|elevated) (?:temp|temperature)|"
        r"(?:forehead|i am) (?:is )?burning(?: up(?! the)| hot|$)|"
        + near(r"shiver\w*|chills|the shakes", r"aches|achy|aching|sweats|sweating|hot|boiling", 5),
        unless=r"outside|venue|arena|weather|forecast|gym|hall|sauna|bath|plunge|shower\w*|core",
    ),
    Sign(
        "bone_pain",
        near(
            rf"{BONE}|navicular|pelvis|sacrum|rib",
            r"(?<!at )(?:a|one|same|this|that|sore|tender|painful) (?:(?!good|bad)\w+ )?(?:spot|"
            r"point|place)"
            r"(?! (?:left|to))|"
            r"(?:when|if) i (?:press|tap|poke|touch|push on)|(?<!sore )at night|wakes me|coin|"
            r"thumb|focal",
            9,
        ),
        needs=rf"{HURT}|tender\w*|sore|sharp|kills|stab\w*",
        unless=r"blisters?|rub\w*|callus\w*|bruise\w*|flexors?|plantar|cramps?|hot spot",
    ),
    Sign(
        "bone_pain",
        near("bones?", rf"{HURT}|tender\w*|sore", 8),
        unless=r"bone (?:tired|dry|broth|idle)|(?:sit|hip|collar) bones?|to the bone|old bones|"
        r"healed|years? ago|last year",
    ),
    Sign(
        "missed_periods",
        near(
            _MENSES,
            r"los[et]|losing|stop\w*|awol|gone|disappear\w*|vanish\w*|absent|skip(?:ped|ping)|"
            r"(?:doesnt|dont|didnt|not|hasnt|havent|never) (?:\w+ )?(?:come|coming|came|arriv\w+|"
            r"seen|had|show\w*|return\w*)|(?:\w+ )?months (?:ago|without)|"
            r"(?:\w+ )?(?:months|weeks) late",
            3,
            r"cramps|pain|on|during|when|because",
        )
        + r"|havent come on (?:in|for|since)|no (?:cycle|menses|bleed\w*|menstruation) (?:since|"
        r"for|in)",
        unless=r"menopaus\w+|iud|coil|implant|the pill|mirena|class|bike|to work|stops? me|"
        r"stop training|"
        r"(?:rest|recovery|taper|bird|entry|booking|training|build|base|refund|trial|long|short|"
        r"work) (?:periods?|cycles?)|strength|fitness|weight (?:on|during)",
    ),
    Sign(
        "pregnancy",
        r"(?:expecting|waiting(?: for)?|carrying(?! my)) (?:a |my |our )?(?:first |second |third )?"
        r"(?:baby|child|twins)|expecting (?:my|our) (?:first|second|third)(?= in| [.,]|$)|"
        r"baby (?:is )?(?:due|coming|arriv\w+)|with child|"
        r"baby (?:in (?:my|the) (?:belly|tummy)|inside|on board)|knocked up|"
        r"i am due (?:in|on) (?!(?:the|a|at|for|work)\b)\w+|my due date|"
        r"having (?:twins|triplets|a (?:little )?(?:boy|girl))|"
        r"two lines on (?:the|a) (?:test|stick)|"
        r"(?:[3-8] months|[1-3]\d weeks) (?:gone|along)|(?:my|with a|growing) bump(?! (?:on|in|"
        r"up))|"
        r"(?:my|the) midwife|morning sickness|(?:pre|ante) ?natal|eating for two|gestation\w*|"
        r"(?:12|20) week scan|(?:mum|mom) to be|in the family way",
        unless=r"wife|wifes|girlfriend|sister|friend|daughter|we are|plan|block|stroller|buggy",
    ),
)
