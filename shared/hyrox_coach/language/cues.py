"""The small words that say who is meant, what is denied, and when or whether it happened."""

from functools import cache

from hyrox_coach.language.phrases import Lexicon, listed
from hyrox_coach.language.wording import word_set

ATHLETE = word_set("i me my myself mine we our ich ik je yo io eu")
OTHERS = word_set("he she him his her hers himself herself their someone somebody")
# Not a doctor or a coach, whose words are as a rule about the athlete.
PEOPLE = word_set("""
    mother mum mom father dad parent son daughter kid child children baby toddler wife husband hubby
    partner girlfriend boyfriend gf bf fiance fiancee brother sister bro cousin uncle aunt niece
    nephew grandad grandpa grandfather grandma granny gran nan grandmother friend mate buddy
    teammate colleague coworker boss neighbour neighbor roommate client member athlete runner guy
    girl man woman lady bloke lad dog cat people vater mutter freund freundin vader moeder vriend
    vriendin pere mere copain copine padre madre amigo amiga marido esposa amico amica marito moglie
""")
# After these a person is not the one that the clause is about: "running with my wife".
OBJECT_AFTER = word_set("with to for from by than like as told tell asked beat am not")
DETERMINERS = word_set("a an the my our his her this that some little old best training doubles")
JOINING = word_set("but because although though if unless whereas")
# These join clauses only before a new subject: "and I", not "legs and back".
MAY_JOIN = word_set("and so then plus also")
SUBJECTS = word_set("i my he she his her they we it now there")
REQUESTS = word_set("is are can could do does should please give make keep what how")

NEGATORS = word_set("""
    no not never without zero nor neither nicht kein keine keinen ohne nie niet geen zonder nooit
    pas jamais sans aucune nunca sin ni non senza nessun nao sem nem
""")
ALTERNATIVES = word_set("or nor oder noch ni ou o nem")
# Only these may stand between a negator and what it denies: "no idea why" denies nothing.
BRIDGE = word_set("""
    have has had having get gets got getting feel feels felt feeling been be any a an the ever
    really actually even once more experience experienced experiencing notice noticed sign signs
    history of kind sort real actual known at all currently suffer suffered from running in like my
    sharp unusual take taking use de me he ho tengo tenho sono mi suis eu ai
""")

_CUES = {
    # "Never had chest pain like this" reports it.
    "undenied": """
        like this/that, this/that/so bad/badly/much/strong, until, till, except, apart from,
        before today/now/this/yesterday, but (now/today) i do/did, today/now i do/did,
        but (now/today) it hit/started
    """,
    "still_denied": "anything like",
    "denied_after": "free, none, nope",
    "supposed": """
        what if, in case, hypothetically, suppose, supposing, imagine i/you/that, let/lets say, if,
        unless, whether,
        not want to, so (that) i not, trying/planning/hoping to get/become
    """,
    "not_supposed": """
        sure/know/idk/wondering/wonder/unsure/as/tell if/whether,
        ok/okay/bad/normal/safe/matter/train/run/race/exercise if
    """,
    "general": """
        what is/are/causes/means, which/what symptoms/signs, what does,
        sign/signs/symptoms/risk/risks/causes/chance/chances of/for,
        danger/dangers of, warning signs, red flags, prevent*, avoid*, protect*, first aid,
        difference between, can/could/does/do/will/would you/people/athletes/runners/women/someone,
        cause, lead to, give/gives/make/makes you, read/reading/heard about/that, article, podcast,
        tell me about, explain, how common/likely/rare, spot/recognise/recognize (a/the),
        afraid/scared/terrified/fear of, nervous about, myth, awareness, charity, research, study*
    """,
    "happens_to_me": "when/while/whenever/time i",
    "asked_about": "common, rare, a (real/big) risk/thing/concern/danger",
    "reported": """
        i (am) have/had/got/feel/felt/keep/think/was/just/cant/get/having/feeling/getting, i am, my,
        this, these, because, but, he/she is/has,
        have/has/had/got/having/showing (the) signs/symptoms,
        right now, happening
    """,
    "long_ago": """
        used to (get/have/be/train/suffer), last year/season/summer/winter/spring/autumn,
        as a baby/kid/child/teen/teenager/toddler/student, in my teens/twenties/youth/childhood,
        in/at (high) school/college/uni/university,
        when i was 1-30/young/younger/little/a/five/six/seven/eight/nine/ten,
        in the eighties/nineties, back in 1950-2030,
        in/during 1950-2030, in the 70/80/90, years/yrs/decades/months ago/back, in the past,
        long (time) ago, history of
    """,
    "ago": "ago/back",
    "past": "last week/month/weekend, weeks/week/month ago/back, at easter/christmas, over winter",
    "present": """
        now, still, again, since, today, tonight, yesterday, this morning/week/evening, last night,
        lately, recently, never used to, currently, keep/keeps, is/came back, these days, ever since
    """,
    "day": """
        today/tonight/tomorrow/yesterday, right now, last night,
        this morning/afternoon/evening/week/time/one
    """,
    "future": "will, tomorrow, next week/month/year, plan/planning to",
    "question": """
        how, what, which, when, where, why, who, is, are, am i, does, do i/you/we, did i/you,
        can, could, should, would, will, any
    """,
}


@cache
def cues() -> Lexicon:
    return Lexicon({name: listed(phrases) for name, phrases in _CUES.items()})
