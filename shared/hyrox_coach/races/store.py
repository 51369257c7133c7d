"""Race results."""

from collections.abc import Mapping
from datetime import date
from typing import Any
from uuid import UUID

import psycopg

from hyrox_coach.core.database import Row, Sql, Statement, jsonb
from hyrox_coach.core.errors import NotFound
from hyrox_coach.core.vocabulary import STATIONS
from hyrox_coach.races.engine.result import FINISH_RANGE_S, RaceResult, SavedRace
from hyrox_coach.races.engine.segments import runs_of, splits_from, stations_of

NO_SUCH_RACE = "You have no race with this id. GET /v1/races lists yours."

_PLAIN = (
    *("total_s", "division", "gender", "race_date", "race_year", "location"),
    *("overall_rank", "division_rank", "penalty_s", "notes"),
)
_WRITTEN = (*_PLAIN, "runs_s", "stations_s", "roxzone_s", "displaced")
_RACES = """
    select * from (
      select *,
        coalesce(
          race_date, least(timezone('UTC', created_at)::date, make_date(race_year, 12, 31)), 'epoch'
        ) as day,
        (to_char(timezone('UTC', created_at), 'YYYYMMDDHH24MISSUS') || id) collate "C" as tie_break
      from public.race_results where created_at between '1900-01-01Z' and '2201-01-01Z'
    ) races
"""
_NEWEST_FIRST = "order by day desc, tie_break desc"

RECENT_RACES: Statement = (f"{_RACES} {_NEWEST_FIRST} limit 100", None)


def _saved(row: Row) -> SavedRace:
    def usable(time_s: Any) -> int | None:
        return round(time_s) if time_s and time_s <= FINISH_RANGE_S[1] else None

    stations_s = {each: usable(row["stations_s"].get(each)) or 0 for each in STATIONS}
    splits = splits_from(map(usable, row["runs_s"]), stations_s, usable(row["roxzone_s"]))
    if row["gender"] == "mixed" and row["division"] not in ("doubles", "relay"):
        row["gender"] = None
    result = RaceResult(splits=splits, **{name: row[name] for name in _PLAIN})
    return SavedRace(
        row["id"], result, row["day"], row["created_at"], row["tie_break"], row["displaced"]
    )


def races_from(rows: list[Row]) -> list[SavedRace]:
    return [_saved(row) for row in rows]


async def recent_races(sql: Sql) -> list[SavedRace]:
    """Newest first."""
    return races_from(await sql.all(*RECENT_RACES))


async def list_races(sql: Sql, before: tuple[date, str] | None, limit: int) -> list[SavedRace]:
    query = f"""
        {_RACES} where %(day)s::date is null or (day, tie_break) < (%(day)s, %(tie_break)s)
        {_NEWEST_FIRST} limit %(limit)s
    """
    day, tie_break = before or (None, None)
    return races_from(await sql.all(query, {"day": day, "tie_break": tie_break, "limit": limit}))


async def get_race(sql: Sql, race_id: UUID) -> SavedRace | None:
    row = await sql.first(f"{_RACES} where id = %s", (race_id,))
    return _saved(row) if row else None


async def put_race(sql: Sql, race_id: UUID, race: RaceResult, displaced: Mapping[str, Any]) -> None:
    query = f"""
        insert into public.race_results (id, {", ".join(_WRITTEN)})
        values (%(id)s, {", ".join(f"%({name})s" for name in _WRITTEN)})
        on conflict (id) do update set {", ".join(f"{n} = excluded.{n}" for n in _WRITTEN)}
    """
    columns = {
        "id": race_id,
        "total_s": race.finish_s,
        "runs_s": runs_of(race.splits),
        "stations_s": jsonb(stations_of(race.splits)),
        "roxzone_s": race.splits.get("roxzone"),
        "displaced": jsonb(displaced),
    }
    try:
        await sql.run(query, vars(race) | columns)
    except psycopg.errors.InsufficientPrivilege:
        # Row security refused the update: the id is another athlete's.
        raise NotFound(NO_SUCH_RACE) from None


async def set_displaced(sql: Sql, race_id: UUID, displaced: Mapping[str, Any]) -> None:
    query = "update public.race_results set displaced = %s where id = %s"
    await sql.run(query, (jsonb(displaced), race_id))


async def delete_race(sql: Sql, race_id: UUID) -> None:
    await sql.run("delete from public.race_results where id = %s", (race_id,))
