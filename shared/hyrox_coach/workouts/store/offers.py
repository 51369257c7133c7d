"""What was offered under a workout's id, kept until the app writes to it."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID, uuid5

from hyrox_coach.core.database import Row, Sql, Statement, jsonb
from hyrox_coach.core.vocabulary import WorkoutType
from hyrox_coach.workouts.engine.prescribed import Prescribed

_KEPT_DAYS = 90
_IDS_TRIED_AT_ONCE = 8
_SELECT = "select o.id, o.type, o.prescribed, o.message_id from public.offered_workouts o"


@dataclass(frozen=True)
class Offer:
    id: UUID
    type: WorkoutType
    prescribed: Prescribed
    message_id: str | None


def offers_from(rows: list[Row]) -> list[Offer]:
    return [
        Offer(
            row["id"], row["type"], Prescribed.model_validate(row["prescribed"]), row["message_id"]
        )
        for row in rows
    ]


def offer_statement(workout_id: UUID) -> Statement:
    return f"{_SELECT} where id = %s", (workout_id,)


async def save_offer(sql: Sql, offer: Offer, day: date) -> None:
    save = """
        insert into public.offered_workouts as o (id, local_date, type, prescribed, message_id)
        values (%(id)s, %(day)s, %(type)s, %(prescribed)s, %(message_id)s)
        on conflict (user_id, id) do update
        set local_date = excluded.local_date, type = excluded.type, prescribed = excluded.prescribed
        where (o.local_date, o.prescribed) <> (excluded.local_date, excluded.prescribed)
    """
    clear = "delete from public.offered_workouts where local_date < least(%s, current_date) - %s"
    params = vars(offer) | {"day": day, "prescribed": jsonb(offer.prescribed)}
    await sql.batch((save, params), (clear, (day, _KEPT_DAYS)))


async def discarded_offers(sql: Sql, day: date) -> list[Offer]:
    """The coach's workouts that were begun and then deleted. One deleted untouched is unwanted."""
    query = f"""
        {_SELECT} join public.deleted_workouts d using (user_id, id)
        where o.local_date = %s and o.prescribed ->> 'source' = 'coach'
          and d.version > 1 and not d.undone
        order by d.deleted_at desc
    """
    return offers_from(await sql.all(query, (day,)))


async def usable_id(sql: Sql, workout_id: UUID) -> UUID:
    """This id or, once its workout has been deleted, a successor that every device agrees on."""
    query = "select id from public.deleted_workouts where id = any(%s)"
    while True:
        line = []
        for _ in range(_IDS_TRIED_AT_ONCE):
            line.append(workout_id)
            workout_id = uuid5(workout_id, "again")
        deleted = {row["id"] for row in await sql.all(query, (line,))}
        if usable := [each for each in line if each not in deleted]:
            return usable[0]
