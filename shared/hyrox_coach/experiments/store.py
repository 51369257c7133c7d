"""Experiments and exposures."""

from datetime import datetime
from uuid import UUID

from hyrox_coach.core.database import Row, Sql, Statement, jsonb
from hyrox_coach.core.errors import Conflict
from hyrox_coach.experiments.engine import Arm, Experiment, Subject

_RUNNING = "stopped_at is null and planned_end > %(now)s"


def _experiments(rows: list[Row]) -> list[Experiment]:
    return [Experiment(**{**row, "arms": tuple(Arm(**arm) for arm in row["arms"])}) for row in rows]


def select_running(now: datetime) -> Statement:
    return f"select * from private.experiments where {_RUNNING}", {"now": now}


def running_from(rows: list[Row]) -> dict[Subject, Experiment]:
    return {experiment.subject: experiment for experiment in _experiments(rows)}


async def all_experiments(sql: Sql) -> list[Experiment]:
    return _experiments(await sql.all("select * from private.experiments order by started_at"))


def record_exposure(experiment: Experiment, user_id: UUID, now: datetime) -> Statement:
    """Only the first is kept."""
    query = """
        insert into public.experiment_exposures (experiment, arm, exposed_at) values (%s, %s, %s)
        on conflict do nothing
    """
    return query, (experiment.name, experiment.arm_of(user_id), now)


async def start_experiment(sql: Sql, experiment: Experiment) -> None:
    params = vars(experiment) | {"arms": jsonb(experiment.arms), "now": experiment.started_at}
    clashing = f"""
        select name from private.experiments
        where name = %(name)s or (subject = %(subject)s and {_RUNNING})
    """
    async with sql.transaction() as transaction:
        await transaction.run("lock private.experiments in share row exclusive mode")
        if other := await transaction.first(clashing, params):
            raise Conflict(
                "An experiment has had this name, and its arms are fixed. Choose a new name."
                if other["name"] == experiment.name
                else f"{other['name']} is already varying the {experiment.subject}. Stop it first."
            )
        await transaction.run(
            """
            insert into private.experiments (name, subject, arms, started_at, planned_end)
            values (%(name)s, %(subject)s, %(arms)s, %(started_at)s, %(planned_end)s)
            """,
            params,
        )


async def stop_experiment(sql: Sql, name: str, now: datetime) -> bool:
    query = f"""
        update private.experiments set stopped_at = %(now)s
        where name = %(name)s and {_RUNNING} returning name
    """
    return bool(await sql.all(query, {"name": name, "now": now}))
