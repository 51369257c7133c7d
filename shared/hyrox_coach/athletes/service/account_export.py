"""Everything that an athlete owns, as a zip built on disk. docs/memory.md has its format."""

import asyncio
import json
import re
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from hyrox_coach.athletes.store import account
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import NotFound, TooLarge, Unauthorized
from hyrox_coach.core.jobs.service import JobKind
from hyrox_coach.core.jobs.store import Job, enqueue
from hyrox_coach.core.providers.storage import ATHLETE_BUCKETS, Bucket
from hyrox_coach.core.runtime import Runtime

FORMAT, VERSION = "hyrox-coach-export", 1
LINK_S = 3600
_EXPORTS: Bucket = "athlete-exports"
_FILE = "account.zip"
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|]')


@dataclass(frozen=True)
class AccountExport:
    url: str
    """A signed link to the zip, which needs no token"""
    expires_at: datetime
    size_bytes: int
    tables: dict[str, int]
    """Rows in each"""
    files: int


async def export_account(caller: Caller) -> AccountExport:
    """An athlete has one export at a time, and it is removed once its link has expired."""
    now, storage = caller.runtime.now(), caller.runtime.storage
    path, expiry = f"{caller.id}/{_FILE}", enqueue(REMOVE_EXPORT.name, _FILE, delay_s=2 * LINK_S)
    await caller.sql.batch(expiry)
    with tempfile.TemporaryDirectory(prefix="hyrox-export-") as folder:
        packed = Path(folder) / _FILE
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            tables = await _add_tables(caller, archive)
            files, left_out = await _add_files(caller, archive)
            manifest = {
                "format": FORMAT,
                "version": VERSION,
                "exported_at": now.isoformat(),
                "user_id": str(caller.id),
                "tables": tables,
                "files": files,
                "left_out": left_out,
            }
            archive.writestr("manifest.json", json.dumps(manifest, indent=2, ensure_ascii=False))
        await storage.upload(_EXPORTS, path, packed, "application/zip")
        size_bytes = packed.stat().st_size
    try:
        await caller.sql.batch(expiry)
    except Unauthorized:
        # The account was deleted meanwhile.
        await storage.remove(_EXPORTS, [path])
        raise
    url = await storage.signed_link(_EXPORTS, path, LINK_S, save_as=f"hyrox-coach-{now:%F}.zip")
    return AccountExport(url, now + timedelta(seconds=LINK_S), size_bytes, tables, len(files))


async def _add_tables(caller: Caller, archive: ZipFile) -> dict[str, int]:
    counts: dict[str, int] = {}
    async with caller.sql.transaction() as sql:
        for name, cursor in (await account.open_own_tables(sql)).items():
            counts[name] = 0
            with archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as table:
                async for lines in account.json_lines(sql, cursor):
                    await asyncio.to_thread(table.write, "\n".join([*lines, ""]).encode())
                    counts[name] += len(lines)
    return counts


async def _add_files(caller: Caller, archive: ZipFile) -> tuple[list[str], list[dict[str, Any]]]:
    """One file is in memory at a time."""
    settings, storage = caller.runtime.settings, caller.runtime.storage
    largest = 2 * max(settings.max_document_bytes, settings.max_import_bytes)
    names = await account.document_names(caller.sql)
    files: list[str] = []
    left_out = []
    for bucket in (bucket for bucket in ATHLETE_BUCKETS if bucket != _EXPORTS):
        for path in await storage.paths_under(bucket, str(caller.id)):
            given = names.get(path) if bucket == "athlete-documents" else None
            name = _free_name(f"files/{bucket}/{path.partition('/')[2]}", given, files)
            try:
                content = await storage.download(bucket, path, largest)
            except (NotFound, TooLarge) as error:
                left_out.append({"file": name, "reason": error.message})
            else:
                await asyncio.to_thread(archive.writestr, name, content)
                files.append(name)
    return files, left_out


def _free_name(stored: str, given: str | None, taken: list[str]) -> str:
    """The name that the athlete gave a file, made safe to unpack on any system."""
    path = PurePosixPath(stored.replace("\\", "_"))
    if safe := _UNSAFE_IN_A_NAME.sub("_", given or "").strip(". "):
        path = path.with_name(safe)
    stem, used = path.stem.encode()[:200].decode(errors="ignore"), {*map(str.casefold, taken)}
    options = (path.with_stem(f"{stem} ({n})" if n > 1 else stem) for n in count(1))
    return next(str(each) for each in options if str(each).casefold() not in used)


async def _remove_export(runtime: Runtime, job: Job) -> None:
    await runtime.storage.remove(_EXPORTS, [f"{job.user_id}/{job.key}"])


REMOVE_EXPORT = JobKind("remove_account_export", _remove_export, max_attempts=100)
