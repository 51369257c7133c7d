"""The check before a command writes vectors into a project that something else serves."""

from hyrox_cli.errors import CommandError
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.store.documents import shared_documents


async def require_same_embedder(runtime: Runtime) -> None:
    """Indexing with another embedder would hide the text from the project's deployment."""
    documents = await shared_documents(runtime.worker_db.as_service())
    used = {document.embedder for document in documents if document.embedder}
    if used and runtime.embedder.name not in used:
        raise CommandError(
            f"The project's knowledge is embedded with {', '.join(sorted(used))}, and this shell "
            f"would use {runtime.embedder.name}. Set or unset OPENAI_API_KEY to match, "
            "or move the project with `hyrox-coach knowledge reindex`."
        )
