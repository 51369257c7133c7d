"""A recognised table, read cell by cell in the file's own notation."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.files.tables import Table
from hyrox_coach.core.vocabulary import WeightUnit
from hyrox_coach.imports.engine.records import BadRow, Reading, quoted
from hyrox_coach.imports.readers import numbers
from hyrox_coach.imports.readers.dates import Calendar, Moment
from hyrox_coach.imports.readers.headings import Columns, read_heading
from hyrox_coach.imports.readers.measures import METRES, SECONDS, read_duration, unit_named

_DATES = ("date", "end", "onset", "local_date")
_WORDS = (
    "title",
    "notes",
    "workout_notes",
    "set_notes",
    "set_id",
    "set_step",
    "exercise",
    "sport",
    "id",
    "reps",
)
_COUNTS = ("reps", "calories")
_WEIGHTS: dict[str | None, WeightUnit] = {"kg": "kg", "lb": "lb"}


@dataclass
class Sheet:
    table: Table
    columns: Columns
    reading: Reading
    overlong: Collection[int] = ()
    """The lines with more cells than there are headings."""
    _marks: dict[int, str | None] = field(default_factory=dict)

    def each_row(self, read: Callable[["Cells"], None]) -> None:
        for row in self.table.rows:
            with self.reading.row(row.number):
                if row.number in self.overlong:
                    raise BadRow(
                        "The row has more cells than there are headings. Put quotation marks "
                        f"around any value with a {self.table.separator!r} in it."
                    )
                read(Cells(self, row.number, row.cells))

    def column(self, index: int) -> Iterator[str]:
        return (row.cells[index] for row in self.table.rows)

    @cached_property
    def units(self) -> list[str | None]:
        """From the headings, or from a row of units below them."""
        units = [read_heading(text).unit for text in self.table.header]
        for row in self.table.rows[:1]:
            if not any(map(str.isdigit, "".join(row.cells))):
                below = (unit_named(cell.strip("()[]")) for cell in row.cells)
                units = [unit or other for unit, other in zip(units, below, strict=False)]
        return units

    @cached_property
    def calendar(self) -> Calendar:
        indexes = [index for name in _DATES for index in self.columns.get(name, ())]
        lines: dict[str, int] = {}
        for row in self.table.rows:
            for index in indexes:
                lines.setdefault(row.cells[index], row.number)
        return Calendar(lines, self.reading.options.date_order)

    def decimal_mark(self, index: int) -> str | None:
        """The column's own, since Strava mixes both in one file, else the file's."""
        if index not in self._marks:
            self._marks[index] = numbers.decimal_mark_of(set(self.column(index))) or self._file_mark
        return self._marks[index]

    @cached_property
    def _file_mark(self) -> str | None:
        if self.table.separator is None:
            return "."
        # A list of reps, 8,8, is no evidence, and nor is a title.
        words = {index for name in (*_WORDS, *_DATES) for index in self.columns.get(name, ())}
        others = set(range(len(self.table.header))) - words
        cells = {cell for index in others for cell in self.column(index)}
        if mark := numbers.decimal_mark_of(cells):
            return mark
        if answer := self.reading.options.decimal_mark:
            return "." if answer == "point" else ","
        return "." if self.table.separator == "," else None


@dataclass(slots=True)
class Cells:
    sheet: Sheet
    row: int
    cells: tuple[str, ...]

    def text(self, name: str) -> str:
        for index in self.sheet.columns.get(name, ()):
            if self.cells[index]:
                return self.cells[index]
        return ""

    def index(self, name: str) -> int | None:
        """The first of the field's columns that has a value in this row."""
        for index in self.sheet.columns.get(name, ()):
            if not numbers.is_missing(self.cells[index]):
                return index
        return None

    def moment(self, name: str = "date") -> Moment:
        return self.sheet.calendar.read(self.text(name))

    def amount(self, name: str) -> tuple[float, str | None] | None:
        """A number, and the unit that its cell, its unit column or its heading gives."""
        if (index := self.index(name)) is None:
            return None
        text, suffix = numbers.split_unit(self.cells[index])
        with self.naming(index):
            value = (
                float(text) if text.isascii() and text.isdigit() else self._read(text, name, index)
            )
        word = suffix or (self.text(f"{name}_unit") if value else "")
        return value, (unit_named(word) or word) if word else self.sheet.units[index]

    def number(self, name: str) -> float | None:
        found = self.amount(name)
        return found[0] if found else None

    def extra(self, name: str) -> float | None:
        """A value that is not worth its row: an unreadable one is left out, with a warning."""
        with self.optional():
            return self.number(name)
        return None

    def weight(self, of: str) -> tuple[float, WeightUnit] | None:
        value, unit = self.amount("weight") or (0, None)
        if not value:
            return None
        unit = (
            unit
            or self._shared_unit(_WEIGHTS)
            or self.sheet.reading.unit_for("weight_unit", value, of)
        )
        if unit not in _WEIGHTS:
            raise BadRow(f"{quoted(unit)} is not a unit of weight. Use kg or lb.")
        return value, _WEIGHTS[unit]

    def distance_m(self, of: str, usual_unit: str | None = None) -> float | None:
        value, unit = self.amount("distance") or (0, None)
        if not value:
            return None
        unit = (
            unit
            or usual_unit
            or self._shared_unit(METRES)
            or self.sheet.reading.unit_for("distance_unit", value, of)
        )
        if unit not in METRES:
            raise BadRow(f"{quoted(unit)} is not a unit of distance. Use m, km or mi.")
        return round(value * METRES[unit], 4)

    def seconds(self, name: str, usual_unit: str = "s") -> float | None:
        if (index := self.index(name)) is None:
            return None
        text = self.cells[index]
        if not numbers.split_unit(text)[1] and numbers.is_number(text):
            value, unit = self.amount(name) or (0, None)
            return value * SECONDS.get(unit or usual_unit, SECONDS[usual_unit])
        with self.naming(index):
            in_hours = self.sheet.units[index] == "h" and text.count(":") == 1
            return read_duration(f"{text}:00" if in_hours else text)

    @contextmanager
    def optional(self) -> Iterator[None]:
        try:
            yield
        except BadRow as problem:
            self.sheet.reading.warn(self.row, f"{problem} It is left out.")

    @contextmanager
    def naming(self, index: int) -> Iterator[None]:
        try:
            yield
        except BadRow as problem:
            raise BadRow(f"{self.sheet.table.header[index][:40]}: {problem}") from None

    def _read(self, text: str, name: str, index: int) -> float:
        # No workout burns 1.2 calories, whatever the rest of the file does with its points.
        if name == "calories" and len(text) == 5 and text[1] in ".,":
            return numbers.read_number(text, "," if "." in text else ".")
        try:
            return numbers.read_number(text, self.sheet.decimal_mark(index))
        except numbers.Ambiguous:
            if name in _COUNTS or self.sheet.units[index] == "m":
                return numbers.read_number(text, "," if "." in text else ".")
            raise Invalid(
                f"Line {self.row}: the mark in {quoted(text)} can be a decimal mark or separate "
                "thousands, and no other number tells. Set decimal_mark to point or comma.",
                field="decimal_mark",
                code="decimal_mark_required",
            ) from None

    def _shared_unit(self, fitting: Collection[str | None]) -> str | None:
        unit = unit_named(self.text("unit"))
        return unit if unit in fitting else None
