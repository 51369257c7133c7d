import pytest

from hyrox_coach.core.errors import Misconfigured, NotFound
from hyrox_coach.core.providers.storage import Storage

from tests.knowledge.uploads.steps import BUCKET


async def test_storage_lists_folders_and_explains_its_refusals(gym):
    paths = [f"me/{n:03}" for n in range(101)] + ["me/deep/er/file"]
    gym.storage.files |= {(BUCKET, path): b"" for path in (*paths, "meg/file")}
    assert await gym.runtime.storage.paths_under(BUCKET, "me") == paths
    for path in ("me/none", "me/../meg/file"):
        with pytest.raises(NotFound):
            await gym.runtime.storage.download(BUCKET, path, 10)

    settings = gym.runtime.settings
    wrong = Storage(settings.model_copy(update={"supabase_secret_key": settings.jwt_secret}))
    with pytest.raises(Misconfigured, match="SUPABASE_SECRET_KEY"):
        await wrong.remove(BUCKET, ["me/000"])
    await wrong.close()
