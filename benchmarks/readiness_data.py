"""SoccerMon's daily wellness reports, as check-ins and training loads."""

import csv
import gzip
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from hyrox_coach.readiness.engine.records import BASELINE_READINGS, CheckIn, History
from hyrox_coach.workouts.engine.load import DailyLoad

WELLNESS_FILE = "wellness/soccermon_daily.csv.gz"
_LEAST_SCORED_DAYS = 30


@dataclass(frozen=True)
class Player:
    history: History
    self_ratings: dict[date, float]
    """From 1 to 10, on the days that have seven earlier check-ins."""


def read_players(path: Path) -> list[Player]:
    """Those with enough days for a correlation of their own."""
    rows = defaultdict(list)
    with gzip.open(path, "rt", newline="") as file:
        for row in csv.DictReader(file):
            rows[row["athlete"]].append(row)
    players = (_player(sorted(own, key=lambda row: row["date"])) for own in rows.values())
    return [player for player in players if len(player.self_ratings) >= _LEAST_SCORED_DAYS]


def _player(rows: list[dict[str, str]]) -> Player:
    checkins = [_checkin(row) for row in rows]
    loads = [
        DailyLoad(checkin.date - timedelta(1), load)
        for checkin, row in zip(checkins, rows, strict=True)
        if (load := float(row["load_yesterday"] or 0))
    ]
    ratings = {
        date.fromisoformat(row["date"]): float(row["self_readiness"])
        for row in rows[BASELINE_READINGS:]
    }
    return Player(History(checkins, loads=loads), ratings)


def _checkin(row: dict[str, str]) -> CheckIn:
    # In the file, higher is better for all five ratings.
    return CheckIn(
        date.fromisoformat(row["date"]),
        sleep_hours=float(row["sleep_hours"]),
        sleep_quality=int(row["sleep_quality"]),
        mood=int(row["mood"]),
        stress=6 - int(row["stress"]),
        fatigue=6 - int(row["fatigue"]),
        soreness=6 - int(row["soreness"]),
    )
