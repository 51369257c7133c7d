"""A PDF into blocks, a page at a time. Headings are told by their type, and paragraphs by gaps."""

import io
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice, pairwise
from statistics import median_low
from typing import Any

from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError, LimitReachedError

from hyrox_coach.core.files.errors import MEGABYTE, Unreadable
from hyrox_coach.core.files.text import clean
from hyrox_coach.knowledge.ingestion.blocks import (
    Block,
    Outline,
    has_title_row,
    lines_block,
    titled_table,
)
from hyrox_coach.knowledge.ingestion.cues import could_be_heading
from hyrox_coach.knowledge.ingestion.pdf_tables import Cell, Grid, Rules, grid_of, same_columns
from hyrox_coach.knowledge.ingestion.text import unwrapped

# The first pages show which type is the body's, and what is printed on every page.
SAMPLE_PAGES = 8
MARGIN = 0.08
LARGEST_PAGE_BYTES = 20 * MEGABYTE

_PAGE_NUMBER = re.compile(r"[-–\s]*(?:page|seite|p\.)?\s*\d{1,4}(?:\s*(?:of|von|/)\s*\d+)?[-–\s]*")
# What a browser prints in the margins: the time above, and the address and the page below.
_PRINTED_BY_BROWSER = re.compile(
    r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4},? \d{1,2}:\d\d\b.*|(?:file|https?|about):\S+ \d+/\d+"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SYMBOL_BULLET = re.compile("^\\s*[•●▪◦\uf0a7\uf0b7]\\s*")
_TOO_LARGE = "The PDF unpacks to more than can be read. Print it to a new PDF, or split it."


@dataclass(frozen=True)
class _Line:
    text: str
    size: float = 0
    # In one run of bold type.
    bold: bool = False
    y: float | None = None
    in_margin: bool = False
    # None for type that is turned, in which rows and columns would change places.
    x: float | None = None
    # A whole table stands as one line.
    grid: Grid | None = None


@dataclass(frozen=True)
class _Page:
    number: int
    lines: list[_Line]
    is_scan: bool


def read_pdf(content: bytes, max_pages: int, max_unpacked_bytes: int) -> Outline:
    # Its warnings quote the file.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    locked = Unreadable("The PDF is encrypted with a password. Save a copy without one.")
    try:
        reader = PdfReader(io.BytesIO(content))
        # Many PDFs only restrict printing or copying, and open with no password.
        if reader.is_encrypted and not reader.decrypt(""):
            raise locked
    except (DependencyError, NotImplementedError) as error:
        raise locked from error
    if (count := len(reader.pages)) > max_pages:
        raise Unreadable(
            f"The PDF has {count:,} pages, and the limit is {max_pages:,} "
            "(HYROX_MAX_DOCUMENT_PAGES). Split it into smaller files."
        )
    return Outline(_blocks(_pages(reader, max_unpacked_bytes)), length=count)


def _pages(reader: PdfReader, bytes_left: int) -> Iterator[_Page]:
    for number, page in enumerate(reader.pages, start=1):
        try:
            contents = page.get_contents()
            drawing = b"" if contents is None else contents.get_data()
            bytes_left -= len(drawing)
            if len(drawing) > LARGEST_PAGE_BYTES or bytes_left < 0:
                raise Unreadable(_TOO_LARGE)
            lines = _lines(page)
        except LimitReachedError as error:
            raise Unreadable(_TOO_LARGE) from error
        has_picture = re.search(rb"\b(?:Do|BI)\b", drawing) is not None
        yield _Page(number, lines, is_scan=has_picture and not lines)


def _lines(page: PageObject) -> list[_Line]:
    runs: list[_Line] = []
    bottom, height = float(page.mediabox.bottom), float(page.mediabox.height) or 1

    def note(text: str, cm: Sequence[float], tm: Sequence[float], font: Any, size: float) -> None:
        is_level = tm[0] * cm[0] + tm[1] * cm[2] > 10 * abs(tm[0] * cm[1] + tm[1] * cm[3])
        x = tm[4] * cm[0] + tm[5] * cm[2] + cm[4] if is_level else None
        y = tm[4] * cm[1] + tm[5] * cm[3] + cm[5]
        scaled = abs(size or 0) * math.hypot(tm[2], tm[3]) * math.hypot(cm[2], cm[3])
        bold = "bold" in str((font or {}).get("/BaseFont", "")).lower()
        in_margin = not MARGIN < (y - bottom) / height < 1 - MARGIN
        parts = (part.strip() for part in text.split("\n"))
        runs.extend(_Line(part, round(scaled, 1), bold, y, in_margin, x) for part in parts if part)

    # The returned text is what counts. The runs only say how each of its lines was set.
    lines, at, rules = [], 0, Rules()
    for raw in page.extract_text(visitor_text=note, visitor_operand_before=rules.note).split("\n"):
        first, rest = at, raw.strip()
        while rest and at < len(runs) and runs[at].text in rest:
            rest, at = rest.partition(runs[at].text)[2].strip(), at + 1
        own = runs[first:at] or [_Line("")]
        if text := _tidy(raw):
            size, bold = min(run.size for run in own), len(own) == 1 and own[0].bold
            line = replace(own[0], text=text, size=size, bold=bold)
            lines.append((line, _in_cells(raw, runs[first:at], rules)))
    return list(_with_tables(lines))


def _in_cells(raw: str, runs: Sequence[_Line], rules: Rules) -> list[tuple[Cell, str]]:
    """All of a line's text by its cells, or nothing if any of it is outside them."""
    pieces, rest = [], f" {raw}"
    for run in runs:
        if run.x is None or (cell := rules.cell_at(run.x, run.y or 0)) is None:
            return []
        gap, text, rest = rest.partition(run.text)
        pieces.append((cell, gap + text))
    return [] if rest.strip() else pieces


def _with_tables(lines: Sequence[tuple[_Line, list[tuple[Cell, str]]]]) -> Iterator[_Line]:
    for is_ruled, group in groupby(lines, key=lambda pair: bool(pair[1])):
        run = list(group)
        if is_ruled and (grid := grid_of([piece for _, pieces in run for piece in pieces])):
            text = " ".join(line.text for line, _ in run)
            yield _Line(text, median_low(line.size for line, _ in run), grid=grid)
        else:
            yield from (line for line, _ in run)


def _tidy(line: str) -> str:
    line = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), clean(line))
    return " ".join(_SYMBOL_BULLET.sub("- ", line).split())


class _Typography:
    def __init__(self, sample: Sequence[_Page]) -> None:
        styles: Counter[tuple[float, bool]] = Counter({(0, False): 0})
        for line in (line for page in sample for line in page.lines):
            styles[line.size, line.bold] += len(line.text)
        self._body_size, self._body_is_bold = styles.most_common(1)[0][0]
        self._sizes = {size for size, _ in styles}
        edges = Counter(text for page in sample for text in {e.text for e in _edges(page)})
        self._running = {text for text, n in edges.items() if n >= max(3, 0.7 * len(sample))}
        self._seen: set[str] = set()

    def without_furniture(self, page: _Page) -> list[_Line]:
        """Page numbers go, and a running header or footer is kept only once."""
        edges = _edges(page)
        dropped = [
            e for e in edges if e.text in self._seen or _PAGE_NUMBER.fullmatch(e.text.lower())
        ]
        printed = [e for e in edges if _PRINTED_BY_BROWSER.fullmatch(e.text)]
        dropped += printed if len(printed) == 2 else []
        self._seen |= {line.text for line in edges} & self._running
        return [line for line in page.lines if line not in dropped] or page.lines

    def heading_level(self, line: _Line) -> int:
        if not (self._body_size and could_be_heading(line.text)) or line.text in self._running:
            return 0
        if line.size > 1.12 * self._body_size:
            return min(1 + sum(size > line.size for size in self._sizes), 5)
        return 6 if line.bold and not self._body_is_bold and len(line.text) < 60 else 0


def _edges(page: _Page) -> list[_Line]:
    return [line for line in (*page.lines[:2], *page.lines[2:][-2:]) if line.in_margin]


def _blocks(pages: Iterator[_Page]) -> Iterator[Block]:
    sample = list(islice(pages, SAMPLE_PAGES))
    typography = _Typography(sample)
    held: list[Block] = []
    last: Grid | None = None
    header: list[str] = []
    for page in chain(sample, pages):
        lines = typography.without_furniture(page)
        if held and lines and not any(line.grid for line in lines[:4]):
            held[-1], lines = _sentence_finished(held[-1], lines)
        yield from held
        held = [Block("scan", "", page=page.number)] if page.is_scan else []
        for grid, run in groupby(lines, key=lambda line: line.grid):
            if grid:
                rows = [[_tidy(cell) for cell in row] for row in grid.rows]
                # A table that runs over the page has its header there too.
                if last and same_columns(last, grid) and rows[0] != header:
                    rows.insert(0, header)
                header = rows[1] if has_title_row(rows) else rows[0]
                if len(rows) > 1:
                    held += titled_table(rows, page.number)
                else:
                    held += [Block("paragraph", cell, page=page.number) for cell in header if cell]
            else:
                held += _text_blocks(list(run), typography, page.number)
            last = grid
    yield from held


def _text_blocks(lines: Sequence[_Line], typography: _Typography, page: int) -> Iterator[Block]:
    for paragraph in _paragraphs(lines):
        for level, run in groupby(paragraph, key=typography.heading_level):
            texts = [line.text for line in run]
            if level and len(texts) <= 2:
                yield Block("heading", " ".join(texts), level=level, page=page)
            else:
                yield lines_block(unwrapped(texts), page)


def _paragraphs(lines: Sequence[_Line]) -> list[list[_Line]]:
    drops = [0 if a.y is None or b.y is None else a.y - b.y for a, b in pairwise(lines)]
    leading = median_low([drop for drop in drops if drop > 1] or [math.inf])
    paragraphs = [[line] for line in lines[:1]]
    for line, drop in zip(lines[1:], drops, strict=True):
        if drop > 1.35 * max(leading, line.size):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _sentence_finished(last: Block, lines: list[_Line]) -> tuple[Block, list[_Line]]:
    """A sentence that runs over the page belongs to the page that it starts on."""
    if last.kind in ("paragraph", "list") and last.text[-1] not in ".!?:":
        for index, line in enumerate(lines[:4] if lines[0].text[0].islower() else ()):
            if end := re.search(r"[.!?](?:\s|$)", line.text):
                *above, cut = last.parts or (last.text,)
                ending = [*(each.text for each in lines[:index]), line.text[: end.end()].strip()]
                rest = [replace(line, text=text)] if (text := line.text[end.end() :]) else []
                whole = lines_block([*above, " ".join([cut, *ending])], last.page)
                return whole, [*rest, *lines[index + 1 :]]
    return last, lines
