"""Strong, Hevy and FitNotes: a row for each set."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime

from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.files.tables import Row
from hyrox_coach.imports.engine.records import BadRow, FileWorkout, Reading, quoted
from hyrox_coach.imports.readers.dates import Moment
from hyrox_coach.imports.readers.measures import fold
from hyrox_coach.imports.readers.numbers import is_missing, is_number
from hyrox_coach.imports.readers.sets import make_set
from hyrox_coach.imports.readers.sheet import Cells, Sheet
from hyrox_coach.imports.readers.sports import type_of_sets
from hyrox_coach.workouts.engine.workout import SetType, WorkoutSet

MOST_SETS_IN_A_WORKOUT = 10_000

_SET_TYPES: dict[str, SetType] = {
    **dict.fromkeys(("", "normal", "work", "working", "workset"), "normal"),
    **dict.fromkeys(("w", "warmup", "aufwarmen", "a", "e"), "warmup"),
    **dict.fromkeys(("d", "drop", "dropset"), "drop"),
    **dict.fromkeys(("f", "failure"), "failure"),
    "top": "top",
    "amrap": "amrap",
    "superset": "superset",
}
_NOTE = re.compile(r"not(e|a|iz|itie)")
_REST = re.compile(r"rest|timer|pause|repos|ruhe|rust|descanso|ripos|recupero")


@dataclass
class Workouts:
    """Gathers rows into workouts: by their start, or where there is only a date, by their title."""

    reading: Reading
    source: str
    _found: dict[tuple[datetime, str], tuple[FileWorkout, list[WorkoutSet]]] = field(
        default_factory=dict
    )

    def add(self, cells: Cells, start: Moment, sets: list[WorkoutSet]) -> None:
        title = cells.text("title")
        key = start.at, title if start.clock == "day" else ""
        if key not in self._found:
            self.reading.check_day(start.at.date())
            entry = FileWorkout(
                self.source, start.at, start.clock, start.at.date(), "strength", title
            )
            self._found[key] = replace(entry, row=cells.row, duration_s=_length(cells, start)), []
        entry, so_far = self._found[key]
        if not entry.notes and (notes := cells.text("workout_notes")):
            self._found[key] = replace(entry, notes=notes), so_far
        so_far += sets
        self.reading.count_sets(len(sets))
        if len(so_far) > MOST_SETS_IN_A_WORKOUT:
            raise Unreadable(
                f"The workout of {entry.written} has over {MOST_SETS_IN_A_WORKOUT:,} sets. "
                "Check the file's dates."
            )

    def finish(self) -> None:
        for entry, sets in self._found.values():
            kind = type_of_sets(sets, entry.title or "")
            self.reading.add_workout(replace(entry, type=kind, sets=tuple(sets)))


def read_set_log(sheet: Sheet, source: str) -> None:
    workouts = Workouts(sheet.reading, source)
    notes: dict[tuple[datetime, str], str] = {}

    def read(cells: Cells) -> None:
        start, name, label = cells.moment(), cells.text("exercise"), cells.text("set_type")
        set_type = set_type_named(label)
        if set_type is None and not (cells.number("reps") or cells.number("weight")):
            if _NOTE.match(fold(label)):
                notes[start.at, name] = cells.text("notes")
                raise BadRow("A note, not a set.")
            if source == "strong":
                is_rest = _REST.search(fold(label))
                raise BadRow(f"{'A rest timer' if is_rest else quoted(label)}, not a set.")
        if set_type is None:
            sheet.reading.warn(cells.row, f"The set type {quoted(label)} is read as a normal set.")
        done = _set(cells, name, set_type or "normal", notes.pop((start.at, name), ""))
        workouts.add(cells, start, [done])

    sheet.each_row(read)
    workouts.finish()


def read_fitnotes(sheet: Sheet, source: str) -> None:
    """It leaves a name with a comma in it unquoted, which shifts the rest of the row."""
    name, category, weight = (min(sheet.columns[key]) for key in ("exercise", "category", "weight"))
    rows, mended = [], set()
    for number, cells in sheet.table.rows:
        while (name + 1, name + 2) == (category, weight) and _is_word(cells[weight]):
            whole = f"{cells[name]}, {cells[category]}"
            cells = (*cells[:name], whole, *cells[weight:], "")
            mended.add(number)
        rows.append(Row(number, cells))
    table = replace(sheet.table, rows=rows)
    read_set_log(replace(sheet, table=table, overlong=set(sheet.overlong) - mended), source)


def set_type_named(label: str) -> SetType | None:
    if label.isdigit() or is_number(label):
        return "normal"
    return _SET_TYPES.get(re.sub(r"[\W\d_]", "", fold(label)))


def rpe_of(cells: Cells) -> float | None:
    rpe = cells.extra("rpe")
    if rpe and not 0 < rpe <= 10:
        cells.sheet.reading.warn(
            cells.row, f"An RPE of {rpe:g} is not from 1 to 10. It is left out."
        )
        return None
    return rpe or None


def _set(cells: Cells, name: str, set_type: SetType, note: str) -> WorkoutSet:
    weight, reps = cells.weight(name), cells.number("reps")
    distance_m, duration_s = cells.distance_m(name), cells.seconds("duration") or None
    if reps and not reps.is_integer():
        cells.sheet.reading.warn(cells.row, f"Of {reps:g} reps, only the whole ones are kept.")
    if distance_m and duration_s and distance_m < 50 and duration_s > 600:
        cells.sheet.reading.warn(
            cells.row,
            f"{distance_m:g} m is kept as written, but the unit looks wrong for the time.",
        )
    return make_set(
        name,
        set_type,
        weight=weight,
        # Apps write 0 for what does not apply. Only with a weight alone is it a missed lift.
        reps=reps if reps or (weight and not distance_m and not duration_s) else None,
        distance_m=distance_m,
        duration_s=duration_s,
        rpe=rpe_of(cells),
        notes=cells.text("notes") or note,
    )


def _length(cells: Cells, start: Moment) -> float | None:
    with cells.optional():
        if not cells.text("end"):
            return cells.seconds("workout_duration") or None
        return (
            cells.moment("end").at.replace(tzinfo=start.at.tzinfo) - start.at
        ).total_seconds() or None
    return None


def _is_word(cell: str) -> bool:
    return cell[:1].isalpha() and not is_missing(cell)
