"""WHOOP and Oura: a row for each night, filed under the day of waking."""

import re
from datetime import timedelta

from hyrox_coach.imports.engine.records import WHOLE_FILE, BadRow
from hyrox_coach.imports.readers.measures import as_meant
from hyrox_coach.imports.readers.sheet import Cells, Sheet
from hyrox_coach.readiness.engine.records import SleepRecord

_YES = ("true", "wahr", "vrai", "verdadero", "yes", "ja", "oui", "sí", "1")
_NOT_NIGHTS = ("late_nap", "rest", "deleted")
_DAY_S = 86400


def read_nights(sheet: Sheet, source: str) -> None:
    def read(cells: Cells) -> None:
        if cells.text("nap").lower() in _YES or cells.text("kind") in _NOT_NIGHTS or _dozed(cells):
            raise BadRow("A nap, not a night.")
        written = cells.seconds("sleep", "min" if source == "whoop" else "s") or 0
        asleep_s = as_meant(cells.text("sleep"), written, None, shortest_s=1440)
        if cells.text("date"):
            woke = cells.moment().at
        elif cells.text("onset") and 0 < asleep_s < _DAY_S:
            woke = cells.moment("onset").at + timedelta(seconds=asleep_s)
        else:
            raise BadRow("The row has no date." if asleep_s else "No sleep was measured.")
        hrv_ms = cells.extra("hrv") or None
        night = SleepRecord(
            woke.date(),
            source,
            sleep_hours=round(asleep_s / 3600, 4) or None,
            hrv_ms=hrv_ms,
            hrv_measure="rmssd" if hrv_ms else None,
            resting_hr=cells.extra("resting_hr"),
        )
        sheet.reading.add_night(cells.row, night)

    sheet.each_row(read)


def _dozed(cells: Cells) -> bool:
    """Oura's `sleep` is any under three hours. One that began by day is a nap."""
    began = re.search(r"[T ](\d\d):", cells.text("score"))
    return cells.text("kind") == "sleep" and began is not None and 7 <= int(began[1]) < 20


def pass_over_scores(sheet: Sheet, source: str) -> None:
    sheet.reading.skip(
        WHOLE_FILE,
        "This holds Oura's own scores, which are not used. Sleep and HRV are in sleepmodel.csv.",
    )
