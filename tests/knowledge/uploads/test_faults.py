import asyncio
import os
import signal
import sys

import pytest

from hyrox_coach.core.jobs.service import Worker
from hyrox_functions.ingest import worker
from hyrox_functions.ingest.worker import KINDS, handle

from tests.knowledge.uploads.steps import (
    BOOK,
    GUIDE,
    PARTS,
    before_embedding,
    documents,
    let_time_pass,
    outage,
    state,
    texts,
    upload,
)
from tests.knowledge.uploads.storage_server import SECRET_KEY
from tests.support.loopback import eventually


async def test_an_embedder_outage_ends_with_one_copy(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, BOOK)
    before_embedding(gym, 3, outage)
    await gym.work()
    status, _, error = await state(athlete)
    assert (status, "tried again" in error) == ("pending", True)

    let_time_pass(gym)
    await gym.work()
    assert (await state(athlete), await texts(athlete)) == (("completed", 120, None), PARTS)
    assert len(gym.runtime.embedder.embedded) == 120


async def test_an_outage_that_never_ends_fails_and_leaves_no_part(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, BOOK)
    gym.as_owner("update private.jobs set attempts = 15")
    before_embedding(gym, 3, outage)
    await gym.work()
    assert await state(athlete) == (
        "failed",
        0,
        "The embedding service is unavailable. Upload it again.",
    )
    assert await texts(athlete) == []


STALLING_WORKER = """
import time
from hyrox_coach.core.runtime import instance_runtime
from hyrox_functions.ingest.worker import handler
from tests.support.embeddings import CachedEmbedder
import asyncio

class Stalling(CachedEmbedder):
    async def embed(self, texts):
        if self.embedded:
            await asyncio.sleep(60)
        return await super().embed(texts)

class Context:
    def get_remaining_time_in_millis(self):
        return 900_000

instance_runtime().embedder = Stalling()
handler({}, Context())
"""


async def test_a_worker_killed_mid_file_ends_with_one_copy(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, BOOK)
    variables = {
        "HYROX_WORKER_DATABASE_URL": gym.database.worker_url,
        "SUPABASE_URL": gym.runtime.settings.supabase_url,
        "SUPABASE_SECRET_KEY": SECRET_KEY,
    }
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", STALLING_WORKER, env=os.environ | variables
    )
    try:
        assert len(await eventually(lambda: texts(athlete), 60)) < len(PARTS)
    finally:
        process.kill()
    assert await process.wait() == -signal.SIGKILL

    assert (await gym.work())["jobs"] == {}
    let_time_pass(gym)
    assert (await gym.work())["jobs"] == {"done": 1}
    assert await texts(athlete) == PARTS


async def test_a_doubled_nudge_ends_with_one_copy(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, BOOK)
    (job,) = gym.as_owner("select id from private.jobs")
    event = {"Records": [{"messageId": "m", "body": f'{{"job_id": {job["id"]}}}'}]}
    replies = await asyncio.gather(*(handle(gym.runtime, event, 60) for _ in range(2)))

    assert replies == [{"batchItemFailures": []}] * 2
    assert (await texts(athlete), len(gym.runtime.embedder.embedded)) == (PARTS, 120)


async def test_a_worker_that_is_overtaken_writes_nothing_more(gym):
    athlete = await gym.sign_up()

    async def replace():
        upload(gym, athlete, GUIDE)
        await Worker(gym.runtime, KINDS).run_due()

    upload(gym, athlete, BOOK)
    before_embedding(gym, 3, replace)
    await gym.work()
    assert await state(athlete) == ("completed", 2, None)
    assert await texts(athlete) == ["Use chalk.", "Short steps."]


async def test_the_sweep_mends_what_a_failing_trigger_missed(gym):
    athlete = await gym.sign_up()
    gym.as_owner("alter table private.jobs rename to away")
    try:
        upload(gym, athlete, GUIDE)
    finally:
        gym.as_owner("alter table private.away rename to jobs")
    assert await documents(athlete) == []

    assert await gym.work() == {"missed": 1, "jobs": {"done": 1}}
    assert await worker.sweep(gym.runtime) == 0
    assert await state(athlete) == ("completed", 2, None)


@pytest.mark.parametrize("settings", [{"nudge_secret": "sesame"}, {}])
async def test_the_nudge_needs_its_own_secret(gym, settings):
    athlete = await gym.sign_up()
    given = [{}, *({"x-nudge-secret": text} for text in (b"", "sésame".encode(), b"sesame"))]
    replies = [await athlete.post("/v1/ingest/nudge", headers=headers) for headers in given]
    assert [reply.status_code for reply in replies] == [401, 401, 401, 202 if settings else 401]
