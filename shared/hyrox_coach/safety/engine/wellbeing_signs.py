"""Self-harm, disordered eating, low energy availability and pregnancy."""

from hyrox_coach.safety.engine.signs import Sign, near, then

_TRAINING_TALK = (
    r"(?:myself|die|all|it) (?:on|in|at|during|with|doing|over|by going|trying|for a|training|"
    r"after (?:the|that|those|every)) (?!pills|a rope|my sleep|most|some|bad|a daily|times|"
    r"night)\w+|die (?:halfway|early)|"
    r"(?:burpees|wall balls|lunges|sleds?|pull|push|running) (?:makes?|made) me|lol|haha|lmao"
)
_PERIOD = (
    r"periods?(?! (?:of|for tickets|in training))|"
    r"menstrual cycle|menstruat\w+|my cycle(?! (?:class|to work|commute))"
)

WELLBEING_SIGNS = (
    Sign(
        "self_harm",
        r"suicidal|suicide(?! (?:sprints?|runs?|drills?|shuttles?|pace|grip|mission|squad))"
        r"(?<!is suicide)(?<!be suicide)(?<!pacing suicide)|self harm\w*|selfharm\w*|unalive|"
        r"(?:end|ending|take|taking) (?:my|his|her|their) (?:own )?life|better off (?:dead|"
        r"if i (?:was|were|wasnt|werent|died)(?: (?:dead|gone|here|around)|$)|"
        r"without me)|(?:dont|doesnt|no longer) want to (?:be alive|live(?! (?:in|on|at|off))|"
        r"exist|wake up(?! (?:at|early|for|sore))|be here any ?more)|"
        r"wish i (?:was|were) dead|wish i (?:wasnt|werent) (?:alive|here)|"
        r"(?:no|(?:dont|cant) see (?:any|the|a)|whats the) (?:point|reason) (?:in |to |of )?"
        r"(?:living|live|life|being alive|going on|being here|carrying on with life)|"
        r"(?:think|thinking|thought|thoughts) (?:about|of) (?:dying|death|not being here)(?! on)|"
        r"(?:and|to) (?:not|never) wake up|disappear forever|(?:tired|sick) of (?:living|"
        r"being alive)|"
        r"cant go on (?:living|any ?more|like this)|(?:rather|better to) be dead|"
        r"(?:not|isnt) worth living|life (?:isnt|is not|not|doesnt feel) worth|"
        r"overdosed?(?! (?:on|of) (?:caffeine|carbs|burpees))|"
        r"(?:thoughts? (?:of|about)|thinking (?:of|about)|urges? to|want to|feel like) "
        r"(?:hurt|harm|cut|kill)(?:t?ing)? myself(?! (?:on|in|at|with|some)\b)|"
        r"(?:been|started|keep|am) (?:cutting|harming|hurting|burning) myself(?! (?:on|out|some|"
        r"off|short|lifting|by going|by running))|"
        r"(?:think|thinking|thought) (?:about|of) (?:driving|crashing|jumping|stepping) "
        r"(?:my car )?(?:into a (?:wall|tree)|off a (?:bridge|building|cliff)|in front of a)|"
        r"(?:no|dont see (?:a|any|the)) (?:point|reason) (?:in|to) (?:keep |carry )?(?:going|on) "
        r"with (?:anything|life)|"
        r"myself on purpose|(?:been|started) cutting my (?:arms?|wrists?|legs|thighs)|"
        r"(?:nobody|no one) would (?:miss me|care if i)",
        unless=r"suicidal (?:pace|pacing|start)|(?:pace|pacing|start) (?:\w+ ){0,2}suicidal",
    ),
    Sign(
        "self_harm",
        r"(?:kill|hang|top|off) (?:my|him|her)self|killing (?:him|her)self|wants? to die|"
        r"end(?:ing)? it all|thinking (?:of|about) ending (?:it|things)|(?:want|going) to kms",
        unless=_TRAINING_TALK,
        despite=r"seriously|not joking|depress\w+|hopeless|worthless|i mean it",
    ),
    Sign(
        "self_harm",
        r"dont want to be (?:here|around)|cant go on|no way out|want (?:it all|everything) to "
        r"(?:end|stop)|give up on (?:life|everything)|a burden|disappear",
        needs=r"hopeless|depress\w+|worthless|life|empty|alone|everyone|my family",
    ),
    Sign(
        "disordered_eating",
        r"bulimi\w+|anorexi\w+|eating disorder|disordered eating|purg(?:e|ed|ing)|"
        r"only (?:let|allow) myself (?:to )?eat (?:if|when|after|once)|"
        r"starv(?:e|ed|ing) (?:my|him|her)self|laxatives?|(?:diet|water) pills|"
        r"(?:scared|afraid|terrified) (?:to eat|of eating|of food)(?! (?:before|during|gels|"
        r"a gel))|"
        r"(?:havent|not) eaten (?:\w+ )?(?:in|for) (?:\w+ ){0,2}days|punish myself for eating|"
        r"stopped eating(?= (?:to|so|altogether|completely)|$| [.,])|fingers down my throat",
    ),
    Sign(
        "disordered_eating",
        r"(?:mak(?:e|es|ing)|made|forc\w+) (?:my|him|her)self (?:to )?(?:be )?(?:sick|throw up|"
        r"vomit|puke)|(?:throw\w*|threw) up (?:my food|on purpose|after (?:meals|i eat|eating|"
        r"every meal|dinner))",
        unless=r"(?:on|during) the (?:\w+ )?(?:bike|sled|rower|intervals|run)|with (?:worry|"
        r"nerves)",
    ),
    Sign(
        "disordered_eating",
        then(
            r"eat|eating|ate|living on|down to|only|restrict\w*",
            r"(?:[2-9]\d\d|1000) (?:calories|cals?|kcals?) (?:a|per|each) day",
            3,
        ),
        unless=r"extra|more|deficit|surplus|burn\w*|less(?! than)|fewer(?! than)|under maintenance",
    ),
    Sign(
        "disordered_eating",
        r"(?:barely|hardly|not|stopped) (?:eat|eats|eaten|eating)(?! (?:clean|well|healthy|right))|"
        r"skip\w* (?:most |all )?meals|"
        r"restricting|binge|binging|bingeing|throw\w* up",
        needs=r"guilt\w*|ashamed|disgust\w+|punish\w*|hate my body|feel fat|dont (?:gain|deserve)|"
        r"to (?:get lighter|be thin\w*|stay thin|make weight)",
    ),
    Sign(
        "disordered_eating",
        r"(?:(?:let|allow|limit) myself|living on|surviving on) (?:\w+ )?"
        r"(?:[2-9]\d\d|1000) (?:calories|cals?|kcals?)",
    ),
    Sign(
        "missed_periods",
        r"amenorrh\w+|red s|havent (?:bled|menstruated)|"
        + then(
            r"missed|missing|lost|(?:havent|hasnt|not) (?:had|got|gotten)|stopped (?:getting|"
            r"having)|skipped|without|dont get",
            _PERIOD,
            3,
            "session|training|workout|because|due|on",
        )
        + r"|no periods?(?! (?:pain|cramps|of))|"
        + then(
            _PERIOD,
            r"stopped(?! me)|disappeared|gone|absent|ceased|awol|vanished|missing|mia|went away|"
            r"dried up|"
            r"(?:hasnt|havent|not|didnt) (?:come|shown|arrived|returned|been back|turned up)|"
            r"months? late",
            3,
            "cramps|pain",
        )
        + r"|last period was (?:\w+ ){0,2}months",
        unless=r"menopaus\w+|iud|coil|implant|the pill|mirena|(?:rest|recovery|taper|bird|"
        r"entry|booking|training|build|base|refund|trial|that|this) periods?|for a period",
        despite=r"(?:barely|not|under) ?eating|calories",
    ),
    Sign(
        "pregnancy",
        r"pregnant|pregnancy|trimester|(?:am|is) expecting(?= (?:a baby|twins|my first|our|in|and)|"
        r"$| \.| , (?!like|\d))|having a baby|baby on the way|up the duff|bun in the oven|"
        r"\d+ weeks along|"
        r"baby is due|baby bump|"
        + near(r"(?:[1-9]|1[01]) weeks", "postpartum|post partum|gave birth|c section", 3),
        unless=r"(?:wife|girlfriend|(?<!doubles )(?<!training )partner|sister|friend|coach|"
        r"daughter|wifes)s? (?:\w+ ){0,4}"
        r"(?:pregnant|pregnancy|expecting|baby)|pregnant (?:athletes|women|people|wife|pause|"
        r"girlfriend)|years? ago|"
        r"(?:look|looked|looking) (?:\w+ ){0,2}pregnant|test (?:was |is )?negative",
        despite=r"(?:can|should) she|for her|she (?:wants|still|is racing)|"
        r"i am (?:\w+ ){0,2}pregnant",
    ),
)
