"""CSV and XLSX into blocks: each sheet is a section with one table."""

import re
from collections.abc import Iterator

from hyrox_coach.core.files.tables import Table, read_tables
from hyrox_coach.knowledge.ingestion.blocks import Block, Outline, lines_block, table_block
from hyrox_coach.knowledge.ingestion.cues import could_be_heading

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil|Hoja|Blad|Foglio)\s?\d*")


def read_spreadsheet(content: bytes, max_unpacked_bytes: int) -> Outline:
    tables = read_tables(content, max_unpacked_bytes)
    return Outline(tuple(block for table in tables for block in _blocks(table)))


def _blocks(table: Table) -> Iterator[Block]:
    above = [" ".join(" ".join(row.cells).split()) for row in table.preamble]
    if table.sheet:
        yield Block("heading", "" if _UNNAMED.fullmatch(table.sheet) else table.sheet, level=2)
    if above and could_be_heading(above[0]) and not above[0].startswith("#"):
        yield Block("heading", above.pop(0), level=3 if table.sheet else 1)
    if above:
        yield lines_block(above)
    # A long sheet often repeats its header, as each chunk will anyway.
    rows = [row.cells for row in table.rows if row.cells != table.header]
    if len(table.header) == 1 and all(len(row) == 1 for row in rows):
        yield lines_block([row[0] for row in (table.header, *rows)])
    else:
        yield table_block(table.header, rows)
