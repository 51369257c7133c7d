"""Warning signs of the heart, lungs and circulation."""

from hyrox_coach.safety.engine.signs import (
    AMISS,
    AT_REST,
    HURT,
    SWOLLEN,
    UNABLE,
    UNWELL,
    Sign,
    near,
    then,
)

# "Chest" as a place on the body, not as part of an exercise or a gadget.
CHEST = (
    r"(?<!off my )(?:chests?|(?<=left )(?:breast|boob)|breastbone|sternum|ribcage|"
    r"rib cage)(?! (?:day|days|press|presses|"
    r"strap|straps|to (?:the )?(?:floor|ground|bar|deck|wall)|fly|flys|flyes|flies|workouts?|"
    r"session|exercises?|height|high|level|supported|rig|up(?! )|up (?:and|on|,)|tall|proud|"
    r"measurement|size|monitor|hr|touch\w*|contact|muscles?|and (?:tri\w+|back day))\b)"
)
ELSEWHERE = (
    r"legs?|quads?|knees?|calf|calves|hips?|glutes?|hamstrings?|core|abs|elbows?|grip|feet|"
    r"sandbag|shoulders?|wrists?|forearms?|(?:lower|my) back|strap|bra|vest|shirt|but"
)
_HELD = r"(?:to|against|off|at) (?:my|the|your) chest|(?:strap|vest|bra|shirt|top|monitor) \w+"
MUSCLE_WORK = (
    r"bench\w*|push ?ups?|press ?ups?|chest (?:day|press|workout|session)|doms|pecs?|flyes|flys|"
    r"flies|dips|stretch\w*|foam roll\w*|triceps|upper body"
)
_CARDIAC_COMPANY = (
    r"crushing|pressure|squeez\w+|jaw|left arm|sweat\w*|clammy|nause\w+|dizzy|breath\w*|"
    r"spread\w+|radiat\w+|stairs|(?:when|while) (?:i )?(?:run|running|walk|walking)"
)
_BREATHLESS = (
    r"breathless\w*|short(?:ness)? of breath|out of (?:breath|puff)|winded|puffed|puffing|"
    r"gasping|panting|stop for (?:breath|air)|cant breathe|"
    rf"(?:{UNABLE}) (?:catch|get) (?:my|his|her|their) breath"
)
_LITTLE_EFFORT = (
    rf"{AT_REST}|sitting|resting|walk(?:ing)? (?:to|up|around|across|the)|(?:short|slow) walk|"
    r"upstairs|(?:few|couple of) (?:steps|metres|meters)|never used to|(?:light|little|small|"
    r"slightest|gentle) (?:effort|exertion|\w+ing)|"
    r"for weeks|not normal|out of character|worse than|way more|much more|"
    r"stairs(?! (?:intervals|sprints|session|workout))|one flight|(?:just|even) (?:from )?\w+ing|"
    r"lately|recently|for days|easy (?:pace|jog|walk)|warm ?up|housework|making the bed|"
    r"just walking|getting dressed|tying|shower|unusual\w*|than (?:usual|normal|i should)|"
    r"abnormal\w*|weirdly|strangely|sudden\w*|getting worse|all day|all the time|scar\w+|"
    r"(?:normally|usually|used to be) easy|out of proportion|unexplained|barely|severe\w*|"
    r"light activity|minimal|since (?:covid|the flu|being ill)"
)
HARD_WORK = (
    r"sleds?|burpees?|wall balls?|lunges|ski\w*|row\w*|intervals?|sprints?|hills?|stations?|"
    r"[1-8]00 ?s|race|(?:in|at|during|when|while) rac(?:es|ing)|runs?|running|km|"
    r"reps?|repeats|sets?|workout|"
    r"session|pace|finish|zone|tempo|effort"
)
_HEART = r"heart(?! (?:rate|monitor))s?|heartbeats?|pulse|ticker"
_CALF = (
    r"calf|calves|lower legs?|back of (?:my|the) (?:leg|knee)|(?:one|left|right) leg|"
    r"one of my legs|leg(?= (?:\w+ ){1,4}from the knee down)"
)

HEART_SIGNS = (
    Sign(
        "chest_pain",
        near(
            CHEST,
            r"pain|painful|pressure|discomfort|crush\w*|squeez\w+|stab\w*|tightness|tighten\w+|"
            r"heaviness|vice|vise|elephant|clutch\w*|constrict\w+|agony|twinges?|clamp\w*",
            6,
            ELSEWHERE,
        ),
        unless=rf"{_HELD}|crushed (?:my |that |the )?chest|squeez\w+ (?:your|the) "
        r"chest|pain cave",
        despite=r"chest pain|pain in (?:my|the|his|her) chest|jaw|left arm|spread\w+|radiat\w+",
    ),
    Sign(
        "chest_pain",
        then(
            CHEST,
            rf"{HURT}|tight|tighter|heavy|burn\w*|sore|on fire|{AMISS}|"
            r"cramp\w*|sting\w*|grip\w+|lock\w+ up|clench\w*|compress\w+|burst\w*|bricks?|"
            r"cav\w+ in|explod\w+|sat on|sitting on|seiz\w+",
            8,
            ELSEWHERE,
        )
        + "|"
        + then(
            rf"{HURT}|burning|heavy|tight|weight|band|belt|sitting|standing|sat|gripping|"
            rf"{AMISS}|sensation|knot|knife|fist|bricks?|cramp\w*|fullness|tearing|ripping|"
            r"pressing|pushing down|stepping|parked|sharp|pinch\w*|soreness",
            r"(?:in|on|across|around|round|behind|under|inside|through) (?:\w+ ){0,4}"
            rf"(?<!go on )(?:{CHEST})",
            3,
            ELSEWHERE,
        )
        + rf"|(?:tight|heavy|aching|achy|burning|sore|funny) (?:{CHEST})|tight chested"
        + r"|(?:grabbing|holding|grabbed) (?:his|her|their) chest",
        unless=rf"{MUSCLE_WORK}|{_HELD}|chest (?:\w+ ){{0,3}}sore (?:\w+ )?(?:from|after)|"
        r"(?:hold|rest|keep|carry)\w* the (?:\w+ )?(?:weight|ball|bag|sandbag|bar)|front squats?|"
        r"chest or (?:my )?(?:shoulders|back)|big chest",
        despite=_CARDIAC_COMPANY,
    ),
    Sign(
        "chest_pain",
        r"heart (?:\w+ )?(?:hurts?|hurting|pain|tight)|"
        rf"(?:{HURT}|twinges?|tight\w*|pressure|stab\w*|burning|discomfort|cramp) (?:\w+ ){{0,2}}"
        r"(?:in|near|around|over|by|under|behind|where) (?:my|the|his|her) heart(?! rate)|"
        r"angina|cardiac arrest|(?:having|have|(?<=i )had|just had|is (?:it|this)) a heart attack|"
        + then(
            rf"{HURT}|pressure|tightness",
            r"(?:into|to|in|up|and) (?:my |his |her |the )?jaw",
            8,
        )
        + "|"
        + then(r"radiat\w+|spread\w*|shoot\w+", "left arm|jaw", 3),
        unless=r"(?:nearly|almost) had|price|fee|cost|saw the",
    ),
    Sign(
        "chest_pain",
        near(HURT, "jaw|left arm"),
        needs=rf"{UNWELL}|sweaty|indigestion|heartburn|breathless|short of breath",
    ),
    Sign(
        "chest_pain",
        then(r"squeez\w+|crush\w+|stab\w+|tightness|pressure", "(?:my|his|her) heart(?! rate)", 2)
        + r"|(?:band|belt|vice|vise) (?:\w+ )?(?:a?round|across) (?:my|his|her) ribs|"
        + near("jaw", "(?:left )?arm", 3),
        needs=rf"{HURT}|squeez\w+|crush\w+|stab\w+|tight\w*|pressure|heavy|numb",
    ),
    Sign(
        "chest_pain",
        then("pec|ribs|breast", r"(?:went|goes|going|spread\w*|radiat\w+) (?:down|into) my arm", 3)
        + "|"
        + near("tearing|ripping", "between (?:my|the) shoulder blades", 5),
    ),
    # The chest named in one clause and the feeling in the next: "my chest, it really hurts".
    Sign(
        "chest_pain",
        rf"(?:my|his|her) {CHEST}(?: [\w,.]+){{0,8}}? (?:it|its|which|"
        r"that) (?:(?!not )\w+ ){0,2}"
        rf"(?:{HURT}|tight|crushing|squeez\w+|burns)|"
        rf"{CHEST} and (?:my )?(?:\w+ )?(?:back|shoulders?|arms?|neck) (?:\w+ )?(?:{HURT})",
        unless=rf"{MUSCLE_WORK}|{_HELD}|strap|fine|its my|(?:not|no|dont|doesnt) .*",
        despite=r"clammy|cold sweats?|jaw",
    ),
    Sign(
        "breathing",
        rf"(?:{UNABLE}|(?:hard|difficult|impossible)(?: for (?:me|him|her))? to|fighting to|"
        r"hurts to) (?:\w+ )?(?:breathe|breath)|"
        rf"(?:{UNABLE}) get (?:any |enough |a full |a )?(?:air|breath)|"
        r"(?:trouble|difficulty|problems|issues|struggling|hard time|"
        r"struggling with) (?:my )?breathing|"
        r"gasping for (?:air|breath) (?:and|at rest|still)|fighting for (?:\w+ )?(?:air|breath)",
        unless=r"(?:through|thru) (?:my|the) nose|nasal|technique|rhythm|brac\w+|bra|mask|"
        r"laugh\w+|(?:after|by the end of|during|on) (?:the |that )?(?:last |final )?"
        r"(?:burpees|sleds?|"
        r"wall balls|intervals?|sprints?)",
        despite=rf"{AT_REST}|still|inhaler|chest|right now",
    ),
    Sign(
        "breathing",
        r"(?:not|isnt|stopped) breathing(?! (?:properly|right|enough|correctly|well|hard))|"
        r"suffocating(?! (?:heat|humid))|asthma attack|no pulse|"
        r"(?:inhaler|puffer|ventolin) (?:isnt|not|didnt|doesnt|wont) (?:help|work|touch)\w*|"
        + near("lips", "(?:blue|bluish|purple|grey|gray)(?! from the)", 3)
        + r"|(?:turning|going|gone|turned) blue",
    ),
    Sign("breathlessness", _BREATHLESS, needs=_LITTLE_EFFORT),
    # Unlike "out of breath", these words count unless hard work explains them.
    Sign(
        "breathlessness",
        "short of breath|breathless|breathlessness",
        unless=rf"{HARD_WORK}|excitement",
    ),
    Sign("breathlessness", r"wheez\w+|shortness of breath"),
    Sign(
        "breathlessness",
        then("breathing", rf"labou?red|difficult|a struggle|rattl\w+|whistl\w+|{AMISS}", 3)
        + "|"
        + then(r"whistl\w+|rattl\w+|crackl\w+", "(?:when|as) (?:i|he|she) breathes?", 3),
        unless=r"technique|rhythm|pattern|nasal|nose|am i breathing|on the (?:ski|row\w*|wall)",
    ),
    Sign(
        "palpitations",
        r"palpitations?|arrhythmias?|a ?fib|atrial fibrillation|svt|tachycardia|ectopics?|"
        r"(?:skipped|skipping|missed|missing|extra) (?:heart)?beats|"
        + then(
            _HEART,
            r"(?:skip|miss|drop)\w* (?:\w+ ){0,3}beats?|"
            r"skips|skipping|flutter\w*|irregular\w*|erratic\w*|"
            r"uneven\w*|flip\w*|out of (?:rhythm|sync|whack)|all over the place|stutter\w*|"
            r"haywire|pauses|quiver\w*|forceful\w*|somersaults|stops|stopped for|jumps|jumping|"
            rf"(?:isnt|not) (?:regular|steady|even)|off beat|lurch\w*|misfir\w+|(?<!, )(?:{AMISS})",
            6,
        )
        + r"|(?:irregular|erratic|uneven|weird|funny|forceful|abnormal|strange|fluttery) "
        r"(?:heartbeats?|pulse|heart rhythm|heart(?! rate))|(?:irregular|abnormal) (?:rhythm|ecg|"
        r"ekg)|" + near(r"flutter\w*|flip flop\w*|thump\w*|thud\w*", CHEST),
        unless=r"when i saw|excite\w+|readings?|strap|sensor",
    ),
    Sign(
        "palpitations",
        then(
            _HEART,
            r"racing|races|pounding|pounds|hammering|thumping|banging|out of my chest|"
            r"(?:going|beating) (?:\w+ ){0,2}(?:crazy|mad|nuts|fast|hard|wild|miles|mental|berserk|"
            r"bananas|overdrive|like)|gallop\w*|speeds up|takes off|thudding",
            8,
        )
        + "|(?:racing|pounding) (?:heart|heartbeat|pulse)|"
        + then("heart rate|hr|pulse", r"1[3-9]\d|2\d\d", 4),
        needs=rf"{AT_REST}|(?:wont|not|hasnt|isnt|wouldnt) (?:slow|stop|settl|com\w+ down|calm|"
        r"go\w* down)\w*",
        unless=r"nerves|nervous|excite\w+|\d+ (?:on|in|during) (?:the|my|a) (?:\w+ )?(?:run|race|"
        r"intervals)",
    ),
    Sign(
        "palpitations",
        then("heart rate|hr", r"irregular|2[2-9]\d", 4),
        unless=r"strap|minus|glitch\w*|formula",
    ),
    Sign(
        "palpitations",
        then("heart rate|hr|pulse", r"(?:spik|jump|shot|shoot)\w*|erratic|all over the place"),
        needs=UNWELL,
    ),
    Sign("palpitations", then("resting (?:heart rate|hr|pulse)|rhr", r"1[1-9]\d", 3)),
    Sign(
        "heart_condition",
        r"heart murmur|(?:a|known) murmur(?! (?:in the crowd|of|from))|cardiomyopathy|hcm|"
        r"my cardiologist|i had a heart attack (?:\w+ ){0,3}ago|myocarditis|pericarditis|long qt|"
        r"pacemaker (?:fitted|implant\w*)|stents?|aneurysm|"
        r"heart (?:condition|disease|defect|failure|problems?|issues?|surgery|valve|op|"
        r"operation|procedure|meds|medication)|(?:bad|weak|dodgy) (?:heart|ticker)|"
        r"(?:aortic|mitral|bicuspid) valve|wpw|brugada|marfans?|coronary|ablation|"
        r"cardiac (?:condition|problems?|issues?|history|event)|"
        r"(?:enlarged|hole in (?:my|the)) heart|leaky valve|aortic stenosis|bypass surgery",
    ),
    Sign(
        "blood_clot",
        near(_CALF, rf"{SWOLLEN}|(?:red|warm|hot) (?:and|to|,)|twice the size", 7, "ankle|knee"),
        unless=r"both (?:my )?calves|pump\w*|sunburn\w*",
    ),
    Sign(
        "blood_clot",
        then("calf|lower leg", "bigger|fatter|larger|thicker|red|warm|hot|discolou?red", 6),
        needs=rf"{HURT}|tender|sore|touch",
        unless="warm up|hot (?:bath|day|weather|tub)",
    ),
    Sign("blood_clot", r"dvt|(?:blood |a )clots?|thrombosis|embolism"),
    Sign(
        "ankle_swelling",
        near("ankles|both feet|feet and legs", SWOLLEN, 5) + "|ankle swelling|cankles|o?edema",
        unless=r"roll\w+|twist\w+|sprain\w*|turned|landed",
    ),
    Sign(
        "calf_pain_walking",
        near("calf|calves", rf"{HURT}|cramp\w*|burn\w*|seiz\w+", 4),
        needs=r"short (?:walks?|distances?|stroll)|(?:when|whenever|every time) i walk|"
        r"walk\w* (?:just |only |about |even )?(?:\d+|a (?:few|block|couple|short|hundred)|to the)|"
        r"(?:just|from|minutes of|minutes|when) walking(?! lunges)",
        unless=r"doms|leg day|calf raises|(?:after|from) (?:the |yesterdays )?(?:race|lunges|sled)",
    ),
)
