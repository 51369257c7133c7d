"""`hyrox-coach tune`, through the real SDK."""

import asyncio
from pathlib import Path

import httpx
import pytest
from typer.main import get_command

from hyrox_cli import connect
from hyrox_cli.commands.tune import app
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.settings import KIMI
from hyrox_coach.tuning.providers import fine_tuning, fireworks_account

from tests.support.loopback import serve
from tests.tuning.fireworks_server import ACCOUNT, Fireworks

SFT = "supervisedFineTuningJobs"


@pytest.fixture
async def fireworks(gym, monkeypatch):
    server = Fireworks()
    async with serve(server.app) as url:
        for name, value in {"BASE_URL": url, "API_KEY": "key", "ACCOUNT_ID": "gym"}.items():
            monkeypatch.setenv(f"FIREWORKS_{name}", value)
        monkeypatch.setattr(connect, "running_settings", lambda: gym.service.runtime.settings)
        monkeypatch.setattr(fireworks_account, "POLL_S", 0.001)
        yield server


@pytest.fixture
def tune(fireworks, capsys):
    async def run(line):
        await asyncio.to_thread(get_command(app).main, line.split(), standalone_mode=False)
        printed = capsys.readouterr()
        return printed.out + printed.err

    return run


@pytest.fixture
async def exported(gym):
    await gym.good_chat()
    result = await gym.run()
    return Path(result["files"][0])


async def test_from_an_export_to_two_adapters_and_back(gym, fireworks, tune):
    athlete = await gym.good_chat()
    for question in "ABC":
        await gym.regenerated(athlete, question, ("Poor.", 1), ("Fair.", 3))
    export = await gym.export()

    await tune("upload")
    assert fireworks.created == ["datasets"]
    assert b'"content":"Filler 2."' in next(iter(fireworks.uploads.values()))
    await tune("launch --name first")
    assert "running" in await tune("watch first")
    await tune("launch --method dpo --warm-start first --name second")
    assert f"{ACCOUNT}/models/second" in await tune("watch second")
    (sft,), (dpo,) = fireworks.of(SFT), fireworks.of("dpoJobs")
    recipe = {"loraRank": 16, "epochs": 2, "learningRate": 1e-4}
    assert sft.items() >= (recipe | {"baseModel": KIMI}).items()
    assert dpo["trainingConfig"].items() >= recipe.items()
    assert dpo["trainingConfig"]["warmStartFrom"] == f"{ACCOUNT}/models/first"
    assert (dpo["lossConfig"], dpo["dataset"][-16:]) == ({"method": "DPO"}, "preference-train")
    assert not fireworks.of("deployments")

    addresses = [f"{ACCOUNT}/models/{n}#{ACCOUNT}/deployments/rox" for n in ("first", "second")]
    for _ in range(2):
        await tune("deploy rox")
        assert (await tune("load rox first second")).split() == addresses
    assert fireworks.created[4:] == ["deployments", "deployedModels", "deployedModels"]
    assert addresses[1] in await tune("status")

    fireworks.in_use = True
    with pytest.raises(CoachError, match="--force"):
        await tune("teardown rox")
    assert len(fireworks.of("deployedModels")) == 2
    await tune("teardown rox --force")
    assert fireworks.of("deployments") == fireworks.of("deployedModels") == []
    assert "no deployment" in await tune("teardown rox")

    assert "first learned from it" in await tune(f"discard {export.result['export_id']}")
    assert fireworks.of("datasets") == gym.on_disk() == []
    assert "no export yet" in await tune("exports")


async def test_a_dry_run_sends_nothing_and_needs_no_key(exported, fireworks, tune, monkeypatch):
    monkeypatch.delenv("FIREWORKS_API_KEY")
    lines = ("upload", "launch", "cancel job", "deploy rox", "load rox a", "teardown rox")
    for line in (*lines, f"discard {exported.parent.name}"):
        assert "Would" in await tune(f"{line} --dry-run")
    assert (fireworks.requests, exported.exists()) == ([], True)
    with pytest.raises(CoachError, match="Set FIREWORKS_API_KEY"):
        await tune("launch")


async def test_nothing_launches_twice(exported, fireworks, tune):
    fireworks.barrier, fireworks.lost_replies = asyncio.Barrier(2), 1
    await asyncio.gather(tune("launch"), tune("launch"))
    assert "Already launched" in await tune("launch")
    assert fireworks.created == ["datasets", SFT]
    assert fireworks.requests.count(("POST", f"{ACCOUNT}/{SFT}")) > 2
    assert "Launched" in await tune("launch --epochs 3")


async def test_it_warns_of_athletes_who_have_left(gym, fireworks, tune):
    _, withdrew, deleted = [await gym.good_chat() for _ in range(3)]
    await gym.run()
    assert "Warning" not in await tune("exports")
    await withdrew.patch("/v1/profile", json={"training_consent": False})
    gym.service.as_owner("delete from auth.users where id = %s", (deleted.id,))
    assert "1 have since withdrawn consent and 1 have deleted" in await tune("exports")
    with pytest.raises(CoachError, match="--anyway"):
        await tune("launch")
    assert fireworks.requests == []
    assert "Warning" in await tune("launch --anyway")


async def test_a_large_file_goes_to_a_signed_address(exported, fireworks, tune, monkeypatch):
    stored = []

    def put(client, url, content, headers):
        stored.append((url, content.read()))
        return httpx.Response(200, request=httpx.Request("PUT", url))

    # The SDK insists on HTTPS for this one request.
    monkeypatch.setattr(httpx.Client, "put", put)
    monkeypatch.setattr(fine_tuning, "DIRECT_UPLOAD_BYTES", 1000)
    fireworks.signed_url = "https://127.0.0.1/signed"
    await tune("upload")
    assert stored == [(fireworks.signed_url, exported.read_bytes())]
    assert (fireworks.uploads, fireworks.of("datasets")[0]["state"]) == ({}, "READY")


async def test_refusals_name_their_cause(exported, fireworks, tune, monkeypatch):
    async def refused(line, cause):
        with pytest.raises(CoachError, match=cause):
            await tune(line)

    fireworks.resources["accounts/fireworks/models/fixed"] = {"tunable": False}
    await refused("launch --base-model fixed", "cannot tune")
    await refused("launch --base-model retired", "no model")
    await refused("launch --method dpo", "found 0 preference pairs")
    await refused("launch 19990101", "no export 19990101")
    await refused("launch --name Rox_1", "lower-case")
    await refused("launch --learning-rate 0", "above 0")
    await refused("watch absent", "no job named absent")
    await refused("load absent first", "no deployment named absent")
    whole = exported.read_bytes()
    exported.write_bytes(whole + b"\n")
    await refused("launch", "has changed since")
    assert fireworks.created == []

    exported.write_bytes(whole)
    for name in ("good", "stopped"):
        await tune(f"launch --name {name}")
    await tune("watch good")
    assert "cancelled" in await tune("cancel stopped")
    fireworks.outcome = "FAILED"
    await tune("launch --name bad")
    await refused("watch bad", "failed")
    await refused("launch --name bad", "new --name")
    await tune("deploy small --base-model fixed")
    await refused("load small good", "was tuned on")
    await refused("deploy small", "Choose another name")
    monkeypatch.setenv("FIREWORKS_API_KEY", "wrong")
    await refused("status", "Check FIREWORKS_API_KEY")
