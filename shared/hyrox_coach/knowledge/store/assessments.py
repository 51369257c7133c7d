"""The athlete's latest assessment."""

from hyrox_coach.core.database import Row, Sql, Statement, jsonb
from hyrox_coach.knowledge.engine.assessment import Taken

SELECT_ASSESSMENT: Statement = ("select answers, taken_at from public.assessments", None)


def assessment_from(rows: list[Row]) -> Taken | None:
    return Taken(**rows[0]) if rows else None


async def load_assessment(sql: Sql) -> Taken | None:
    return assessment_from(await sql.all(*SELECT_ASSESSMENT))


async def save_assessment(sql: Sql, taken: Taken) -> None:
    query = """
        insert into public.assessments (answers, taken_at) values (%s, %s)
        on conflict (user_id) do update set answers = excluded.answers, taken_at = excluded.taken_at
    """
    await sql.run(query, (jsonb(taken.answers), taken.taken_at))
