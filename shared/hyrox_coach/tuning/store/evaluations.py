"""The stand-in athletes of an evaluation."""

from uuid import UUID

from hyrox_coach.core.database import Sql


async def add_stand_in(sql: Sql) -> UUID:
    user_id: UUID = (await sql.one("select private.add_evaluation_athlete() as id"))["id"]
    return user_id


async def remove_stand_in(sql: Sql, user_id: UUID) -> None:
    await sql.run("select private.remove_evaluation_athlete(%s)", (user_id,))
