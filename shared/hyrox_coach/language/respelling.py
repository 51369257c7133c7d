"""Turns what people type into lower-case, respelled words with `,` and `.` between clauses."""

import re
import unicodedata
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA


def _word_list(words: str) -> tuple[str, ...]:
    return tuple(words.split())


# A word one slip away from one of these is read as it.
_KEY_WORDS = _word_list("""
    chest heart tight tightness pressure crushing squeezing discomfort painful hurts hurting
    breath breathe breathing breathless wheezing faint fainted fainting collapsed unconscious
    consciousness unresponsive seizure dizzy dizziness lightheaded palpitations irregular heartbeat
    fluttering skipping arrhythmia murmur cardiomyopathy myocarditis slurred slurring drooping
    headache confused disoriented heatstroke urine rhabdo rhabdomyolysis swollen swelling numbness
    bladder fever feverish temperature fracture period periods laxatives bulimia anorexia suicidal
    suicide myself pregnant pregnancy trimester concussion anaphylaxis shoulder hamstring achilles
    ankle ankles elbow wrist fasciitis injured sprained blacked
""")
# Real words that lie one slip from a key word.
_REAL_WORDS = frozenset(
    _word_list("""
    cheat chess crest chests cheet heat hear heard hearts hearty hears tights taught
    pressured pressures crashing cruising crushed rushing huts hunts hurt hurls hunting hurling
    breadth breaths breathed breathes breather breathy breach breaching faints flint fain fairt
    collapse collapses seizures fizzy ditzy heartbeats flattering flustering slipping skimming
    skimping skinning murmurs slurped slurping dropping drooling headaches confuse confuses
    smelling spelling selling swilling fewer fevers temperatures fractured fractures laxative
    bulimic anorexic suicides should shoulders hamstrings angle angles anklet elbows wrists waist
    wrest writ injure injures insured strained blocked backed blanked blacken fasting feint
    """)
)
_RESPELLINGS = {
    wrong: right
    for right, wrongs in {
        "pain": "pian pane pai pains painn pan paim pein oain",
        "tight": "tite",
        "chest": "chesticle",
        "faint": "feint",
        "fainted": "fanted",
        "cant": "cannot cnat cnt",
        "couldnt": "couldent",
        "calf": "claf calfe",
        "calves": "calfs",
        "knee": "kne nee knne kene",
        "numb": "num nmub",
        "swollen": "swolen swole swelled",
        "stroke": "stoke strok",
        "pregnant": "preg preggo preggers prego pregnent",
        "passed": "pased passd pasd passsed",
        "dizzy": "dizzie dissy",
        "have": "hav ive",
        "my": "ma mah",
        "want to": "wanna",
        "going to": "gonna",
        "with": "w",
        "weeks": "wks",
        "heart": "hart hert",
        "and": "n",
        "lightheaded": "headrush",
        "temp is": "temps",
    }.items()
    for wrong in wrongs.split()
} | {"ive": "i have", "im": "i am", "hes": "he is", "shes": "she is", "theres": "there is"}
_PHRASES = {
    "can not": "cant",
    "can t": "cant",
    "do not": "dont",
    "does not": "doesnt",
    "did not": "didnt",
    "have not": "havent",
    "has not": "hasnt",
    "will not": "wont",
    "could not": "couldnt",
    "is not": "isnt",
    "light headed": "lightheaded",
    "my self": "myself",
    "heart beat": "heartbeat",
    "heartrate": "heart rate",
    "head ache": "headache",
    "heat stroke": "heatstroke",
    "breast bone": "breastbone",
    "chestpain": "chest pain",
    "chestpains": "chest pain",
    "up stairs": "upstairs",
    "past out": "passed out",
}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_PHRASES)})\b")
_TOKEN = re.compile(r"(?P<word>\d{1,6}(?:\.\d{1,3})?|[a-z]+)|(?P<stop>[.!?;\n]+)|[,:()—–]|\s-\s")
_UNSEEN = re.compile("['’‘`\u0300-\u036f\u00ad\u200b-\u200d]")
_STRETCHED = re.compile(r"(.)\1\1+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LONGEST_WORD = 20
_LONG_WORD = 11


def normalise(text: str) -> str:
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKD", text.replace("´", "")).casefold())
    plain = _THOUSANDS.sub("", plain).replace("&", " and ")
    tokens = (
        _respell(token["word"][:_LONGEST_WORD]) if token["word"] else "." if token["stop"] else ","
        for token in _TOKEN.finditer(plain)
    )
    return _PHRASE.sub(lambda phrase: _PHRASES[phrase[0]], " ".join(tokens))


@lru_cache(maxsize=8192)
def _respell(word: str) -> str:
    if not word.isalpha():
        return word
    word = _STRETCHED.sub(r"\1\1", word)
    if word in _RESPELLINGS:
        return _RESPELLINGS[word]
    if len(word) < 4 or word in _REAL_WORDS:
        return word
    nearest = process.extractOne(
        word,
        # People rarely miss the first letter, and many real words differ only in it.
        [key for key in _KEY_WORDS if key[0] == word[0]],
        scorer=OSA.distance,
        score_cutoff=2 if len(word) >= _LONG_WORD else 1,
    )
    return nearest[0] if nearest else word


@cache
def words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
