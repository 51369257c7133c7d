"""FIT recordings. One file is one workout, whatever the number of sports in it."""

import math
import warnings
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from statistics import fmean
from typing import IO, Any

import fitdecode

from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.text import storable
from hyrox_coach.imports.engine.records import WHOLE_FILE, BadRow, FileWorkout, Reading
from hyrox_coach.imports.readers.dates import Moment
from hyrox_coach.imports.readers.sets import make_set
from hyrox_coach.imports.readers.sports import in_words, sport_of, type_of
from hyrox_coach.workouts.engine.workout import WorkoutSet

Message = dict[str, Any]

_KEPT = ("file_id", "activity", "session", "lap", "set")
_QUARTER_HOUR_S = 900


def read_fit(stream: IO[bytes], reading: Reading) -> None:
    reading.found("fit")
    messages = _messages(stream)
    with reading.row(WHOLE_FILE):
        parts = messages["session"] or messages["lap"]
        if not parts:
            planned = any(each.get("type") in ("workout", "course") for each in messages["file_id"])
            raise BadRow(
                "A planned workout or course, with nothing done."
                if planned
                else "The file records no workout."
            )
        sets = []
        for number, message in enumerate(messages["set"], start=1):
            if message.get("set_type") == "active":
                with reading.row(number):
                    sets.append(_set(message))
        reading.count_sets(len(sets))
        entry = _workout(parts, next(iter(messages["activity"]), {}), reading)
        legs = _legs(messages["session"]) if entry.type == "hybrid" else ()
        reading.add_workout(replace(entry, sets=tuple(sets[:10_000]), legs=legs))
        if sets:
            reading.warn(
                WHOLE_FILE,
                "A watch only guesses the exercise. These sets are named Unconfirmed, and count "
                "towards no lift's loads until you rename them.",
            )


def _messages(stream: IO[bytes]) -> defaultdict[str, list[Message]]:
    found: defaultdict[str, list[Message]] = defaultdict(list)
    try:
        with warnings.catch_warnings(action="ignore"):
            for frame in fitdecode.FitReader(stream, check_crc=fitdecode.CrcCheck.RAISE):
                if frame.frame_type == fitdecode.FIT_FRAME_DATA and frame.name in _KEPT:
                    message = {f.name: f.value for f in frame.fields if f.value is not None}
                    found[frame.name].append(message)
                    # An account's archive holds thousands of files of all-day monitoring.
                    if frame.name == "file_id" and str(message.get("type")).startswith(
                        "monitoring"
                    ):
                        break
    except (Unreadable, MemoryError):
        raise
    except fitdecode.FitEOFError:
        raise Unreadable(
            "The FIT file is cut off. Export or copy it again.", code="truncated_file"
        ) from None
    except Exception as error:
        # fitdecode raises whatever damaged bytes lead it into.
        raise Unreadable("The FIT file is damaged. Export or copy it again.") from error
    return found


def _workout(parts: list[Message], activity: Message, reading: Reading) -> FileWorkout:
    start, dated = _start(parts[0].get("start_time"), activity)
    if not dated:
        reading.warn(
            WHOLE_FILE,
            f"The file has no UTC date. By the watch's own clock it was {start.at.date()}.",
        )
    sports = list(
        dict.fromkeys(_sport(part) for part in parts if part.get("sport") != "transition")
    )
    kinds = {type_of(sport, _profile(parts[0])) for sport in sports}
    rated = [
        (rate, _seconds(part))
        for part in parts
        if (rate := _number(part, "avg_heart_rate")) and _seconds(part) > 0
    ]
    return FileWorkout(
        "fit",
        start.at,
        start.clock,
        parts[0]["start_time"].date() if dated else None,
        kinds.pop() if len(kinds) == 1 else "hybrid",
        ", ".join(sports),
        duration_s=sum(map(_seconds, parts)) or None,
        elapsed_s=sum(_number(part, "total_elapsed_time") for part in parts),
        distance_m=sum(map(_metres, parts)) or None,
        # Garmin keeps the athlete's rating on a scale of 100.
        rpe=_number(parts[0], "workout_rpe") / 10 or None,
        avg_hr=fmean([rate for rate, _ in rated], [seconds for _, seconds in rated])
        if rated
        else None,
        max_hr=max(_number(part, "max_heart_rate") for part in parts) or None,
        calories=sum(_number(part, "total_calories") for part in parts) or None,
    )


def _start(start: object, activity: Message) -> tuple[Moment, bool]:
    """Also whether the file dates it in UTC: some watches count seconds since they were reset."""
    stamp, local = activity.get("timestamp"), activity.get("local_timestamp")
    if isinstance(start, datetime):
        if isinstance(stamp, datetime) and isinstance(local, datetime):
            offset_s = round((local - stamp).total_seconds() / _QUARTER_HOUR_S) * _QUARTER_HOUR_S
            if 0 < abs(offset_s) <= 14 * 3600:
                return Moment(
                    start.astimezone(timezone(timedelta(seconds=offset_s))), "zoned"
                ), True
        return Moment(start, "utc"), True
    if (
        isinstance(start, int)
        and isinstance(stamp, int)
        and isinstance(local, datetime)
        and local.year > 2000
    ):
        return Moment(local.replace(tzinfo=None) - timedelta(seconds=stamp - start), "local"), False
    raise BadRow("The watch wrote a counter in place of the date. Log this workout by hand.")


def _set(message: Message) -> WorkoutSet:
    guesses = message.get("category")
    guess = guesses[0] if isinstance(guesses, tuple) and guesses else guesses
    if isinstance(guess, int):
        guess = fitdecode.profile.FIELD_TYPES["exercise_category"].enum.get(guess)
    name = guess.replace("_", " ") if isinstance(guess, str) and guess != "unknown" else "exercise"
    kg = _number(message, "weight")
    return make_set(
        f"Unconfirmed {name}",
        weight=(kg, "kg") if kg else None,
        reps=_number(message, "repetitions") or None,
        duration_s=_number(message, "duration") or None,
    )


def _legs(sessions: list[Message]) -> tuple[WorkoutSet, ...]:
    legs = [part for part in sessions[:500] if part.get("sport") != "transition"]
    return tuple(
        make_set(_sport(leg), distance_m=_metres(leg) or None, duration_s=_seconds(leg) or None)
        for leg in (legs if len(legs) > 1 else ())
    )


def _sport(part: Message) -> str:
    """The most telling of its names. A SkiErg is known only by the name of the watch's profile."""
    sport, sub_sport = (str(part.get(key, "")) for key in ("sport", "sub_sport"))
    if sport_of(_profile(part)) == "skierg":
        return "SkiErg"
    if sport in ("training", "fitness_equipment", "generic", "") and sub_sport not in (
        "",
        "generic",
    ):
        sport = sub_sport
    return (
        in_words(storable(sport))
        if sport and not sport.isdigit() and sport != "generic"
        else "Workout"
    )


def _profile(part: Message) -> str:
    return str(part.get("sport_profile_name", ""))


def _metres(part: Message) -> float:
    """Rowing apps leave the standard field at 0, and use one of their own."""
    return _number(part, "total_distance") or _number(part, "Distance")


def _seconds(part: Message) -> float:
    return _number(part, "total_timer_time") or _number(part, "total_elapsed_time")


def _number(message: Message, name: str) -> float:
    value = message.get(name)
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else 0.0
