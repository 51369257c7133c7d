"""What each turn's search found, in numbers."""

from dataclasses import dataclass, fields

from hyrox_coach.core.database import Statement


@dataclass(frozen=True)
class RetrievalMetrics:
    intent: str
    shared_chunks: int
    private_chunks: int
    primary_chunks: int
    shared_similarity: float | None
    private_similarity: float | None
    # None for an athlete with no weak area.
    weak_area_covered: bool | None
    follow_up: bool
    widened: bool
    used_vectors: bool
    reranked: bool
    owner_mismatches: int
    duration_ms: int


_NAMES = [field.name for field in fields(RetrievalMetrics)]
# Selected from the answer, so that a chat deleted meanwhile gets no row and causes no error.
_INSERT = f"""
    insert into public.retrieval_metrics (session_id, message_id, {", ".join(_NAMES)})
    select session_id, id, {", ".join(f"%({name})s" for name in _NAMES)}
    from public.conversation_messages where session_id = %(chat_id)s and id = %(answer_id)s
    for key share
    on conflict do nothing
"""


def record_retrieval(chat_id: str, answer_id: str, metrics: RetrievalMetrics) -> Statement:
    return _INSERT, vars(metrics) | {"chat_id": chat_id, "answer_id": answer_id}
