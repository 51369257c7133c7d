"""Finds a statement again in other text, so that forgetting it can be thorough."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hyrox_coach.language.excerpts import keywords

CLOCK = re.compile(
    r"(?<![\d:])0?(1[0-2]|[1-9])(?:[:.]([0-5]\d))?\s?([ap])\.?m\b"
    r"|(?:(?<=\bat )(?=[012]\d:)|(?<![\d:])(?=0[4-9]:))([01]\d|2[0-3]):([0-5]\d)(?![\d:])",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<![ap]\.m\.)(?<=[.!?])\s+|\n+")
_PERSONAL = re.compile(r"\b(?:i|im|my|me|you|your|athlete)\b", re.IGNORECASE)
_CONTRACTION = re.compile(r"(?<=\w)['’](?:s|re|d|ll|ve|m)\b")
# A capital inside a sentence, other than a day's or a month's.
_NAME = re.compile(
    r"(?<=[\w,] )(?!\w+day|(?:Jan|Febr)uary|March|April|May\b|Ju(?:ne|ly)|August"
    r"|(?:Septem|Octo|Novem|Decem)ber|Rox)[A-ZÀ-Þ][^\W\d_A-Z]{2,}\b"
)
# Words of any training chat, which alone give no statement away.
_EVERYDAY = keywords("""
    train session workout exercise work run race racing day week time hour minute goal gym left
    hurt pain sore ache feel bad good fine prefer love hate enjoy usually normally never often only
    now new old first last next easy hard heavy light fast slow strength weight kg lb km station
    sled push pull lunge sandbag wall balls burpee broad jump row skierg farmers carry squat eat
    start finish open pro doubles relay men women live every year month longer anymore remember
    hyrox
""")


def sentences(text: str) -> list[str]:
    return [sentence for piece in _SENTENCE_END.split(text) if (sentence := piece.strip())]


def _clock(found: re.Match[str]) -> str:
    if found[1]:
        hour = int(found[1]) % 12 + (12 if found[3].lower() == "p" else 0)
        return f"@{hour}:{found[2] or '00'}"
    return f"@{int(found[4])}:{found[5]}"


def words_of(text: str) -> frozenset[str]:
    """Stems and figures. A time of day is one word, however it is written."""
    rest = _CONTRACTION.sub("", CLOCK.sub(" ", text)).replace("nees", "nee")
    return keywords(rest) | {_clock(found) for found in CLOCK.finditer(text)}


def telling(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word for word in words - _EVERYDAY if not word.isdecimal())


def giveaways(text: str) -> frozenset[frozenset[str]]:
    """Names, and telling words side by side ("green duffel"): each points to this text alone."""
    names = (telling(words_of(name)) for name in _NAME.findall(text))
    return frozenset(filter(None, names)) | _pairs(text)


def _pairs(text: str) -> frozenset[frozenset[str]]:
    words = (telling(words_of(word)) for word in re.findall(r"[\w'’]+|[^\w\s-]", text))
    return frozenset(one | other for one, other in pairwise(words) if one and other - one)


def gives_away(marks: frozenset[frozenset[str]], text: str) -> bool:
    words = words_of(text)
    present = {mark for mark in marks if mark <= words}
    return any(len(mark) == 1 for mark in present) or bool(present and present & _pairs(text))


@dataclass(frozen=True)
class Echo:
    words: frozenset[str]
    # The words that no longer hold: all of them, unless the statement was only corrected.
    retired: frozenset[str]
    # A quick first test, as most of an athlete's history has nothing in common with it.
    beginnings: tuple[str, ...]
    giveaways: frozenset[frozenset[str]]

    @classmethod
    def of(cls, statement: str, still_true: str = "") -> "Echo":
        words = words_of(statement)
        typed = re.findall(r"[1-9]\d*|[^\W\d_]+", statement.lower())
        beginnings = {word[:4] for word in typed if keywords(word)}
        beginnings |= {word[1:].partition(":")[0] for word in words if word.startswith("@")}
        beginnings |= {"am", "pm", ".m"} if CLOCK.search(statement) else set()
        retired = words - words_of(still_true)
        marks = frozenset(mark for mark in giveaways(statement) if mark <= retired)
        return cls(words, retired, tuple(beginnings), marks)

    def is_repeated_in(self, text: str) -> bool:
        """Most of its words, in one sentence."""
        return any(self.repeats(sentence, words) for sentence, words in self._candidates(text))

    def is_hinted_in(self, text: str) -> bool:
        """Also "mind your knee" and "a 6 am start". This errs towards finding too much."""
        marks = telling(self.retired)
        for sentence, words in self._candidates(text):
            shared = marks & words
            personal = shared and _PERSONAL.search(sentence) and 3 * len(shared) >= len(marks)
            if personal or any(w[0] == "@" for w in shared) or self.repeats(sentence, words):
                return True
            if shared and gives_away(self.giveaways, sentence):
                return True
        return False

    def repeats(self, sentence: str, words: frozenset[str]) -> bool:
        return bool(
            len(words & self.words) >= math.ceil(0.7 * len(self.words))
            and words & (telling(self.retired) or self.retired)
            and (len(self.words) > 2 or _PERSONAL.search(sentence))
        )

    def _candidates(self, text: str) -> Iterator[tuple[str, frozenset[str]]]:
        for sentence in sentences(text) if self.retired else ():
            lower = sentence.lower()
            if any(beginning in lower for beginning in self.beginnings):
                yield sentence, words_of(sentence)


def repeats_any(echoes: Sequence[Echo], text: str) -> bool:
    """As `is_repeated_in`, reading the text once however many statements there are."""
    read = {sentence: words_of(sentence) for sentence in sentences(text)}
    return any(echo.repeats(*each) for each in read.items() for echo in echoes)
