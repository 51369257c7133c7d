"""The tables of a PDF page, told by the rules that are drawn around their cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

# In points. A filled shape that is thinner is a rule, and edges that are closer are one edge.
_THIN = 3
# More rules than this are a drawing, and a cell with more text is a page's layout.
_MOST_RULES = 3000
_LONGEST_CELL = 1000
_STROKES = (b"S", b"s", b"B", b"B*", b"b", b"b*")
_FILLS = (b"f", b"F", b"f*")

_Point = tuple[float, float]


class Cell(NamedTuple):
    left: float
    top: float


class _Rule(NamedTuple):
    at: float
    start: float
    end: float


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[str, ...], ...]
    # Where each column begins, which shows that a table goes on over the page.
    lefts: tuple[float, ...]


class Rules:
    """Collects a page's rules from its drawing operations."""

    def __init__(self) -> None:
        self._across: set[_Rule] = set()
        self._down: set[_Rule] = set()
        self._path: list[list[_Point]] = []

    def note(self, operator: bytes, operands: Any, cm: Sequence[float], _: object) -> None:
        if operator in (b"m", b"l", b"re"):
            self._extend(operator, operands, cm)
        elif operator in (*_STROKES, *_FILLS, b"n"):
            for shape in self._path if operator != b"n" else ():
                for points in pairwise(shape) if operator in _STROKES else [shape]:
                    self._add(points)
            self._path = []

    def cell_at(self, x: float, y: float) -> Cell | None:
        """For text that begins at this point of its baseline."""
        if not self._down or len(self._down) + len(self._across) > _MOST_RULES:
            return None
        x, y = x + 1, y + 2
        sides = [rule.at for rule in self._down if rule.start <= y <= rule.end]
        ends = [rule.at for rule in self._across if rule.start <= x <= rule.end]
        if not (sides and ends and min(sides) < x < max(sides) and min(ends) < y < max(ends)):
            return None
        return Cell(max(at for at in sides if at < x), min(at for at in ends if at > y))

    def _extend(self, operator: bytes, operands: Any, cm: Sequence[float]) -> None:
        numbers = [float(each) for each in operands if isinstance(each, int | float)]
        if len(numbers) != (4 if operator == b"re" else 2):
            return
        x, y, width, height = (*numbers, 0, 0)[:4]
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
        if operator != b"l" or not self._path:
            self._path.append([])
        self._path[-1] += [
            (a * cm[0] + b * cm[2] + cm[4], a * cm[1] + b * cm[3] + cm[5])
            for a, b in (corners if operator == b"re" else corners[:1])
        ]

    def _add(self, points: Sequence[_Point]) -> None:
        xs, ys = (sorted(axis) for axis in zip(*points, strict=True))
        width, height = xs[-1] - xs[0], ys[-1] - ys[0]
        if height < _THIN < width:
            self._across.add(_Rule(ys[0], xs[0] - 1, xs[-1] + 1))
        elif width < _THIN < height:
            self._down.add(_Rule(xs[0], ys[0] - 1, ys[-1] + 1))


def grid_of(texts: Sequence[tuple[Cell, str]]) -> Grid | None:
    """From the pieces of text in neighbouring cells. None where they only stand in a frame."""
    lefts = _distinct([cell.left for cell, _ in texts])
    tops = _distinct([cell.top for cell, _ in texts])[::-1]
    cells: dict[tuple[int, int], str] = defaultdict(str)
    for cell, text in texts:
        cells[_nearest(tops, cell.top), _nearest(lefts, cell.left)] += text
    if len(lefts) < 2 or any(len(text) > _LONGEST_CELL for text in cells.values()):
        return None
    rows = (
        tuple(" ".join(cells[row, column].split()) for column in range(len(lefts)))
        for row in range(len(tops))
    )
    return Grid(tuple(rows), tuple(lefts))


def same_columns(a: Grid, b: Grid) -> bool:
    return len(a.lefts) == len(b.lefts) and all(
        abs(one - other) < _THIN for one, other in zip(a.lefts, b.lefts, strict=True)
    )


def _distinct(edges: Sequence[float]) -> list[float]:
    ordered = sorted(edges)
    return ordered[:1] + [b for a, b in pairwise(ordered) if b - a > 2 * _THIN]


def _nearest(edges: Sequence[float], at: float) -> int:
    return min(range(len(edges)), key=lambda index: abs(edges[index] - at))
