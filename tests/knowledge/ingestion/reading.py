"""A file's chunks, with no database."""

import io
from pathlib import PurePath

from hyrox_coach.core.settings import Settings
from hyrox_coach.knowledge.ingestion.files import File, Reading, is_ready_made
from hyrox_coach.knowledge.ingestion.ready_made import read_ready_made

from tests.support.embeddings import cached_embedder

EMBEDDER = cached_embedder()


class WideEmbedder:
    """A window as wide as OpenAI's, so that each type's own size is the limit."""

    window = 8191
    count_tokens = staticmethod(EMBEDDER.count_tokens)


def chunks(content, name="notes.md", *, metadata=None, embedder=EMBEDDER, **settings):
    content = content.encode() if isinstance(content, str) else content
    if is_ready_made(name):
        return list(read_ready_made(io.BytesIO(content)))
    file = File(PurePath(name), content, PurePath(name).name, metadata or {})
    with Reading(file, embedder, Settings(**settings)) as reading:
        return list(reading)
