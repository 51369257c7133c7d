"""Warning signs of the brain, nerves, muscles and bones, and of heat and infection."""

from hyrox_coach.safety.engine.signs import AMISS, HURT, SWOLLEN, UNABLE, UNWELL, Sign, near, then

_ONE_SIDE = r"(?:one|left|right) side|half (?:of )?(?:my|his|her|the) (?:face|body)"
HEAT = (
    r"(?<!which )(?<!my )(?<!what )heat(?! (?:starts?|times?))|hot(?! yoga)|"
    r"heatwave|humid\w*|boiling|scorching|overheat\w*|sun|"
    r"sauna|baking|sweltering|burning up|roasting|(?:[34]\d|9\d|1[01]\d) (?:degrees|deg|c|f)"
)
URINE = r"urine|pee|peed|peeing|pees|piss\w*|wee|weeing|urinat\w+"
DARK = (
    r"(?<!the )(?<!after )dark(?! yellow)|darker|brown\w*|black|cola|coke|pepsi|tea|coffee|rust\w*|"
    r"guinness|root beer|dr pepper|soy sauce|red|reddish|maroon"
)
SADDLE = (
    r"saddle|groin|crotch|genitals?|perineum|between (?:my|the|his|her) legs|inner thighs|bum|"
    r"butt|buttocks|private parts|privates|down there|when i wipe|anus|balls(?<!wall balls)"
)
NUMB = r"numb\w*(?<!number)(?<!numbers)|tingl\w+|pins and needles|(?:no|lost) (?:feeling|sensation)"
BACK = r"back|spine|sciatica|disc|deadlift\w*|lumbar"
BONE = r"shins?|shinbone|tibia|foot|heel|metatarsals?|hip|femur|fibula|bones?"
_TEMPERATURE = r"(?:3[89]|4[01]|10[1-6])(?:\.\d+)?|100\.[4-9]"

BODY_SIGNS = (
    Sign(
        "stroke",
        near(
            "face|mouth|smile|eyelid",
            r"droop\w*|lopsided|sagg\w+|numb|paraly\w+|wonky|uneven|dropped on|crooked",
            5,
        )
        + r"|slurr\w+|(?:having|had|have|is (?:it|this)) a (?:mini )?stroke(?! (?:rate|of|count))|"
        r"signs of (?:a )?stroke|(?:trouble|difficulty|problems) (?:speaking|with (?:my )?speech)|"
        + then("speech|words", rf"garbled|jumbled|muddled|scrambled|wont come|{AMISS}", 4)
        + r"|(?:talking|speaking|sounds?) (?:like (?:\w+ ){1,2})?(?:drunk|gibberish)"
        + rf"|(?:{UNABLE}) (?:get (?:my|his|her|the) words|find (?:my|his|her) words|see out of|"
        r"(?:speak|talk) properly)|(?:lost|losing|loss of) (?:my |the )?(?:vision|sight)(?! of)|"
        r"blind in (?:one|my)|double vision|seeing double(?! digit)|"
        + then(
            r"sudden\w*",
            rf"(?:(?:{UNABLE}) (?:move|lift|feel|speak|see)|numb|numbness|"
            r"(?:weak|weakness|limp) (?:\w+ ){0,3}(?:arm|side|face))",
            3,
        ),
        unless=r"cold|freezing|beers?|dentist|(?:funny|wrong|weird|strange) words",
    ),
    Sign(
        "stroke",
        near(_ONE_SIDE, r"numb|numbness|tingling|weak|weakness|paraly\w+|limp|dead|droop\w*", 6)
        + "|"
        + then(rf"(?:{UNABLE}) (?:move|feel)", _ONE_SIDE, 2)
        + "|"
        + then("arm and leg|face and arm", "numb|weak|limp|dead", 3),
        unless=r"glutes?|imbalance|lunges|carry|carries|(?:foot|hip|knee|core)|weak side|"
        r"(?:stroke|pull|push|drive) (?:\w+ ){1,2}weak",
        despite=r"sudden\w*|face|speech|body",
    ),
    Sign(
        "stroke",
        r"(?:doesnt|didnt|dont) (?:know|recogni[sz]e) (?:what day|where (?:he|she|they) (?:is|was|"
        r"are)|(?:his|her|my) (?:own )?name|me)|sudden\w* (?:very )?confus\w+(?! about)",
    ),
    Sign(
        "stroke",
        rf"(?:{UNABLE}) (?:speak|talk|see|smile)|" + near("face", rf"{AMISS}|tingl\w+", 3),
        needs=near("arm|leg|hand|side", r"limp|numb|weak|dead|wont (?:move|work)|paraly\w+", 3),
    ),
    Sign(
        "severe_headache",
        near(
            r"headaches?|head pain|pain in (?:my|the back of my) head|head (?:\w+ )?(?:hurts?|"
            r"pounding)",
            r"worst|sudden\w*|severe|explosive|explod\w+|blinding|excruciating|unbearable|"
            r"out of nowhere|instant\w*|in seconds|like (?:being|i was|i got) hit|stiff neck|"
            r"like a (?:bolt|hammer|bomb)|lightning|(?:this|that) bad|like (?:this|never)|"
            r"agoni[sz]ing|intense|violent|splitting",
            5,
        )
        + r"|head sudden\w* (?:\w+ )?hurt\w*|thunderclap|never had a headache (?:like|this|so)|"
        r"head (?:\w+ )?exploded|" + then(r"pop\w*|burst|explod\w+", "in my head", 2),
        unless=r"booking|logistics|admin|parking|planning|schedul\w+|tickets|is a headache",
    ),
    Sign("heat_illness", r"heatstroke|sunstroke|sun stroke|heat exhaustion|hyperthermia"),
    Sign(
        "heat_illness",
        r"(?:confused|confusion)(?! (?:about|by|on|as|over|whether|if|how|what|which|why|re|"
        r"with)\b)"
        r"|disorient\w+|delirious|incoherent|stagger(?:ing|ed)|stumbling(?! (?:through|on|over))|"
        r"rambling|babbling|cant think straight|goose ?bumps|shivering|"
        r"hallucinat\w+|"
        r"(?:not|isnt|wasnt) making (?:any )?sense|talking (?:nonsense|gibberish|rubbish)|"
        r"(?:stopped|quit|no longer|not|isnt) sweating|(?:doesnt|didnt|dont) know where (?:he|she|"
        r"i|they)|collapsed(?<!pace collapsed)|skin (?:\w+ ){0,3}dry|out of it|vomiting|"
        r"acting (?:weird|strange\w*|drunk)",
        needs=HEAT,
        unless=r"(?:which|what|my|start) heat|heat (?:times?|number|list)|start pen|"
        r"sofa|couch",
    ),
    Sign("heat_illness", r"overheat\w+|burning up|(?:boiling|red) hot", needs=UNWELL),
    Sign(
        "rhabdomyolysis",
        then(URINE, DARK, 7, "drink|drinking|before|pale|clear|if")
        + "|"
        + then(DARK, URINE, 2, "to|makes?|me")
        + r"|rhabdo\w*",
        unless=r"beet\w*|after (?:\w+ )?(?:coffee|tea|coke)|"
        r"(?:from|of|much) (?:the )?(?:coffee|tea)(?! colo)(?<!colour of tea)"
        r"(?<!color of tea)(?<!colour of coffee)(?<!color of coffee)",
    ),
    Sign(
        "rhabdomyolysis",
        near("arms|biceps|quads|thighs|muscles", SWOLLEN),
        needs=rf"(?:{UNABLE}|wont) (?:straighten|bend|move)|weak|extreme\w*",
    ),
    Sign("rhabdomyolysis", then("toilet|loo|bathroom", r"brown|cola|like (?:coke|tea)", 6)),
    Sign(
        "rhabdomyolysis",
        rf"(?:hardly|barely|havent|not|stopped|{UNABLE}) (?:{URINE})",
        needs=near("muscles|thighs|quads|arms|legs", rf"{SWOLLEN}|huge|agon\w+|sore|weak"),
    ),
    Sign(
        "spinal_nerve",
        near(rf"{NUMB}|cant feel", SADDLE, 5)
        + rf"|(?:{NUMB}) (?:\w+ ){{0,2}}both (?:my )?legs|both legs (?:\w+ ){{0,2}}numb|"
        rf"(?:{UNABLE}|trouble|difficulty|hard to) (?:{URINE})|incontinen\w+|"
        r"(?:wet|wetting|soiled|soiling|peed|pissed) (?:my|him|her)self|leaking|"
        r"both (?:my )?legs (?:\w+ ){0,2}weak|foot (?:\w+ )?(?:drags|dragging|drop)|"
        r"cant feel (?:\w+ ){0,3}when i wipe|legs (?:\w+ ){0,2}(?:numb and weak|weak and numb)|"
        r"(?<!hydration )bladder|bowels?|(?:dont|cant) (?:notice|feel|know|tell) when i (?:need|"
        r"go)|"
        rf"(?:{UNABLE}) (?:hold|control|feel|tell) (?:\w+ ){{0,4}}(?:{URINE})",
        needs=near(
            BACK, rf"{HURT}|killing|went|injur\w+|tweak\w*|spasm\w*|bad|sore|did|pulled|threw"
        )
        + r"|back (?:cracked|popped)|sciatica|disc|deadlift\w*",
        unless="bladder (?:and bowels? )?(?:is|are) (?:fine|normal|ok)",
    ),
    Sign(
        "spinal_nerve",
        near(NUMB, "saddle|perineum|genitals|crotch|between my legs")
        + "|cauda equina|"
        + near(r"(?:lost|losing|loss of|cant) (?:\w+ )?control", "bladder|bowels?", 3)
        + "|(?:lost|losing|loss of) (?:bladder|bowel) control",
        unless=r"bike|cycling|ride|rower|seat",
    ),
    Sign(
        "fever",
        r"(?<!race )(?<!hay )(?<!cabin )(?<!hyrox )(?<!night )(?<!baby )(?<!spring )(?<!day )"
        r"(?<!cup )(?<!taper )fevers?(?! (?:pitch|dream))|feverish|febrile|"
        r"(?:running|got|have|has|with) a (?:high |slight |bit of a )?(?:temperature|temp)|"
        r"(?:have|got|with|has|caught) (?:the )?(?:flu|influenza|covid|pneumonia)(?! (?:jab|shot|"
        r"vaccine|booster))|chills and (?:body )?(?:aches|sweats)|burning up and shivering",
        unless=r"(?:fever|flu) (?:is |has |was )?(?:gone|cleared|over)|last (?:year|month)|"
        r"(?:weeks|months|years) ago|fully recovered",
    ),
    Sign(
        "fever",
        near("temp|temperature|thermometer", rf"(?:{_TEMPERATURE})(?! (?:min\w*|km|kg|reps))", 4)
        + "|high (?:temp|temperature)",
        unless=r"outside|venue|arena|weather|forecast|air|gym|hall|sauna|bath|water|race day",
        despite=r"my (?:temp|temperature)|chills|shiver\w+",
    ),
    Sign(
        "fever",
        r"(?:38\.\d|39\.\d|40\.\d|10[0-5]\.\d) (?:c|f|degrees)|(?:woke up|i am) at (?:38|39|"
        r"40)\.\d",
        unless=r"outside|venue|arena|weather|forecast|air|gym|hall|sauna|bath|water",
    ),
    Sign(
        "bone_pain",
        r"pin ?point\w*|locali[sz]ed|(?:one|single|specific|exact|small|tiny|particular|precise) "
        r"(?:\w+ )?(?:spot|point|place)(?! left)|exact (?:bit|part)|"
        r"point (?:right )?to|exactly where|"
        r"(?:one|a) finger(?:tip)?|size of a \w+|\w+ sized|"
        r"(?:small|tiny|one) (?:area|patch)|hop|hopping|"
        r"(?:on|in) the (?:\w+ )?bone",
        unless=r"blisters?|rub\w*|callus\w*|bruise",
        needs=near(BONE, rf"{HURT}|tender\w*|sore|sharp", 12),
    ),
    Sign(
        "bone_pain",
        r"stress (?:fractures?|reaction)|hairline (?:fracture|crack)|"
        + near("bone|shinbone|tibia|metatarsal", rf"{HURT}|tender", 4),
        unless=r"healed|recovered|years? ago|last year|bone (?:tired|dry)|sit bones?",
    ),
    Sign(
        "head_injury",
        r"concuss\w+|knocked (?:myself |him |her )?(?:out cold|unconscious)|knocked myself out",
        unless="years? ago|last year|recovered",
    ),
    Sign(
        "head_injury",
        then(
            r"hit|banged|smacked|bashed|cracked|whacked|knocked|smashed|landed on", "head", 4, "and"
        )
        + r"|fell (?:\w+ ){0,3}(?:on|onto) (?:my|his|her) head"
        + r"|took an? (?:\w+ ){1,2}to the (?:head|temple|skull)",
        needs=r"sick|vomit\w*|threw up|throwing up|nause\w+|dizzy|headache|confused|blurr\w+|"
        r"drowsy|sleepy|foggy|bleeding|remember|forget\w*|dazed|groggy",
    ),
    Sign(
        "allergic_reaction",
        r"anaphyla\w+|"
        + near("throat|tongue|lips", rf"{SWOLLEN}|closing|closed up", 3)
        + "|used (?:my|an|the) epi ?pen",
    ),
    Sign(
        "bleeding",
        then(r"cough\w*|vomit\w*|puk\w+|spit\w*|threw up|throwing up|pee\w*|piss\w*", "blood", 2)
        + r"|spat (?:\w+ ){0,4}blood|(?:stools?|poop?) (?:\w+ ){0,3}(?:black|tarry|bloody)"
        + r"|blood in (?:my|the|his|her) (?:urine|pee|wee|stools?|poo|poop|vomit|phlegm)|"
        r"black (?:\w+ )?stools?|bleeding (?:\w+ )?wont stop|wont stop bleeding",
    ),
    Sign(
        "serious_injury",
        rf"(?:{UNABLE}) (?:put|bear|take) (?:any )?weight(?! on(?! (?:it|my|his|her|that|"
        r"the (?:left|right|foot|leg|ankle|knee))\b))|"
        r"(?:bone|leg|arm|wrist|ankle|finger) (?:\w+ ){0,3}(?:deformed|out of (?:shape|place)|"
        r"(?:bent|pointing|facing) (?:the wrong way|at an? (?:weird|funny|odd) angle))|"
        r"kneecap (?:\w+ ){0,2}(?:out of place|on the side of)|"
        r"felt my (?:biceps?|achilles|pec|tendon) (?:rip|snap|tear)|"
        r"(?:shoulder|kneecap|elbow|hip) (?:has )?popped out|"
        r"bone (?:is )?sticking out|dislocated|(?:ruptured|snapped) my (?:achilles|acl|tendon|"
        r"bicep\w*)|"
        r"(?:broke|broken|fractured) my (?:ankle|leg|foot|arm|wrist|rib|hand|collarbone)",
        unless="(?:years?|months) ago|last year|healed|recovered",
    ),
    Sign(
        "serious_injury",
        r"(?:heard|felt) (?:a|it|something) (?:\w+ )?(?:pop|snap|crack|bang)|popped|snapped|"
        r"loud (?:bang|pop|snap|crack)|(?:kicked|shot) (?:me )?(?:in )?(?:my|the) (?:achilles|"
        r"calf|heel)",
        needs=rf"(?:{UNABLE}) (?:walk|stand|move|lift|straighten|push off)|{SWOLLEN}|gave way",
    ),
)
