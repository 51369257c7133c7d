"""From a finished export to Fireworks' datasets and a job's recipe."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING

from hyrox_coach.core.database import Sql
from hyrox_coach.core.errors import Invalid, NotFound
from hyrox_coach.tuning.dataset.spool import DataFile
from hyrox_coach.tuning.dataset.validation import Method, check_file
from hyrox_coach.tuning.providers.export_store import store_at
from hyrox_coach.tuning.store.exports import ExportRecord, completed_exports

if TYPE_CHECKING:
    from hyrox_coach.tuning.providers.fine_tuning import Recipe


async def find_export(sql: Sql, export_id: str | None) -> ExportRecord:
    """The newest, if none is named."""
    if exports := await completed_exports(sql, export_id=export_id, limit=1):
        return exports[0]
    if export_id:
        raise NotFound(f"There is no export {export_id}. `hyrox-coach tune exports` lists them.")
    raise NotFound("There is no export yet. Make one with `hyrox-coach invoke export-training`.")


def consent_warning(export: ExportRecord) -> str | None:
    if not (export.withdrawn or export.deleted):
        return None
    return (
        f"Of the {export.manifest['athletes']} athletes in export {export.id}, {export.withdrawn} "
        f"have since withdrawn consent and {export.deleted} have deleted their account."
    )


def data_files(export: ExportRecord) -> list[DataFile]:
    return [DataFile(**file) for file in export.manifest["files"]]


def files_for(export: ExportRecord, method: Method) -> dict[str, DataFile]:
    """By split."""
    if files := {file.split: file for file in data_files(export) if file.method == method}:
        return files
    what = "preference pairs" if method == "dpo" else "examples"
    count = export.manifest["found"][method]
    raise Invalid(f"Export {export.id} found {count} {what}, too few for a {method} file.")


def dataset_id(export: ExportRecord, file: DataFile) -> str:
    return f"hyrox-{export.id}-{file.name.removesuffix('.jsonl')}"


def job_id(export: ExportRecord, recipe: "Recipe") -> str:
    """The same export and recipe give the same id, which Fireworks accepts only once."""
    digest = hashlib.sha256(repr(astuple(recipe)).encode()).hexdigest()
    return f"hyrox-{recipe.method}-{export.id[:8]}-{digest[:8]}"


@contextmanager
def verified_copy(export: ExportRecord, file: DataFile) -> Iterator[Path]:
    store = store_at(export.location)
    if not store.is_whole():
        raise NotFound(f"The files of export {export.id} are no longer at {export.location}.")
    with tempfile.TemporaryDirectory(prefix="hyrox-tune-") as folder:
        path = store.fetch(file.name, Path(folder))
        with path.open("rb") as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != file.sha256:
                raise Invalid(f"{export.location}/{file.name} has changed since it was exported.")
        check_file(path, file.method)
        yield path
