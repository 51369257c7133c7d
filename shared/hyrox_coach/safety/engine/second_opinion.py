"""The second opinion where there is no language model: a small classifier on embeddings."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import mul

from hyrox_coach.language.marks import Clause, Marks
from hyrox_coach.language.phrases import Span
from hyrox_coach.language.sayings import Mention
from hyrox_coach.safety.engine.red_flags import SELF_HARM, UNWELL, RedFlag

# These bound the embedder's work on one message. The signs read all of it.
_PIECE_CHARS, _MOST_CHARS, _MOST_PIECES = 400, 1200, 14
_FEWEST_WORDS = 3
# In doubt the check is the general one, which does not leave out emergency care.
_CLEARLY_MORE = 1.5
# Each further piece is one more chance of a false alarm, so a long message must score higher.
_SHORT_WORDS, _PER_LOG_LENGTH = 25, 4


@dataclass(frozen=True)
class Layer:
    weights: Sequence[Sequence[float]]
    """A row for each output."""
    biases: Sequence[float]

    def __call__(self, inputs: Sequence[float]) -> list[float]:
        rows = zip(self.weights, self.biases, strict=True)
        return [sum(map(mul, row, inputs), bias) for row, bias in rows]


@dataclass(frozen=True)
class Opinion:
    agrees: bool = False
    """Enough to make a likely sign sure."""
    flag: RedFlag | None = None
    """What it sees by itself."""


@dataclass(frozen=True)
class Classifier:
    hidden: Layer
    output: Layer
    """The log odds, against harmless, of a bodily sign and of self-harm."""
    alone_above: float
    agrees_above: float

    def opinion(self, vectors: Sequence[Sequence[float]], words: int) -> Opinion:
        """A message scores as its worst piece."""
        if not vectors:
            return Opinion()
        odds = (self.output([max(unit, 0) for unit in self.hidden(each)]) for each in vectors)
        bodily, self_harm = max(odds, key=max)
        score = max(bodily, self_harm) - length_penalty(words)
        flag = SELF_HARM if self_harm > bodily + _CLEARLY_MORE else UNWELL
        return Opinion(score > self.agrees_above, flag if score > self.alone_above else None)


def length_penalty(words: int) -> float:
    return _PER_LOG_LENGTH * math.log(max(words / _SHORT_WORDS, 1))


def pieces_of(marks: Marks, dismissed: Collection[Mention]) -> list[str]:
    """Each sentence, and a short message whole, less the clauses whose sign was dismissed."""
    left_out = {marks.clause_of[place].words for each in dismissed for place in range(*each.words)}

    def typed(clauses: Sequence[Clause]) -> str:
        kept = [each.words for each in clauses if each.words not in left_out]
        if sum(end - start for start, end in kept) < _FEWEST_WORDS:
            return ""
        if len(kept) == len(clauses):
            kept = [Span(kept[0].start, kept[-1].end)]
        return " ".join(", ".join(map(marks.typed, kept)).split())

    sentences = [text[:_PIECE_CHARS] for text in map(typed, marks.sentences())]
    whole = [text] if len(text := typed(marks.clauses)) <= _PIECE_CHARS else []
    pieces = list(filter(_is_prose, dict.fromkeys([*whole, *sentences])))
    # In a long message, the point is at the start or at the end.
    while len(pieces) > _MOST_PIECES or sum(map(len, pieces)) > _MOST_CHARS:
        middle, surplus = len(pieces) // 2, max(len(pieces) - _MOST_PIECES, 1)
        del pieces[middle - surplus // 2 : middle + (surplus + 1) // 2]
    return pieces


def _is_prose(text: str) -> bool:
    """Not a table's row or another script, which are slow to embed and mean nothing to it."""
    return 2 * len(re.findall("[a-zA-Z ]", text)) > len(text)
