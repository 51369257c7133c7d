"""Experiments really change what an athlete gets. They have a database of their own."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid4

import pytest

from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.experiments.engine import Arm, Experiment
from hyrox_coach.experiments.store import start_experiment, stop_experiment

from tests.support.api import Service
from tests.support.scripted_model import says

_seeded = random.Random(1)
USERS = [UUID(int=_seeded.getrandbits(128)) for _ in range(20_000)]
SQUAT = {"exercise": "Back squat", "reps": 5}


def experiment(subject, weights, name="trial"):
    now = datetime.now(UTC)
    arms = tuple(Arm(*arm) for arm in weights.items())
    return Experiment(name, subject, arms, now, now + timedelta(56))


@pytest.fixture
async def gym(cluster, model):
    async with Service(cluster.create_database(), chat_base_url=model.url) as running:
        yield running


async def one_athlete_an_arm(gym, trial):
    await start_experiment(gym.runtime.worker_db.as_service(), trial)
    athletes = {}
    for user_id in {trial.arm_of(user): user for user in USERS[:100]}.values():
        gym.as_owner("insert into auth.users (id) values (%s)", (user_id,))
        athletes[trial.arm_of(user_id)] = client = gym.client(user_id)
        sets = [{"exercise": "Back squat", "weight_kg": 100, "reps": 5, "rpe": 5}] * 3
        workout = {"started_at": str(trial.started_at - timedelta(3)), "type": "strength"}
        await client.put(f"/v1/workouts/{uuid4()}", json=workout | {"sets": sets})
    return athletes


async def prescribed(athlete, **fields):
    return (await athlete.post("/v1/prescriptions", json=SQUAT | fields)).json()


@pytest.mark.parametrize("weights", [(0.5, 0.5), (0.5, 0.25, 0.25), (0.9, 0.05, 0.05)])
def test_arms_match_their_weights(weights):
    trial = experiment("model", dict(zip("abc", weights, strict=False)))
    counts = Counter(map(trial.arm_of, USERS))
    assert [counts[arm.value] / len(USERS) for arm in trial.arms] == pytest.approx(
        weights, abs=0.01
    )


def test_two_experiments_split_athletes_independently():
    one, two = (experiment("model", {"a": 0.5, "b": 0.5}, name) for name in ("one", "two"))
    agreeing = sum(one.arm_of(user) == two.arm_of(user) for user in USERS)
    assert agreeing / len(USERS) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(
    ("weights", "complaint"),
    [
        ({"linear": 0.33, "percentage": 0.33, "autoregulated": 0.33}, "add up to 0.99"),
        ({"linear": 1.0}, "two or more"),
        ({"linear": 1.5, "percentage": -0.5}, "above 0"),
        ({"linear": 0.5, "wavy": 0.5}, "linear, percentage"),
    ],
)
def test_an_unsound_experiment_is_refused(weights, complaint):
    with pytest.raises(Invalid, match=complaint):
        experiment("progression", weights)


async def test_a_progression_arm_changes_the_load_unless_the_athlete_chose(gym):
    trial = experiment("progression", {"linear": 0.5, "autoregulated": 0.5})
    athletes = await one_athlete_an_arm(gym, trial)
    chosen = {arm: await prescribed(it, progression=arm) for arm, it in athletes.items()}
    assert gym.as_owner("select * from experiment_exposures") == []

    assert chosen["linear"]["weight_kg"] != chosen["autoregulated"]["weight_kg"]
    for arm, athlete in athletes.items():
        assert await prescribed(athlete) == chosen[arm]
        first = await athlete.rows("experiment_exposures")
        await prescribed(athlete)
        assert await athlete.rows("experiment_exposures") == first
        assert first[0]["arm"] == arm


async def test_a_warm_up_arm_changes_the_warm_up(gym):
    trial = experiment("warmup", {"three_sets": 0.5, "five_sets": 0.5})
    athletes = await one_athlete_an_arm(gym, trial)
    lengths = {arm: len((await prescribed(it))["warmup"]) for arm, it in athletes.items()}
    assert lengths == {"three_sets": 3, "five_sets": 5}


async def test_a_model_arm_routes_the_chat_until_it_is_stopped(gym, model):
    adapter = "accounts/gym/models/rox#accounts/gym/deployments/d1"
    trial = experiment("model", {"default": 0.5, adapter: 0.5})
    athletes = await one_athlete_an_arm(gym, trial)
    model.always = says("Easy.")
    await athletes["default"].ask("How do I taper?")
    assert (await athletes[adapter].ask("How do I taper?")).metadata["model"] == adapter
    assert len(gym.as_owner("select * from experiment_exposures")) == 2

    sql = gym.runtime.worker_db.as_service()
    with pytest.raises(Conflict, match="Stop it first"):
        await start_experiment(sql, experiment("model", {"a": 0.5, "b": 0.5}, "second"))
    assert await stop_experiment(sql, "trial", gym.runtime.now())
    await athletes[adapter].ask("And then?")
    default = gym.runtime.settings.chat_model
    assert [request["model"] for request in model.requests] == [default, adapter, default]
