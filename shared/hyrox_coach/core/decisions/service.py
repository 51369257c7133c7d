"""Writing each decision of the training engine to `coach_logs`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from time import perf_counter
from typing import Any

from pydantic_core import to_jsonable_python

from hyrox_coach.core.caller import Caller
from hyrox_coach.core.database import Transaction
from hyrox_coach.core.decisions.store import CoachLog, delete_logs_before, insert_log
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.text import storable

_PURGE_BATCH = 10_000


@dataclass
class Decision:
    """Both take anything that Pydantic can write as JSON."""

    inputs: Any
    outputs: Any = None


@asynccontextmanager
async def record_decision(
    caller: Caller, function: str, step: str, inputs: Any
) -> AsyncIterator[Decision]:
    """Log the block, whether it succeeds or raises. Set `outputs` on what this yields."""
    decision, started = Decision(inputs), perf_counter()

    async def finish(error: str | None) -> None:
        duration_ms = round((perf_counter() - started) * 1000)
        write = partial(_write, caller, function, step, decision, error, duration_ms)
        if isinstance(caller.sql, Transaction):
            # Waiting for a second connection while holding one could exhaust the pool.
            caller.sql.afterwards.append(write)
        else:
            await write()

    try:
        yield decision
    except Exception as error:
        # An error's message can quote the athlete's data.
        await finish(error.code if isinstance(error, CoachError) else type(error).__name__)
        raise
    await finish(None)


async def purge(runtime: Runtime) -> int:
    """Delete every athlete's decisions past the retention period, and count them."""
    cutoff = runtime.now() - timedelta(days=runtime.settings.log_retention_days)
    total = 0
    while deleted := await delete_logs_before(runtime.worker_db.as_service(), cutoff, _PURGE_BATCH):
        total += deleted
    return total


async def _write(
    caller: Caller, function: str, step: str, decision: Decision, error: str | None, ms: int
) -> None:
    try:
        inputs = _loggable(to_jsonable_python(decision.inputs, fallback=dict))
        outputs = _loggable(to_jsonable_python(decision.outputs, fallback=dict))
        log = CoachLog(function, step, inputs, outputs, error, ms, caller.runtime.now())
        # The log must outlive a transaction that rolls back, and must never abort one.
        in_transaction = isinstance(caller.sql, Transaction)
        sql = caller.runtime.db.as_athlete(caller.id) if in_transaction else caller.sql
        await insert_log(sql, log)
    except Exception as failure:
        log_failure("decision_not_logged", failure, function=function, step=step)


def _loggable(value: Any) -> Any:
    """Without any field, factor or list entry that concerns the menstrual cycle."""
    if isinstance(value, dict):
        return {key: _loggable(item) for key, item in value.items() if not _is_cycle(key)}
    if isinstance(value, list):
        return [_loggable(item) for item in value if not _is_cycle(item)]
    return storable(value) if isinstance(value, str) else value


def _is_cycle(item: Any) -> bool:
    name = item.get("name") if isinstance(item, dict) else item
    return isinstance(name, str) and name.partition("_")[0] == "cycle"
