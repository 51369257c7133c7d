"""Packs one section's blocks into texts of a given size, cutting at the best place there is."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from hyrox_coach.knowledge.ingestion.blocks import Block
from hyrox_coach.knowledge.ingestion.content_types import Size

# Where text that does not fit is cut, from the best place to the worst.
_BREAKS = (
    re.compile(r"(?<=[.!?])(?<!\d\.)\s+|\n(?=[-*+>] |\d+[.)] )|(?<=[。！？])"),
    re.compile(r"\n\s*"),
    re.compile(r"\s+"),
)
# Spares the tokenizer a huge text, and bounds one that it reads as few tokens.
_MOST_CHARS_PER_TOKEN = 12
_TOPIC_WORD = re.compile(r"[^\W\d_]{4,}")
_TOPIC_WORDS_COMPARED = 40


@dataclass(frozen=True)
class _Piece:
    text: str
    tokens: int
    # What joins it to the piece before, and what opens a chunk that starts with it.
    joint: str
    opening: str = ""
    # Rows and code are not repeated as overlap.
    is_prose: bool = True


class Packer:
    """`count` gives the tokens of a chunk with that text, its title and headings included.

    Pieces are counted once and added up. Each finished text is then counted again, exactly.
    """

    def __init__(self, count: Callable[[str], int], size: Size, *, by_topic: bool = False) -> None:
        self._count = count
        self._context = count("")
        self._room = size.tokens - self._context
        self._overlap = size.overlap
        self._by_topic = by_topic

    def fits(self, text: str) -> bool:
        return self._tokens(text) <= self._room

    def pack(self, blocks: Sequence[Block]) -> Iterator[str]:
        pieces = [piece for block in blocks for piece in self._pieces(block)]
        start = 0
        lead: list[_Piece] = []
        while start < len(pieces):
            end = self._end(pieces, start, lead)
            while len(taken := [*lead, *pieces[start:end]]) > 1 and not self.fits(_joined(taken)):
                end, lead = (end - 1, lead) if end > start + 1 else (end, lead[1:])
            yield _joined(taken)
            if end < len(pieces):
                lead = self._lead(pieces[start:end], pieces[end])
            start = end

    def _tokens(self, text: str) -> int:
        if len(text) > _MOST_CHARS_PER_TOKEN * (self._room + self._context):
            return len(text) + self._room
        return max(self._count(text) - self._context, len(text) // _MOST_CHARS_PER_TOKEN)

    def _pieces(self, block: Block) -> list[_Piece]:
        is_prose = block.kind in ("paragraph", "list")
        if not block.parts:
            return self._cut(block.text, "\n\n")
        if (tokens := self._tokens(block.text)) <= self._room:
            return [_Piece(block.text, tokens, "\n\n", is_prose=is_prose)]
        opening = f"{block.header}\n" if block.header else ""
        opening_tokens = self._tokens(opening) if opening else 0
        pieces = []
        for index, part in enumerate(block.parts):
            tokens, joint = self._tokens(part), "\n" if index else "\n\n"
            # Sums are close but not exact, so a row near the limit is counted with its header.
            if opening_tokens + tokens > self._room - 8 and not self.fits(opening + part):
                # The row is worth more whole than under its header.
                pieces += self._cut(block.header, joint) if index == 0 else []
                pieces += [replace(each, is_prose=is_prose) for each in self._cut(part, joint)]
            elif index == 0:
                pieces.append(_Piece(opening + part, opening_tokens + tokens, joint, "", is_prose))
            else:
                pieces.append(_Piece(part, tokens, joint, opening, is_prose))
        return pieces

    def _cut(self, text: str, joint: str, depth: int = 0) -> list[_Piece]:
        if not text.strip():
            return []
        if (tokens := self._tokens(text)) <= self._room or len(text) == 1:
            return [_Piece(text, tokens, joint)]
        if depth == len(_BREAKS):
            half = len(text) // 2
            return self._cut(text[:half], joint, depth) + self._cut(text[half:], "", depth)
        return [
            piece
            for gap, part in _parts(text, joint, _BREAKS[depth])
            for piece in self._cut(part, gap, depth + 1)
        ]

    def _end(self, pieces: Sequence[_Piece], start: int, lead: Sequence[_Piece]) -> int:
        first = pieces[start]
        used = first.tokens + sum(piece.tokens for piece in lead)
        used += self._tokens(first.opening) if first.opening else 0
        end = least = start + 1
        while end < len(pieces) and (used := used + pieces[end].tokens) <= self._room:
            end += 1
            least = end if used < self._room / 3 else least
        if end == len(pieces):
            return end
        if self._by_topic:
            end = min(range(end, least - 1, -1), key=lambda cut: _cohesion(pieces, cut))
        # A line that introduces a list or a table goes with it.
        is_introduction = end > start + 1 and pieces[end - 1].text.endswith(":")
        return end - (is_introduction and self.fits(_joined(pieces[end - 1 : end + 1])))

    def _lead(self, before: Sequence[_Piece], after: _Piece) -> list[_Piece]:
        """The last whole sentences or items of a chunk, to open the next one with."""
        left = min(self._overlap, self._room - after.tokens) if after.is_prose else 0
        lead: list[_Piece] = []
        for piece in reversed(before):
            if left <= 0 or not piece.is_prose:
                break
            if piece.tokens > left:
                for joint, text in reversed(_parts(piece.text, piece.joint, _BREAKS[0])[1:]):
                    if (tokens := self._tokens(text)) > left:
                        break
                    lead, left = [_Piece(text, tokens, joint), *lead], left - tokens
                break
            lead, left = [piece, *lead], left - max(piece.tokens, 1)
        return lead


def _parts(text: str, joint: str, breaks: re.Pattern[str]) -> list[tuple[str, str]]:
    """Each part, after what joins it to the one before."""
    parts, start = [], 0
    for gap in breaks.finditer(text):
        parts.append((joint, text[start : gap.start()]))
        start, joint = gap.end(), gap[0]
    return [part for part in (*parts, (joint, text[start:])) if part[1]]


def _cohesion(pieces: Sequence[_Piece], cut: int) -> float:
    """How much the words on the two sides of a cut have in common, as in TextTiling."""
    reach = _TOPIC_WORDS_COMPARED
    before = Counter(_stems(pieces[max(0, cut - 4) : cut])[-reach:])
    after = Counter(_stems(pieces[cut : cut + 4])[:reach])
    shared = sum(count * after[stem] for stem, count in before.items())
    cosine = shared / (math.hypot(*before.values()) * math.hypot(*after.values()) or 1)
    return cosine + (0 if pieces[cut].joint == "\n\n" else 0.1)


def _stems(pieces: Sequence[_Piece]) -> list[str]:
    return [word[:5] for piece in pieces for word in _TOPIC_WORD.findall(piece.text.lower())]


def _joined(pieces: Sequence[_Piece]) -> str:
    first, *rest = pieces
    return first.opening + first.text + "".join(piece.joint + piece.text for piece in rest)
