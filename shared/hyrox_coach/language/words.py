"""A message as plain words: lower case, no accents, slips mended, and one word for each "not"."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hyrox_coach.language.wording import word_set

Gap = Literal["", ",", ".", "?"]

# A word one slip away from one of these is read as it.
_KEY_WORDS = word_set("""
    chest heart tight tightness pressure crushing squeezing discomfort painful hurts hurting
    breath breathe breathing breathless wheezing faint fainted fainting collapsed unconscious
    consciousness unresponsive seizure dizzy dizziness lightheaded palpitations irregular heartbeat
    fluttering skipping arrhythmia murmur cardiomyopathy myocarditis slurred slurring drooping
    headache confused disoriented heatstroke urine rhabdo rhabdomyolysis swollen swelling numbness
    bladder fever feverish temperature fracture period periods laxatives bulimia anorexia suicidal
    suicide myself pregnant pregnancy trimester concussion anaphylaxis shoulder hamstring achilles
    ankle ankles elbow wrist fasciitis injured sprained blacked dislocated overdose paracetamol
    ibuprofen vomiting vomited bleeding testicle tongue throat stomach vision ruptured
""")
_REAL_WORDS = word_set("""
    cheat chess crest chests cheet heat hear heard hearts hearty hears tights taught pressured
    pressures crashing cruising crushed rushing huts hunts hurt hurls hunting hurling breadth
    breaths breathed breathes breather breathy breach breaching faints flint fain collapse collapses
    seizures fizzy ditzy heartbeats flattering flustering slipping skimming skimping skinning
    murmurs slurped slurping dropping drooling headaches confuse confuses smelling spelling selling
    swilling fewer fevers temperatures fractured fractures laxative bulimic anorexic suicides should
    shoulders hamstrings angle angles anklet elbows wrists waist wrest writ injure injures insured
    strained blocked backed blanked blacken fasting shelling skipper blader breathless hert
    overdone overdosed overdoes blending breeding blessing threat testicles visions dislocate
    rupture dislocates shipping sipping squeaking pleasure
""")
_READ_AS = {
    typed: tuple(meant.split())
    for meant, spellings in {
        "not": "dont doesnt didnt isnt arent wasnt werent havent hasnt hadnt aint wont wouldnt",
        "cant": "cannot couldnt cnat cnt couldent",
        "i am": "im",
        "i have": "ive",
        "he is": "hes",
        "she is": "shes",
        "there is": "theres",
        "what is": "whats",
        "it is": "its",
        "pain": "pian pane pai pains painn pan paim pein oain",
        "chest pain": "chestpain chestpains",
        "tight": "tite",
        "faint": "feint",
        "fainted": "fanted feinted",
        "calf": "claf calfe",
        "calves": "calfs",
        "murmur": "murmer",
        "knee": "kne knne kene",
        "numb": "nmub",
        "swollen": "swolen swelled",
        "stroke": "strok",
        "pregnant": "preg preggo preggers prego",
        "passed": "pased passd pasd passsed",
        "dizzy": "dizzie dissy",
        "have": "hav",
        "want to": "wanna",
        "going to": "gonna",
        "with": "w",
        "and": "n &",
        "heart": "hart hert",
        "heartrate": "rhr",
        "because": "cos coz cuz bc",
    }.items()
    for typed in spellings.split()
}
_JOINED = {
    tuple(typed.split()): meant
    for meant, spellings in {
        "not": "do not, does not, did not, is not, are not, was not, were not, have not, has not, "
        "had not, will not, am not, no longer, don t, didn t, doesn t, isn t",
        "cant": "can not, could not, can t, unable to, struggling to, struggle to, struggled to, "
        "can barely, can hardly, could barely, could hardly, not able, cant to, cant really, "
        "cant even, cant seem",
        "lightheaded": "light headed, light headedness",
        "myself": "my self",
        "heartbeat": "heart beat",
        "heartrate": "heart rate, pulse rate, my hr, resting hr",
        "headache": "head ache",
        "heatstroke": "heat stroke, sun stroke",
        "breastbone": "breast bone",
        "blackout": "black out",
        "ribcage": "rib cage",
    }.items()
    for typed in spellings.split(", ")
}
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u00ad\u200b-\u200d])++"
_TOKEN = re.compile(
    rf"(?P<word>[ap]\.m\b\.?|{_LETTERS}(?:['’‘`´](?:s|t|m|d|ve|ll|re)\b)?"
    r"|\d++(?:[.,:]\d++)?|&)|(?P<stop>[.!?;\n…]++)|[,:()—–]|(?<=\s)-(?=\s)",
    re.IGNORECASE,
)
_UNSEEN = re.compile("['’‘`´\u0300-\u036f\u00ad\u200b-\u200d]")
_WITH_S = re.compile("(.+)['’‘`´][sS]")
_IS = word_set("hes shes its theres whats")
_STRETCHED = re.compile(r"(.)\1\1+")
_LONGEST_WORD, _LONG_WORD = 30, 11


class Word(NamedTuple):
    text: str
    start: int
    end: int
    gap: Gap
    """The strongest punctuation between it and the word before."""


def read_words(text: str) -> list[Word]:
    words: list[Word] = []
    gap: Gap = "."
    for token in _TOKEN.finditer(text):
        if not token["word"]:
            if token["stop"] and gap != "?":
                gap = "?" if "?" in token["stop"] else "."
            gap = gap or ","
            continue
        for plain in _plain(token["word"][:_LONGEST_WORD]):
            if words and not gap and (joined := _JOINED.get((words[-1].text, plain))):
                words[-1] = words[-1]._replace(text=joined, end=token.end())
            else:
                words.append(Word(plain, *token.span(), gap))
            gap = ""
    return words


def folded(word: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", word.replace("´", "")).casefold())


@lru_cache(maxsize=16384)
def _plain(typed: str) -> tuple[str, ...]:
    if typed[0].isdecimal():
        return (re.sub(r",(?=\d{3})", "", typed).replace(",", "."),)
    word = _STRETCHED.sub(r"\1\1", folded(typed))
    if (owner := _WITH_S.fullmatch(typed)) and word not in _IS:
        return _plain(owner[1])
    if word in _READ_AS:
        return _READ_AS[word]
    if len(word) < 4 or word in _REAL_WORDS or word in _KEY_WORDS:
        return (word,) if word else ()
    nearest = process.extractOne(
        word,
        _key_words_from(word[0]),
        scorer=OSA.distance,
        score_cutoff=2 if len(word) >= _LONG_WORD else 1,
    )
    return (nearest[0] if nearest else word,)


@lru_cache(maxsize=64)
def _key_words_from(letter: str) -> list[str]:
    """People rarely miss the first letter, and many real words differ only in it."""
    return sorted(word for word in _KEY_WORDS if word[0] == letter)
