"""TCX and GPX. Positions are used to measure the distance, and go no further."""

from dataclasses import dataclass, field, replace
from datetime import UTC
from statistics import fmean
from typing import IO

from gpxpy.geo import haversine_distance

from hyrox_coach.imports.engine.records import WHOLE_FILE, BadRow, FileWorkout, Reading
from hyrox_coach.imports.readers.dates import Moment, read_instant
from hyrox_coach.imports.readers.numbers import optional_number
from hyrox_coach.imports.readers.sports import in_words, sport_of, type_of
from hyrox_coach.imports.readers.xml_stream import Handler, parse

_ROUTE = "A route with no times, not a workout."
# Strava's older files give a number for the sport.
_NUMBERED_SPORTS = {"1": "Ride", "4": "Hike", "9": "Run", "10": "Walk"}


@dataclass
class _Trace:
    """A stretch of points with no break in it."""

    length_m: float = 0.0
    first: Moment | None = None
    last: Moment | None = None
    position: tuple[float, float] | None = None

    def move_to(self, latitude: float | None, longitude: float | None) -> None:
        """A point with no fix, often written as 0, 0, is not a place."""
        if latitude is None or longitude is None or not (latitude or longitude):
            return
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            if self.position:
                self.length_m += haversine_distance(*self.position, latitude, longitude)
            self.position = latitude, longitude

    def pass_at(self, text: str) -> None:
        moment = _instant(text)
        self.first, self.last = self.first or moment, moment or self.last

    @property
    def seconds(self) -> float:
        return (self.last.at - self.first.at).total_seconds() if self.first and self.last else 0


@dataclass
class _Activity:
    line: int
    sport: str
    start: Moment | None = None
    laps: list[dict[str, float]] = field(default_factory=list)
    trace: _Trace = field(default_factory=_Trace)
    odometer_m: float = 0.0
    heart_rates: list[float] = field(default_factory=list)
    hints: str = ""


class _Tcx(Handler):
    def __init__(self) -> None:
        super().__init__()
        self.activities: list[_Activity] = []
        self.point: dict[str, float | None] = {}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "Activity":
            self.activities.append(_Activity(self.line, attributes.get("Sport", "")))
        elif name == "Lap" and "Activity" in self.path:
            activity = self.activities[-1]
            activity.start = activity.start or _instant(attributes.get("StartTime", ""))
            activity.laps.append({})

    def end(self, name: str, text: str) -> None:
        if "Activity" not in self.path[:-1]:
            return
        activity, parent, value = self.activities[-1], self.path[-2], optional_number(text)
        if name == "Id" and parent == "Activity":
            activity.start = _instant(text)
        elif name == "Notes" or (name == "Name" and parent == "Creator"):
            activity.hints += f" {text[:200]}"
        elif name == "Time":
            activity.trace.pass_at(text)
        elif parent == "Position":
            self.point[name] = value
        elif name == "Position":
            activity.trace.move_to(
                self.point.pop("LatitudeDegrees", None), self.point.pop("LongitudeDegrees", None)
            )
        elif value is None:
            return
        elif parent == "HeartRateBpm":
            activity.heart_rates.append(value)
        elif parent == "Trackpoint" and name == "DistanceMeters":
            activity.odometer_m = max(activity.odometer_m, value)
        elif activity.laps and "Lap" in self.path[-3:-1]:
            activity.laps[-1][parent if name == "Value" else name] = value


def read_tcx(stream: IO[bytes], reading: Reading) -> None:
    reading.found("tcx")
    parse(stream, tcx := _Tcx())
    if not tcx.activities:
        reading.skip(WHOLE_FILE, "A course or a planned workout, with nothing done.")
    for activity in tcx.activities:
        with reading.row(activity.line):
            reading.add_workout(_from_laps(activity))


def _from_laps(activity: _Activity) -> FileWorkout:
    def total(name: str) -> float:
        return sum(lap.get(name, 0) for lap in activity.laps)

    if not (start := activity.start or activity.trace.first):
        raise BadRow("The activity has no start time.")
    sport = activity.sport
    if not sport_of(sport) and "concept2" in activity.hints.lower():
        sport = "SkiErg" if sport_of(activity.hints) == "skierg" else "Row"
    rated = [
        lap
        for lap in activity.laps
        if lap.get("AverageHeartRateBpm") and lap.get("TotalTimeSeconds", 0) > 0
    ]
    entry = _entry("tcx", start, sport, activity.heart_rates)
    if rated:
        weights = [lap["TotalTimeSeconds"] for lap in rated]
        entry = replace(entry, avg_hr=fmean([lap["AverageHeartRateBpm"] for lap in rated], weights))
    return replace(
        entry,
        duration_s=total("TotalTimeSeconds") or activity.trace.seconds or None,
        elapsed_s=activity.trace.seconds,
        distance_m=total("DistanceMeters")
        or activity.odometer_m
        or activity.trace.length_m
        or None,
        max_hr=max((lap.get("MaximumHeartRateBpm", 0) for lap in activity.laps), default=0)
        or entry.max_hr,
        calories=total("Calories") or None,
        row=activity.line,
    )


class _Gpx(Handler):
    def __init__(self) -> None:
        super().__init__()
        self.segments: list[_Trace] = []
        self.heart_rates: list[float] = []
        self.labels: dict[str, str] = {}

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("trkseg", "rte"):
            self.segments.append(_Trace())
        elif name in ("trkpt", "rtept") and self.segments:
            self.segments[-1].move_to(
                *(optional_number(attributes.get(key)) for key in ("lat", "lon"))
            )

    def end(self, name: str, text: str) -> None:
        if self.path[-2:] == ["trkpt", "time"] and self.segments:
            self.segments[-1].pass_at(text)
        elif name in ("hr", "heartrate") and (rate := optional_number(text)):
            self.heart_rates.append(rate)
        elif self.path[-2:-1] == ["trk"] and name in ("type", "name"):
            self.labels.setdefault(name, text[:200])


def read_gpx(stream: IO[bytes], reading: Reading) -> None:
    reading.found("gpx")
    parse(stream, gpx := _Gpx())
    timed = [segment for segment in gpx.segments if segment.seconds > 0]
    moments = [at for segment in timed for at in (segment.first, segment.last) if at]
    untimed_m = sum(segment.length_m for segment in gpx.segments if segment.seconds <= 0)
    if not moments:
        reading.route_m += untimed_m if reading.file is None else 0
        reading.skip(WHOLE_FILE, _ROUTE)
        return
    if untimed_m:
        reading.warn(WHOLE_FILE, f"{untimed_m:.0f} m of the track have no times, and are left out.")
    start, kind = min(moments, key=lambda moment: moment.at), gpx.labels.get("type", "")
    # The name may say where it was, so only its sport is taken.
    sport = _NUMBERED_SPORTS.get(kind, kind) or sport_of(gpx.labels.get("name", "")) or ""
    with reading.row(WHOLE_FILE):
        reading.add_workout(
            replace(
                _entry("gpx", start, sport, gpx.heart_rates),
                duration_s=sum(segment.seconds for segment in timed),
                elapsed_s=(max(moment.at for moment in moments) - start.at).total_seconds(),
                distance_m=round(sum(segment.length_m for segment in timed), 1) or None,
            )
        )


def _entry(source: str, start: Moment, sport: str, heart_rates: list[float]) -> FileWorkout:
    rates = [rate for rate in heart_rates if rate]
    return FileWorkout(
        source,
        start.at,
        start.clock,
        start.at.astimezone(UTC).date(),
        type_of(sport),
        in_words(sport) if sport_of(sport) else None,
        avg_hr=fmean(rates) if rates else None,
        max_hr=max(rates, default=None),
    )


def _instant(text: str) -> Moment | None:
    """Both formats define a time with no zone as UTC."""
    try:
        moment = read_instant(text)
    except BadRow:
        return None
    return moment if moment.at.tzinfo else Moment(moment.at.replace(tzinfo=UTC), "utc")
