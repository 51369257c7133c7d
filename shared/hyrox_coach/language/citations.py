"""Citation markers, such as `[2]` and `[1, 3]`, in what a model writes."""

import re
from collections.abc import Callable

_MARKER = re.compile(r"( ?)\[(\d{1,3}(?:, ?\d{1,3}){0,9})\](?!\()")
# What the next delta could still turn into a marker, or into a link.
_UNFINISHED = re.compile(r" ?\[[\d, ]{0,50}\]?$| $")


def _numbers(marker: re.Match[str]) -> list[int]:
    return [int(number) for number in marker[2].split(",")]


def cited_numbers(text: str) -> list[int]:
    return sorted({number for marker in _MARKER.finditer(text) for number in _numbers(marker)})


def marker_spans(text: str) -> list[tuple[int, int]]:
    return [marker.span() for marker in _MARKER.finditer(text)]


def without_markers(text: str) -> str:
    """An earlier answer's numbers mean nothing beside this turn's sources."""
    return _MARKER.sub("", text)


class CitationFilter:
    """Passes streamed text on, less any marker that points to no source."""

    def __init__(self, source_count: Callable[[], int]) -> None:
        self._source_count = source_count
        self._held = ""

    def feed(self, delta: str) -> str:
        text = self._held + delta
        cut = unfinished.start() if (unfinished := _UNFINISHED.search(text)) else len(text)
        self._held = text[cut:]
        return _MARKER.sub(self._real_only, text[:cut])

    def flush(self) -> str:
        text, self._held = self._held, ""
        return _MARKER.sub(self._real_only, text)

    def _real_only(self, marker: re.Match[str]) -> str:
        real = "".join(f"[{n}]" for n in _numbers(marker) if 1 <= n <= self._source_count())
        return real and marker[1] + real
