"""Calls to the search functions, as statements that can share one round trip."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from hyrox_coach.core.database import Statement, jsonb

Scope = Literal["shared", "mine"]

_ARGUMENTS = """
    %(text)s, %(embedding)s::extensions.halfvec, %(embedder)s, %(limit)s::integer,
    %(content_type)s, %(metadata)s, %(vector_weight)s::float8
"""
_QUERIES: dict[Scope, str] = {
    "shared": f"select * from public.hybrid_search({_ARGUMENTS}, %(candidates)s::integer)",
    "mine": f"select * from public.match_user_documents({_ARGUMENTS})",
}


@dataclass(frozen=True)
class Match:
    text: str
    embedding: list[float] | None
    embedder: str
    limit: int
    content_type: str | None
    metadata: Mapping[str, Any] | None
    vector_weight: float
    candidates: int


def search_statements(scopes: Sequence[Scope], match: Match) -> list[Statement]:
    from pgvector import HalfVector

    params = vars(match) | {
        "embedding": HalfVector(match.embedding).to_text() if match.embedding else None,
        "metadata": jsonb(dict(match.metadata)) if match.metadata else None,
    }
    return [(_QUERIES[scope], params) for scope in scopes]
