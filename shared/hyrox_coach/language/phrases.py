"""Finds listed phrases among a message's words, in one pass however many are listed.

In a phrase, `a/b` is either word, `swell*` is any word that begins so, `(my)` may be left out,
and `38-43` is any number in that range.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from hyrox_coach.language.words import Word, folded

_RANGE = re.compile(r"([\d.]+)-([\d.]+)")


class Span(NamedTuple):
    """Places among the words, the end not included."""

    start: int
    end: int


Found = Mapping[str, Sequence[Span]]


def listed(text: str) -> list[str]:
    """The phrases of a list that commas or line ends divide."""
    return [phrase.strip() for phrase in re.split(r"[,\n]", text) if phrase.strip()]


class Lexicon:
    def __init__(self, named: Mapping[str, Iterable[str]]) -> None:
        self._exact: dict[str, set[str]] = defaultdict(set)
        self._stems: dict[str, set[str]] = defaultdict(set)
        self._ranges: set[tuple[float, float, str]] = set()
        self._by_first: dict[str, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
        for name, phrases in named.items():
            for phrase in phrases:
                self._add(name, folded(phrase).split())
        self._reading = lru_cache(maxsize=8192)(self._read)

    def find(self, words: Sequence[Word]) -> dict[str, list[Span]]:
        """Where each name's phrases stand, in order. None runs across punctuation."""
        readings = [self._reading(word.text) for word in words]
        # What each word can continue a phrase as.
        follows = [
            frozenset() if word.gap else slots
            for word, (slots, _) in zip(words, readings, strict=True)
        ] + [frozenset()]
        found: dict[str, list[Span]] = {}
        for start, (_, openings) in enumerate(readings):
            for name, rest in openings:
                end = start + 1
                for slot in rest:
                    if slot not in follows[end]:
                        break
                    end += 1
                else:
                    found.setdefault(name, []).append(Span(start, end))
        return found

    def _add(self, name: str, slots: list[str]) -> None:
        choices = [("", slot[1:-1]) if slot[0] == "(" else (slot,) for slot in slots]
        for chosen in product(*choices):
            first, *rest = filter(None, chosen)
            self._by_first[first].append((name, tuple(rest)))
        for slot in (choice[-1] for choice in choices):
            for option in slot.split("/"):
                if limits := _RANGE.fullmatch(option):
                    self._ranges.add((float(limits[1]), float(limits[2]), slot))
                else:
                    (self._stems if option[-1] == "*" else self._exact)[option.rstrip("*")].add(
                        slot
                    )

    def _read(self, word: str) -> tuple[frozenset[str], list[tuple[str, tuple[str, ...]]]]:
        """The slots that a word fills, and the phrases that it can open."""
        slots = set(self._exact.get(word, ()))
        for length in range(2, len(word) + 1):
            slots.update(self._stems.get(word[:length], ()))
        if word.replace(".", "", 1).isdecimal():
            slots.update(slot for low, high, slot in self._ranges if low <= float(word) <= high)
        openings = [each for slot in sorted(slots) for each in self._by_first.get(slot, ())]
        return frozenset(slots), openings
