"""One export for one run, whatever happens to it."""

import asyncio
import hashlib
import json
from pathlib import Path
from types import SimpleNamespace

import boto3
import pytest
from moto import mock_aws

from hyrox_coach.core.errors import Misconfigured, Unavailable
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.tuning.providers.export_store import FolderStore, S3Store
from hyrox_coach.tuning.service.fine_tuning import data_files, verified_copy
from hyrox_coach.tuning.store import chats
from hyrox_coach.tuning.store.exports import completed_exports
from hyrox_functions.export_training import handler

ONE_EXPORT = ["manifest.json", "train.jsonl"]


@pytest.fixture
def bucket(gym, monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "testing")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    gym.configure(export_url="s3://coach/exports/")
    with mock_aws():
        yield boto3.resource("s3").create_bucket(Bucket="coach")


async def test_too_few_examples_is_a_result(gym):
    athlete = await gym.member()
    for question in ("One?", "Two?"):
        await gym.turn(athlete, question, "Yes.", rating=5)
    result = await gym.run()
    assert (result["status"], result["examples"], result["files"]) == ("too_few_examples", 0, [])
    assert "2 examples qualified, of 3 needed" in result["detail"]
    assert gym.on_disk() == []


async def test_runs_at_once_and_after_export_once(gym):
    await gym.good_chat()
    first = await asyncio.gather(gym.run(), gym.run())
    assert sorted(result["status"] for result in first) == ["already_running", "exported"]
    again = await gym.run()
    assert (again["status"], gym.on_disk()) == ("unchanged", ONE_EXPORT)

    (file,) = json.loads(Path(again["manifest"]).read_text())["files"]  # noqa: ASYNC240
    content = Path(again["files"][0]).read_bytes()  # noqa: ASYNC240
    assert (file["examples"], file["sha256"]) == (3, hashlib.sha256(content).hexdigest())
    Path(again["manifest"]).unlink()  # noqa: ASYNC240
    assert (await gym.run())["status"] == "exported"


async def test_a_retried_invocation_returns_the_first_export(gym, monkeypatch):
    runtime = Runtime(gym.service.runtime.settings)
    monkeypatch.setattr(handler, "instance_runtime", lambda: runtime)

    async def invoke(request_id):
        context = SimpleNamespace(
            aws_request_id=request_id, get_remaining_time_in_millis=lambda: 900_000
        )
        return await asyncio.to_thread(handler.handler, {}, context)

    await gym.good_chat()
    first = await invoke("one")
    await gym.good_chat("More")
    retry, later = await invoke("one"), await invoke("two")
    await asyncio.to_thread(handler.instance_loop().run, runtime.close())
    assert (retry["status"], retry["files"]) == ("already_exported", first["files"])
    assert (later["status"], later["examples"]) == ("exported", 6)


async def test_a_dead_run_is_cleared_once_its_lease_is_over(gym):
    await gym.good_chat()
    for folder in (gym.folder / "dead", gym.folder / ".gone.partial"):
        folder.mkdir(parents=True)
        (folder / "left.jsonl").touch()
    gym.service.as_owner(
        """insert into private.training_exports (id, status, location)
           values ('dead', 'running', %s), ('gone', 'abandoned', %s)""",
        (str(gym.folder / "dead"), str(gym.folder / "gone")),
    )
    assert (await gym.run())["status"] == "already_running"
    gym.service.as_owner("update private.training_exports set heartbeat_at = now() - interval '1m'")
    assert ((await gym.run())["status"], gym.on_disk()) == ("exported", ONE_EXPORT)


async def test_a_run_that_lost_its_lease_leaves_nothing(gym, monkeypatch):
    await gym.good_chat()
    publish = FolderStore.publish

    def stall(store, files):
        gym.service.as_owner("delete from private.training_exports")
        publish(store, files)

    monkeypatch.setattr(FolderStore, "publish", stall)
    with pytest.raises(Unavailable, match="another took its place"):
        await gym.run()
    assert gym.on_disk() == []


async def test_withdrawing_during_the_run_counts(gym, monkeypatch):
    await gym.good_chat()
    leaver, read = await gym.good_chat("Withdrew"), chats.saved_work

    async def read_then_withdraw(*arguments):
        work = await read(*arguments)
        await leaver.patch("/v1/profile", json={"training_consent": False})
        return work

    monkeypatch.setattr(chats, "saved_work", read_then_withdraw)
    assert (await gym.export()).targets == ["Filler 0.", "Filler 1.", "Filler 2."]


async def test_s3_gets_the_files_and_keeps_none_of_a_failed_run(gym, bucket, monkeypatch):
    await gym.good_chat()
    publish = S3Store.publish

    def break_off(store, files):
        publish(store, files[:-1])
        raise Unavailable("S3 broke off.")

    with monkeypatch.context() as patch:
        patch.setattr(S3Store, "publish", break_off)
        with pytest.raises(Unavailable):
            await gym.run("key")
    assert list(bucket.objects.all()) == []

    result = await gym.run("key")
    stored = {f"s3://coach/{each.key}" for each in bucket.objects.all()}
    assert stored == {*result["files"], result["manifest"]}
    assert result["files"] == [f"s3://coach/exports/{result['export_id']}/train.jsonl"]
    (record,) = await completed_exports(gym.service.runtime.worker_db.as_service())
    with verified_copy(record, data_files(record)[0]) as path:
        assert path.read_text().count("\n") == 3


async def test_a_bad_destination_names_the_setting(gym, bucket, tmp_path):
    await gym.good_chat()
    (tmp_path / "file").touch()
    for url in (None, "gs://coach", "s3://", "s3://absent", str(tmp_path / "file")):
        gym.configure(export_url=url)
        with pytest.raises((Misconfigured, Unavailable), match="HYROX_EXPORT_URL"):
            await gym.run()
