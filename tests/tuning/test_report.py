"""The report, on a gym whose figures are known."""

import json
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from typer.testing import CliRunner

from hyrox_cli import connect
from hyrox_cli.main import app
from hyrox_coach.core.settings import KIMI

from tests.support.api import Service
from tests.support.scripted_model import ScriptedModel, call_fragment, delta, usage

TODAY = datetime.now(UTC).date()


async def log(athlete, days_ago, kind="strength", **fields):
    workout = {"started_at": str(TODAY - timedelta(days_ago)), "type": kind, **fields}
    assert (await athlete.put(f"/v1/workouts/{uuid4()}", json=workout)).is_success


async def squat(athlete, days_ago, reps):
    request = {"exercise": "Back squat", "reps": 5, "date": str(TODAY - timedelta(days_ago))}
    weight_kg = (await athlete.post("/v1/prescriptions", json=request)).json()["weight_kg"]
    done = {"exercise": "Squat", "weight_kg": weight_kg, "reps": reps}
    await log(athlete, days_ago, sets=[done] * 3)


@pytest.fixture(scope="module")
async def settings(cluster):
    async with (
        ScriptedModel() as model,
        Service(cluster.create_database(), chat_base_url=model.url) as gym,
    ):
        lifter, runner = await gym.sign_up(), await gym.sign_up()
        await log(lifter, 12, sets=[{"exercise": "Squat", "weight_kg": 100, "reps": 5}] * 3)
        await squat(lifter, 9, reps=5)
        await squat(lifter, 5, reps=3)
        for days_ago in (3, 2, -2):
            await log(runner, days_ago, "run", completed=False)
        await log(runner, 3, "run")

        model.always = [delta(content="So."), delta("stop"), usage(500_000, 50_000, cached=250_000)]
        injury = call_fragment(0, "update_profile", '{"injuries": [{"area": "knee"}]}')
        model.script([injury, delta("tool_calls")])
        for athlete, text, rating in ((runner, "My knee hurts", 2), (lifter, "Tips?", 5)):
            url = f"/v1/chat/chat-1/messages/{(await athlete.ask(text)).id}/feedback"
            await athlete.put(url, json={"rating": rating})
        yield gym.runtime.settings


@pytest.fixture
def run(settings, monkeypatch):
    monkeypatch.setattr(connect, "running_settings", lambda: settings)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).stdout


def test_the_figures(run):
    report = json.loads(run("report", "--json"))

    assert report["coach"] == {
        "adherence": {"value": 0.5, "count": 2},
        "progression_success": {"value": 0.5, "count": 2},
        "without_new_pain": {"value": 0.5, "count": 2},
        "satisfaction": {"value": 3.5, "count": 2},
        "lifted_of_prescribed": {"value": 1.0, "count": 2},
    }
    assert report["cost_usd"] == {KIMI: pytest.approx(1 + 0.1 + 1)}
    assert sum(intent["turns"] for intent in report["retrieval"]) == 2


def test_an_experiment_from_its_start_to_the_page(run, tmp_path):
    run("experiment", "start", "trial", "model", "default=0.5", "<b>tuned=0.5")
    assert "<b>tuned=0.5" in run("experiment", "list")
    printed = run("report", "--html", str(tmp_path / "report.html"))
    page = (tmp_path / "report.html").read_text()

    assert all("Adherence" in text and "Too early to say" in text for text in (printed, page))
    assert page.count("data:image/svg+xml") == 3
    assert "<b>" not in page
    assert run("experiment", "stop", "trial") == "trial is stopped.\n"
