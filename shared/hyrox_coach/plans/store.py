"""Training plans, and the secret of their calendar link."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from uuid import UUID

from pydantic import TypeAdapter

from hyrox_coach.core.database import Params, Sql
from hyrox_coach.plans.engine.model import Plan

_REPLACED_PLANS_KEPT = 5


@dataclass(frozen=True)
class SavedPlan:
    plan: Plan
    fitted_to: str
    revision: int


@cache
def _documents() -> TypeAdapter[Plan]:
    return TypeAdapter(Plan)


def _columns(plan: Plan, fitted_to: str, revision: int | None = None) -> Params:
    return {
        "id": plan.id,
        "start_date": plan.start_date,
        "race_date": plan.race_date,
        "document": _documents().dump_json(plan, exclude_defaults=True).decode(),
        "fitted_to": fitted_to,
        "revision": revision,
    }


async def load_plan(sql: Sql) -> SavedPlan | None:
    row = await sql.first(
        "select document::text, fitted_to, revision from public.training_plans"
        " where replaced_at is null"
    )
    if row is None:
        return None
    return SavedPlan(_documents().validate_json(row["document"]), row["fitted_to"], row["revision"])


async def replace_plan(sql: Sql, plan: Plan, fitted_to: str) -> UUID | None:
    """Make this the current plan, and return the id of the one before it."""
    replaced, _, _ = await sql.batch(
        (
            "update public.training_plans set replaced_at = clock_timestamp()"
            " where replaced_at is null returning id",
            None,
        ),
        (
            """
            insert into public.training_plans (id, start_date, race_date, document, fitted_to)
            values (%(id)s, %(start_date)s, %(race_date)s, %(document)s::jsonb, %(fitted_to)s)
            """,
            _columns(plan, fitted_to),
        ),
        (
            """
            delete from public.training_plans where id in (
              select id from public.training_plans where replaced_at is not null
              order by replaced_at desc offset %s)
            """,
            (_REPLACED_PLANS_KEPT,),
        ),
    )
    return replaced[0]["id"] if replaced else None


async def update_plan(sql: Sql, plan: Plan, fitted_to: str, revision: int | None = None) -> None:
    """Given a revision, write only if nobody else has since."""
    await sql.run(
        """
        update public.training_plans
        set start_date = %(start_date)s, race_date = %(race_date)s, fitted_to = %(fitted_to)s,
          document = %(document)s::jsonb, revision = revision + 1
        where id = %(id)s and revision = coalesce(%(revision)s, revision)
        """,
        _columns(plan, fitted_to, revision),
    )


async def delete_current_plan(sql: Sql, plan_id: UUID | None = None) -> bool:
    """Given an id, only if that is the current plan."""
    query = """
        delete from public.training_plans
        where replaced_at is null and id = coalesce(%s, id) returning id
    """
    return bool(await sql.all(query, (plan_id,)))


async def reinstate_plan(sql: Sql, plan_id: UUID) -> None:
    await sql.run("update public.training_plans set replaced_at = null where id = %s", (plan_id,))


async def ill_days(sql: Sql, first: date, last: date) -> frozenset[date]:
    query = "select date from public.checkins where ill and date between %s and %s"
    return frozenset(row["date"] for row in await sql.all(query, (first, last)))


async def calendar_secret(sql: Sql) -> str | None:
    row = await sql.first("select secret from private.calendar_links")
    return row["secret"] if row else None


async def set_calendar_secret(sql: Sql, secret: str | None, *, overwrite: bool = True) -> None:
    await sql.run(
        """
        insert into private.calendar_links (secret) values (%s)
        on conflict (user_id) do update set secret = excluded.secret where %s
        """,
        (secret, overwrite),
    )
