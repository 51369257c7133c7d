import pytest

from hyrox_functions.ingest.worker import handle

from tests.knowledge.uploads.storage_server import service_with_storage
from tests.support.embeddings import CachedEmbedder


@pytest.fixture(scope="module")
def uploads_database(cluster):
    return cluster.create_database()


@pytest.fixture
def settings():
    return {}


@pytest.fixture
async def gym(uploads_database, settings):
    """The API with Storage, and no knowledge. `work()` is one run of the scheduled worker."""
    async with service_with_storage(uploads_database, **settings) as service:
        service.as_owner("delete from storage.objects; delete from document_uploads")
        service.runtime.embedder = CachedEmbedder()
        service.work = lambda: handle(service.runtime, {}, 60)
        yield service
