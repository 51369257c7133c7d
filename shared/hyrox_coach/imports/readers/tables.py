"""A CSV file or a workbook, handed to the reader of the app that wrote it."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Sequence

from hyrox_coach.core.files.archives import ZIP_MARK
from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.files.tables import Table, read_csv, read_tables
from hyrox_coach.core.files.text import decode
from hyrox_coach.imports.engine.records import WHOLE_FILE, Reading, quoted
from hyrox_coach.imports.readers import activity_lists, nights, own_exports, set_logs, spreadsheet
from hyrox_coach.imports.readers.headings import match_layout, recognise
from hyrox_coach.imports.readers.sheet import Sheet

MOST_COLUMNS = 500
WHAT_TO_SEND = (
    "Send an export of Strong, Hevy, FitNotes, Garmin, Strava, Concept2, WHOOP, Oura or Apple "
    "Health, a FIT, TCX or GPX file, or a table of your own as CSV or XLSX."
)

_READERS: dict[str, tuple[str, Callable[[Sheet, str], None]]] = {
    "hyrox_coach": (own_exports.SOURCE, own_exports.read_workout_csv),
    "strong": ("strong", set_logs.read_set_log),
    "hevy": ("hevy", set_logs.read_set_log),
    "fitnotes": ("fitnotes", set_logs.read_fitnotes),
    "garmin": ("garmin", activity_lists.read_garmin),
    "strava": ("strava", activity_lists.read_strava),
    "concept2": ("concept2", activity_lists.read_concept2),
    "whoop_workouts": ("whoop", activity_lists.read_wearable_workouts),
    "whoop_sleep": ("whoop", nights.read_nights),
    "oura_workouts": ("oura", activity_lists.read_wearable_workouts),
    "oura_sleep": ("oura", nights.read_nights),
    "oura_scores": ("oura", nights.pass_over_scores),
    "spreadsheet": ("spreadsheet", spreadsheet.read_spreadsheet),
}


class Unrecognised(Unreadable):
    """Not a file that holds training. In an archive, it is passed over."""

    default_code = "unknown_format"


def layout_of(head: bytes) -> str | None:
    """From the first lines alone, so that an archive's other files need not be read."""
    try:
        text = decode(head)
    except Unreadable:
        return None
    try:
        whole_lines = text[: text.rfind("\n") + 1] or text
        # The cut may fall inside a quoted cell.
        tables = read_csv(whole_lines + '"' * (whole_lines.count('"') % 2), _is_header)
    except Unreadable:
        tables = read_csv(text.partition("\n")[0].replace('"', ""))
    found = recognise(tables[0]) if tables else None
    return found[0] if found else None


def read_table_file(content: bytes, reading: Reading, max_unpacked_bytes: int) -> None:
    try:
        text = "" if content.startswith(ZIP_MARK) else decode(content)
    except Unreadable:
        raise Unrecognised(f"This kind of file cannot be imported. {WHAT_TO_SEND}") from None
    tables = (
        read_csv(text, _is_header) if text else read_tables(content, max_unpacked_bytes, _is_header)
    )
    if not tables:
        raise Unrecognised("The file is empty.")
    if max(len(table.header) for table in tables) > MOST_COLUMNS:
        raise Unrecognised(f"The table has over {MOST_COLUMNS} columns, which no export has.")
    layouts = [recognise(table) for table in tables]
    if not any(layouts):
        headings = ", ".join(map(quoted, tables[0].header[:8]))
        raise Unrecognised(
            f"The columns are not those of a known app: {headings}. "
            "A table of your own needs a Date column, and either Exercise with Reps and Weight, "
            "or Activity with Distance or Duration."
        )
    file = reading.file
    for table, layout in zip(tables, layouts, strict=True):
        reading.file = "/".join(filter(None, (file, table.sheet))) if len(tables) > 1 else file
        if layout is None:
            reading.skip(WHOLE_FILE, "The sheet has no columns of training or sleep.")
            continue
        source, read = _READERS[layout[0]]
        reading.found(source)
        if not table.rows:
            reading.skip(WHOLE_FILE, "The table has headings but no rows.")
        read(Sheet(table, layout[1], reading, _overlong_lines(table, text)), source)


def _is_header(cells: Sequence[str]) -> bool:
    return match_layout(cells) is not None


def _overlong_lines(table: Table, text: str) -> set[int]:
    """Lines whose cells have shifted. Refuses a file that stops in the middle of its last line."""
    if table.separator is None or not table.rows:
        return set()
    reader = csv.reader(io.StringIO(text), delimiter=table.separator, skipinitialspace=True)
    widths, line = {}, 1
    for cells in reader:
        widths[line], line = len(cells), reader.line_num + 1
    last = table.rows[-1]
    counts = Counter(widths.get(row.number, 0) for row in table.rows[:-1])
    first = table.rows[0].number
    header = next((widths[n] for n in range(first - 1, 0, -1) if widths.get(n, 0) > 1), 0)
    is_data = sum(map(bool, last.cells)) > 1 or last.cells[0][:1].isdigit()
    if (
        not text.endswith("\n")
        and is_data
        and widths.get(last.number, 0) < min(counts, default=header)
    ):
        raise Unreadable(
            f"The file is cut off: line {last.number} ends before its last columns. "
            "Export or copy it again.",
            code="truncated_file",
        )
    # Some programs end every row with a separator.
    usual = max(header, min(counts, default=0)) if counts.total() > 3 else header
    return {row.number for row in table.rows if header and widths.get(row.number, 0) > usual}
