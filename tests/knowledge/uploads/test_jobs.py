import asyncio
import json
from uuid import uuid4

import boto3
import psycopg
import pytest
from moto import mock_aws

from hyrox_cli.local.schedules import run_jobs
from hyrox_coach.core.errors import Invalid, Unavailable
from hyrox_coach.core.jobs.service import JobKind, Worker, queue_due
from hyrox_coach.core.jobs.store import enqueue

from tests.support.api import Service


class Chores:
    """A kind of job of its own for each test, which does what `action` says."""

    def __init__(self, service):
        self.service, self.runs, self.deaths = service, [], []
        self.sql = service.runtime.worker_db.as_service()
        self.kind = JobKind(uuid4().hex, self._run, max_attempts=2, on_dead=self._died)

    async def action(self, job):
        await asyncio.sleep(0)

    async def _run(self, runtime, job):
        self.runs.append(job)
        await self.action(job)

    async def _died(self, runtime, job, error):
        self.deaths.append(error)

    async def add(self, key="a", payload=None, **options):
        await self.sql.batch(enqueue(self.kind.name, key, payload, **options))

    def worker(self, **options):
        return Worker(self.service.runtime, [self.kind], **options)

    def rows(self):
        query = "select *, run_after - now() as wait from private.jobs where kind = %s order by id"
        return self.service.as_owner(query, (self.kind.name,))

    def let_time_pass(self):
        query = "update private.jobs set run_after = now(), leased_until = now() where kind = %s"
        self.service.as_owner(query, (self.kind.name,))

    def fail_with(self, error):
        async def fail(job):
            raise error

        self.action = fail


@pytest.fixture
async def chores(database):
    async with Service(database) as service:
        yield Chores(service)


async def test_each_job_runs_once_among_several_workers(chores):
    for key in "abcdefa":
        await chores.add(key)
    await chores.add("later", delay_s=60)
    await asyncio.gather(*(chores.worker().run_due() for _ in range(3)))

    assert sorted(job.key for job in chores.runs) == list("abcdef")
    assert [row["key"] for row in chores.rows()] == ["later"]


async def test_a_job_asked_for_while_it_runs_runs_again_afterwards(chores):
    async def ask_again(job):
        if job.payload["n"] == 1:
            await chores.add(payload={"n": 2})
            assert await chores.worker().claim() is None

    chores.action = ask_again
    await chores.add(payload={"n": 1})
    assert await chores.worker().run_due() == {"done": 2}
    assert [job.payload["n"] for job in chores.runs] == [1, 2]


async def test_a_failing_job_backs_off_and_then_dies(chores):
    chores.fail_with(Unavailable("Down.", code="down"))
    await chores.add()
    assert await chores.worker().run_due() == {"retry": 1}
    assert chores.rows()[0]["last_error"] == "down"

    chores.let_time_pass()
    assert await chores.worker().run_due() == {"dead": 1}
    chores.let_time_pass()
    assert await chores.worker().run_due() == {}
    assert (len(chores.runs), len(chores.deaths)) == (2, 1)


async def test_bad_input_is_not_retried(chores):
    chores.fail_with(Invalid("No."))
    await chores.add()
    assert await chores.worker().run_due() == {"dead": 1}


async def test_a_job_that_kills_every_worker_dies(chores):
    await chores.add()
    for _ in range(2):
        assert await chores.worker().claim()
        assert await chores.worker().claim() is None
        chores.let_time_pass()

    assert await chores.worker().run_due() == {"dead": 1}
    assert (chores.runs, chores.deaths[0].code) == ([], "cut_off")


async def test_a_run_near_its_time_limit_hands_the_job_back(chores):
    chores.action = lambda job: asyncio.Event().wait()
    await chores.add("a")
    await chores.add("b")
    job = await chores.worker().claim()

    assert await chores.worker(time_limit_s=0).run(job) == "out_of_time"
    assert await chores.worker(time_limit_s=0).run_due() == {}
    assert [row["lease"] for row in chores.rows()] == [None, None]


async def test_a_withdrawn_job_is_stopped(chores, monkeypatch):
    async def withdraw(job):
        await chores.sql.run("delete from private.jobs where id = %s", (job.id,))
        await asyncio.Event().wait()

    monkeypatch.setattr("hyrox_coach.core.jobs.service.LEASE_S", 0.1)
    chores.action = withdraw
    await chores.add()
    assert await chores.worker().run_due() == {"withdrawn": 1}


async def test_the_local_loop_runs_jobs_side_by_side_and_hands_them_back_when_stopped(chores):
    short_ran = asyncio.Event()

    async def act(job):
        return short_ran.set() if job.key == "short" else await asyncio.Event().wait()

    chores.action = act
    await chores.add("long")
    await chores.add("short")
    loop = asyncio.create_task(run_jobs(chores.service.runtime, [chores.kind]))
    await asyncio.wait_for(short_ran.wait(), 20)
    loop.cancel()
    await asyncio.wait([loop])

    long = chores.rows()[0]
    assert (long["key"], long["lease"], long["attempts"]) == ("long", None, 0)


async def test_the_server_asks_only_for_its_own_athletes_jobs(chores):
    athlete, other = await chores.service.sign_up(), await chores.service.sign_up()
    await athlete.caller.sql.batch(enqueue(chores.kind.name, "a"), enqueue(chores.kind.name, "a"))
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        await athlete.caller.sql.batch(enqueue(chores.kind.name, "a", user_id=other.id))

    assert [row["user_id"] for row in chores.rows()] == [athlete.id]


async def test_due_jobs_go_through_sqs_once(database):
    with mock_aws():
        sqs = boto3.client("sqs", "eu-west-1")
        url = "https://sqs.eu-west-1.amazonaws.com/123456789012/jobs"
        async with Service(database, queue_url=url) as service:
            chores = Chores(service)
            for key in range(12):
                await chores.add(str(key))
            with pytest.raises(Unavailable, match="HYROX_QUEUE_URL"):
                await queue_due(service.runtime, [chores.kind.name])
            assert sqs.create_queue(QueueName="jobs")["QueueUrl"] == url
            assert [await queue_due(service.runtime, [chores.kind.name]) for _ in "12"] == [12, 0]

            records = [
                {"messageId": message["MessageId"], "body": message["Body"]}
                for _ in "12"
                for message in sqs.receive_message(QueueUrl=url, MaxNumberOfMessages=10)["Messages"]
            ]
            garbled = {"messageId": "garbled", "body": json.dumps([])}
            late = await chores.worker(time_limit_s=0).run_messages(records)
            reply = await chores.worker().run_messages([garbled, *records, *records])

    assert len(late["batchItemFailures"]) == 12
    assert reply == {"batchItemFailures": [{"itemIdentifier": "garbled"}]}
    assert len(chores.runs) == 12
