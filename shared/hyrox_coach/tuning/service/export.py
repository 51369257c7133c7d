"""One run of the training export: a whole snapshot, made once, or nothing."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import Any, Literal

from hyrox_coach.core.database import Sql
from hyrox_coach.core.errors import CoachError, Unavailable
from hyrox_coach.core.observability import log_failure
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.settings import required
from hyrox_coach.tuning.dataset.selection import GOOD_RATING, MIN_MESSAGES
from hyrox_coach.tuning.dataset.writing import Dataset, build_dataset
from hyrox_coach.tuning.providers.export_store import (
    MANIFEST,
    ExportStore,
    export_location,
    store_at,
)
from hyrox_coach.tuning.store import exports

Status = Literal["exported", "unchanged", "already_exported", "already_running", "too_few_examples"]

_ADVISED_EXAMPLES = 1000


@dataclass(frozen=True)
class ExportResult:
    status: Status
    detail: str
    export_id: str | None = None
    examples: int = 0
    """Supervised examples in `files`."""
    preference_pairs: int = 0
    files: list[str] = field(default_factory=list)
    manifest: str | None = None
    found: dict[str, int] = field(default_factory=dict)
    left_out: dict[str, int] = field(default_factory=dict)


async def export_training_data(runtime: Runtime, run_key: str | None = None) -> ExportResult:
    """A run with the `run_key` of one that completed returns that one's files."""
    sql = runtime.worker_db.as_service()
    export_id = f"{runtime.now():%Y%m%d-%H%M%S}-{token_hex(2)}"
    url = required(runtime.settings.export_url, "export_url")
    store = store_at(export_location(url, export_id))
    if not await exports.claim(sql, export_id, run_key, store.location):
        return ExportResult("already_running", "Another export is running, so this one did not.")
    async with _lease(sql, export_id):
        if run_key and (earlier := await exports.completed_exports(sql, run_key=run_key)):
            done = earlier[0]
            return _result("already_exported", "This run was done.", done.location, done.manifest)
        with tempfile.TemporaryDirectory(prefix="hyrox-export-") as folder:
            return await _export(runtime, export_id, store, Path(folder))


async def _export(
    runtime: Runtime, export_id: str, store: ExportStore, folder: Path
) -> ExportResult:
    sql = runtime.worker_db.as_service()
    dataset = await build_dataset(sql, folder, runtime.settings)
    if not dataset.files:
        return _too_few(dataset, runtime.settings.export_min_examples)
    manifest = {
        "format": "hyrox-coach-training",
        "version": 1,
        "id": export_id,
        "created_at": runtime.now().isoformat(),
        "athletes": len(dataset.athletes),
        "files": [asdict(file) for file in dataset.files],
        "found": dataset.found,
        "left_out": dataset.left_out,
    }
    for last in await exports.completed_exports(sql, limit=1):
        same_place = last.location.rpartition("/")[0] == store.location.rpartition("/")[0]
        same = same_place and last.manifest["files"] == manifest["files"]
        if same and await asyncio.to_thread(store_at(last.location).is_whole):
            detail = "Nothing has changed since the last export. These are its files."
            return _result("unchanged", detail, last.location, manifest | {"id": last.id})

    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    paths = [*(folder / file.name for file in dataset.files), folder / MANIFEST]
    if await exports.renew(sql, export_id):
        await _to_its_end(asyncio.create_task(asyncio.to_thread(store.publish, paths)))
        if await exports.complete(sql, export_id, manifest, dataset.athletes):
            return _result("exported", "The export is complete.", store.location, manifest)
        await asyncio.to_thread(store.remove)
    raise Unavailable("This export stalled, and another took its place.", code="export_replaced")


async def _to_its_end(task: asyncio.Task[None]) -> None:
    """A thread cannot be cancelled, and must not go on writing after the clean-up."""
    try:
        await asyncio.shield(task)
    finally:
        await asyncio.wait([task])


@asynccontextmanager
async def _lease(sql: Sql, export_id: str) -> AsyncIterator[None]:
    async def keep_renewing() -> None:
        while True:
            await asyncio.sleep(exports.LEASE_S / 5)
            with suppress(Unavailable):
                await exports.renew(sql, export_id)

    renewal = asyncio.create_task(keep_renewing())
    try:
        await _clear_abandoned(sql)
        yield
    finally:
        renewal.cancel()
        with suppress(Unavailable):
            await exports.abandon(sql, export_id)
            await _clear_abandoned(sql)


async def _clear_abandoned(sql: Sql) -> None:
    """What cannot be removed now keeps its record, for the next run."""
    for export_id, location in (await exports.abandoned(sql)).items():
        try:
            await asyncio.to_thread(store_at(location).remove)
        except CoachError as error:
            log_failure("export_not_cleared", error, export_id=export_id)
        else:
            await exports.forget(sql, export_id)


def examples_in(manifest: dict[str, Any], method: str) -> int:
    return sum(file["examples"] for file in manifest["files"] if file["method"] == method)


def _result(status: Status, detail: str, location: str, manifest: dict[str, Any]) -> ExportResult:
    examples = examples_in(manifest, "sft")
    if examples < _ADVISED_EXAMPLES:
        detail += f" Fireworks advises {_ADVISED_EXAMPLES:,} examples or more."
    if (pairs := manifest["found"]["dpo"]) and not examples_in(manifest, "dpo"):
        detail += f" Preference pairs found: {pairs}, too few for a file."
    return ExportResult(
        status,
        detail,
        export_id=manifest["id"],
        examples=examples,
        preference_pairs=examples_in(manifest, "dpo"),
        files=[f"{location}/{file['name']}" for file in manifest["files"]],
        manifest=f"{location}/{MANIFEST}",
        found=manifest["found"],
        left_out=manifest["left_out"],
    )


def _too_few(dataset: Dataset, least: int) -> ExportResult:
    detail = (
        f"Nothing was written: {dataset.found['sft']} examples qualified, of {least} needed. "
        f"An example is a model's answer to a consenting athlete, in a chat of {MIN_MESSAGES} "
        f"messages or more, rated {GOOD_RATING} or more, or else unrated and helpful or followed."
    )
    return ExportResult("too_few_examples", detail, found=dataset.found, left_out=dataset.left_out)
