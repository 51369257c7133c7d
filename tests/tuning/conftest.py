import pytest

from tests.support.api import Service
from tests.support.scripted_model import ScriptedModel
from tests.tuning.gym import Gym


@pytest.fixture(scope="session")
async def gym_service(cluster):
    """An export reads every athlete, so these tests share no database with others."""
    database = cluster.create_database()
    async with ScriptedModel() as model, Service(database, chat_base_url=model.url) as service:
        yield service, model


@pytest.fixture
def gym(gym_service, tmp_path):
    gym = Gym(*gym_service, tmp_path / "exports")
    gym.service.as_owner("delete from auth.users; delete from private.training_exports")
    gym.model.replies.clear()
    gym.configure(export_url=str(gym.folder), export_validation_share=0)
    return gym
