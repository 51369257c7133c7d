"""A second lock behind row security: a private chunk must belong to whoever asked."""

from collections.abc import Sequence
from uuid import UUID

from hyrox_coach.core.database import Row
from hyrox_coach.core.metrics import Metric, emit
from hyrox_coach.core.observability import logger


def owned_by(caller: UUID | None, rows: Sequence[Row]) -> list[Row]:
    """Logs who retrieved whose chunks. Another's are dropped, and raise the alarm."""
    if not rows:
        return []
    chunks: dict[str, list[int]] = {}
    for row in rows:
        chunks.setdefault(str(row["user_id"]), []).append(row["id"])
    own = [row for row in rows if row["user_id"] == caller]
    record = {"caller": str(caller), "chunks_by_owner": chunks}
    if foreign := len(rows) - len(own):
        logger.critical("retrieval_owner_mismatch", extra=record)
        emit({Metric.OWNER_MISMATCH: foreign})
    else:
        logger.info("private_retrieval", extra=record)
    return own
