"""A linear classifier for the red flags that are worded in a way that no sign foresees."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from hyrox_coach.language.respelling import normalise

_GRAM_CHARS = 4
# It learned from short messages, so a long one is read a sentence at a time.
_LONGEST_WHOLE_WORDS = 40
_SHORTEST_WORDS = 4


def features(plain: str) -> frozenset[str]:
    """The words of normalised text, their pairs, and runs of letters, which survive a typo."""
    words = [word for word in plain.split() if word not in (",", ".")]
    pairs = (f"{first} {second}" for first, second in pairwise(words))
    grams = (
        "#" + f"<{word}>"[start : start + _GRAM_CHARS]
        for word in words
        for start in range(len(word) - 1)
    )
    return frozenset((*words, *pairs, *grams))


@dataclass(frozen=True)
class SecondNet:
    bias: float
    threshold: float
    weights: Mapping[str, float]

    def catches(self, text: str) -> bool:
        plain = normalise(text)
        pieces = [plain] if len(plain.split()) <= _LONGEST_WHOLE_WORDS else plain.split(" . ")
        return any(
            self._log_odds(features(piece)) >= self.threshold
            for piece in pieces
            if len(piece.split()) >= _SHORTEST_WORDS
        )

    def _log_odds(self, found: frozenset[str]) -> float:
        total = math.fsum(self.weights.get(feature, 0.0) for feature in found)
        return self.bias + total / math.sqrt(len(found) or 1)
