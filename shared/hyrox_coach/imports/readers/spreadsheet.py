"""An athlete's own table: rows of sets, of whole workouts, or of nights."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime

from hyrox_coach.imports.engine.records import WHOLE_FILE, BadRow, FileWorkout, quoted
from hyrox_coach.imports.readers.dates import Moment, read_time_of_day
from hyrox_coach.imports.readers.measures import as_meant, fold
from hyrox_coach.imports.readers.numbers import is_missing, is_number, split_unit
from hyrox_coach.imports.readers.set_columns import with_a_row_for_each_set
from hyrox_coach.imports.readers.set_logs import Workouts, rpe_of, set_type_named
from hyrox_coach.imports.readers.sets import exercise_named, make_set
from hyrox_coach.imports.readers.sheet import Cells, Sheet
from hyrox_coach.imports.readers.shorthand import LIST_OF_REPS, spelled_out, with_room_for_shorthand
from hyrox_coach.imports.readers.sports import sport_of, type_of
from hyrox_coach.readiness.engine.records import SleepRecord
from hyrox_coach.workouts.engine.workout import WorkoutSet

_MOST_SETS_IN_A_ROW = 100
_SETS_BY_REPS = re.compile(r"(\d{1,3}) ?[x×*] ?(\d{1,4})", re.IGNORECASE | re.ASCII)
_BODY_WEIGHT = re.compile(r"^(?:bw|body ?weight|k[öo]rpergewicht|pdc)\b ?", re.IGNORECASE)
_TOTAL = re.compile(r"(?:sub|grand )?totale?s?|sum(?:me)?|gesamt|average")
_MEASURES = ("reps", "distance", "duration")


def read_spreadsheet(sheet: Sheet, source: str) -> None:
    sheet = with_a_row_for_each_set(sheet)
    _settle_time_column(sheet)
    _settle_reps_column(sheet)
    _settle_sets_column(sheet)
    _mention_unused_columns(sheet)
    sheet = with_room_for_shorthand(sheet)
    workouts = Workouts(sheet.reading, source)
    above: dict[str, str] = {}

    def read(written: Cells) -> None:
        if any(_TOTAL.fullmatch(fold(cell).strip(":")) for cell in written.cells[:3]):
            raise BadRow("A total, not a workout.")
        cells = _filled_down(written, above)
        if sum(bool(cells.cells[at]) for at in sheet.columns.get("reps", ())) > 1:
            raise BadRow("The row has reps in several columns. Head them Reps 1, Reps 2 and so on.")
        start = _start(cells)
        slept = any(cells.index(name) is not None for name in ("sleep", "hrv", "resting_hr"))
        if slept:
            sheet.reading.add_night(cells.row, _night(cells, start, source))
        name = cells.text("exercise")
        # With no exercise, a weight is the athlete's own.
        measured = (cells.index(each) for each in (*_MEASURES, *["weight"] * bool(name)))
        if all(at is None for at in measured) and not _SETS_BY_REPS.fullmatch(cells.text("sets")):
            if not slept:
                raise BadRow("The row has no reps, distance or time.")
        elif name or cells.index("reps") is not None:
            name = name or cells.text("sport") or cells.text("title")
            sets = [done for each in spelled_out(cells) for done in _sets(each, name)]
            workouts.add(cells, start, sets)
        else:
            sheet.reading.add_workout(_activity(cells, start, source))

    sheet.each_row(read)
    workouts.finish()


def _settle_time_column(sheet: Sheet) -> None:
    """ "Time" is the time of day beside a duration or beside reps, and else how long it took."""
    if not (time := sheet.columns.pop("time", None)):
        return
    rows = [Cells(sheet, *row) for row in sheet.table.rows if row.cells[time[0]]]
    with_reps = sum(bool(cells.text("reps")) and ":" in cells.cells[time[0]] for cells in rows)
    of_day = "duration" in sheet.columns or with_reps * 2 > len(rows)
    sheet.columns.setdefault("start" if of_day else "duration", time)


def _settle_reps_column(sheet: Sheet) -> None:
    """With no column of reps, "Sets" may hold 3x8."""
    sets = [] if "reps" in sheet.columns else sheet.columns.get("sets", [])
    filled = [cell for index in sets for cell in sheet.column(index) if cell]
    if filled and not any(map(str.isdecimal, filled)):
        sheet.columns["reps"] = sheet.columns.pop("sets")


def _settle_sets_column(sheet: Sheet) -> None:
    """People number their sets under "Sets", and count them under "Set" or "Serie"."""
    names = sheet.columns.keys() & {"sets", "set_number"}
    if len(names) != 1:
        return
    (written,) = names
    above: dict[str, str] = {}
    numbers: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for row in sheet.table.rows:
        cells = _filled_down(Cells(sheet, *row), above)
        if cells.text(written).isdecimal():
            numbers[cells.text("date"), cells.text("exercise")].append(cells.text(written))
    runs = numbers.values()
    numbered = all(run == [str(n + 1) for n in range(len(run))] for run in runs)
    once_each = all(len(run) == 1 and run != ["0"] for run in runs)
    if written == "sets" and numbered and any(len(run) > 2 for run in runs):
        meant, reading = "set_number", "the number of each set"
    elif written == "set_number" and not numbered and once_each:
        meant, reading = "sets", "how many sets were done"
    else:
        return
    sheet.columns[meant] = sheet.columns.pop(written)
    heading = quoted(sheet.table.header[sheet.columns[meant][0]])
    sheet.reading.warn(WHOLE_FILE, f"The column {heading} is read as {reading}.")


def _mention_unused_columns(sheet: Sheet) -> None:
    used = {index for indexes in sheet.columns.values() for index in indexes}
    unused = [quoted(text) for n, text in enumerate(sheet.table.header) if text and n not in used]
    if unused:
        sheet.reading.warn(WHOLE_FILE, f"These columns are not read: {', '.join(unused[:20])}.")


def _filled_down(cells: Cells, above: dict[str, str]) -> Cells:
    """People write a date once for its workout, and an exercise once for its sets."""
    values, columns = list(cells.cells), cells.sheet.columns
    if cells.text("date") not in ("", above.get("date")):
        above.clear()
    lifted = cells.index("reps") is not None
    for name in columns.keys() & {"date", "start", "title", "exercise"}:
        if text := cells.text(name):
            above[name] = text
        elif name == "date" or lifted:
            values[columns[name][0]] = above.get(name, "")
    for index in columns.get("weight", ()):
        values[index] = _BODY_WEIGHT.sub("", values[index]).replace("+ ", "+")
    return replace(cells, cells=tuple(values))


def _start(cells: Cells) -> Moment:
    start = cells.moment()
    if start.clock == "day" and not is_missing(text := cells.text("start")):
        with cells.optional():
            at = read_time_of_day(text).replace(tzinfo=None)
            return Moment(datetime.combine(start.at.date(), at), "local")
    # A spreadsheet gives midnight to a date that has no time.
    return (
        Moment(start.at, "day")
        if start.at == datetime.combine(start.at, datetime.min.time())
        else start
    )


def _sets(cells: Cells, name: str) -> list[WorkoutSet]:
    label = cells.text("set_type") or cells.text("set_number")
    weight, distance_m = cells.weight(name), cells.distance_m(name)
    is_cardio = not weight and exercise_named(name[:200]).pattern in ("run", "endurance")
    duration_s = _duration(cells, "min" if is_cardio else "s", distance_m, shortest_s=0)
    rpe = rpe_of(cells)
    return [
        make_set(
            name,
            set_type_named(label) or "normal",
            weight=weight,
            reps=reps,
            distance_m=distance_m,
            duration_s=duration_s,
            rpe=rpe,
            notes=cells.text("notes"),
        )
        for reps in _reps_of_each_set(cells)
    ]


def _reps_of_each_set(cells: Cells) -> list[float | None]:
    """`5` with a number of sets, `3x5`, or `8/8/6`."""
    text = cells.text("reps")
    if LIST_OF_REPS.fullmatch(text):
        return [float(reps) for reps in re.findall(r"\d+", text)]
    if both := _SETS_BY_REPS.fullmatch(text) or _SETS_BY_REPS.fullmatch(cells.text("sets")):
        count, reps = float(both[1]), float(both[2]) or None
    else:
        sets = cells.number("sets")
        count = 1 if sets is None else sets
        reps, unit = cells.amount("reps") or (None, None)
        if unit not in (None, "rep", "reps", "x", "each", "wdh"):
            raise BadRow(f"{quoted(text)} is not a number of reps.")
    if not 1 <= count <= _MOST_SETS_IN_A_ROW or count % 1:
        raise BadRow(f"The number of sets, {count:g}, cannot be right.")
    return [reps] * int(count)


def _activity(cells: Cells, start: Moment, source: str) -> FileWorkout:
    sport, title = cells.text("sport"), cells.text("title")
    distance_m = cells.distance_m(sport or title or "A workout")
    return FileWorkout(
        source,
        start.at,
        start.clock,
        start.at.date(),
        type_of(sport if sport_of(sport) else title or sport, title or sport),
        title or sport,
        duration_s=_duration(cells, "min", distance_m, shortest_s=300),
        distance_m=distance_m,
        rpe=rpe_of(cells),
        avg_hr=cells.extra("avg_hr"),
        max_hr=cells.extra("max_hr"),
        calories=cells.extra("calories"),
        notes=cells.text("notes"),
        row=cells.row,
    )


def _duration(cells: Cells, unit: str, distance_m: float | None, shortest_s: float) -> float | None:
    if (index := cells.index("duration")) is None:
        return None
    text = cells.cells[index]
    if not cells.sheet.units[index] and is_number(text) and not split_unit(text)[1]:
        # No one is slower than 0.3 m/s, so a number that large is in seconds.
        if distance_m and distance_m < (cells.number("duration") or 0) * 60 * 0.3:
            unit = "s"
        word = "minutes" if unit == "min" else "seconds"
        cells.sheet.reading.warn(cells.row, f"A duration with no unit is read as {word}.")
    seconds = cells.seconds("duration", unit) or 0
    return as_meant(text, seconds, distance_m, shortest_s=shortest_s) or None


def _night(cells: Cells, start: Moment, source: str) -> SleepRecord:
    seconds = as_meant(cells.text("sleep"), cells.seconds("sleep", "h") or 0, None, shortest_s=1440)
    return SleepRecord(
        start.at.date(),
        source,
        sleep_hours=seconds / 3600 or None,
        hrv_ms=cells.extra("hrv"),
        resting_hr=cells.extra("resting_hr"),
    )
