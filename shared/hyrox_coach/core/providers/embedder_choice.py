"""Which embedder the settings choose."""

from hyrox_coach.core.providers.embed_minilm import MiniLMEmbedder
from hyrox_coach.core.providers.embed_openai import OpenAIEmbedder
from hyrox_coach.core.providers.embedder import Embedder
from hyrox_coach.core.settings import Settings


def create_embedder(settings: Settings) -> Embedder:
    """Cheap: models, vocabularies and SDKs load on first use."""
    if settings.openai_api_key:
        return OpenAIEmbedder(
            api_key=settings.openai_api_key.get_secret_value(),
            base_url=settings.openai_base_url,
            timeout_s=settings.embedding_timeout_s,
        )
    return MiniLMEmbedder(folder=settings.minilm_dir)
