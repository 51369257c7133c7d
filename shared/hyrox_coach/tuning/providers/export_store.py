"""Where a training export's files go: a folder, or a prefix in S3."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from hyrox_coach.core.errors import Misconfigured, Unavailable

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client

MANIFEST = "manifest.json"


class ExportStore(Protocol):
    """One export's place. It is whole if, and only if, it has a manifest."""

    location: str

    def publish(self, files: Sequence[Path]) -> None:
        """`files` ends with the manifest, and may be moved away."""

    def is_whole(self) -> bool: ...

    def fetch(self, name: str, folder: Path) -> Path:
        """A local path to the file, in `folder` if it has to be copied."""

    def remove(self) -> None: ...


def export_location(url: str, export_id: str) -> str:
    if "://" not in url:
        return str(Path(url).expanduser().absolute() / export_id)
    if not url.startswith("s3://") or not url.removeprefix("s3://").partition("/")[0]:
        raise Misconfigured("HYROX_EXPORT_URL must be a folder, or s3://bucket/prefix.")
    return f"{url.rstrip('/')}/{export_id}"


def store_at(location: str) -> ExportStore:
    return S3Store(location) if location.startswith("s3://") else FolderStore(location)


class FolderStore:
    def __init__(self, location: str) -> None:
        self.location = location
        self._folder = Path(location)
        self._draft = self._folder.with_name(f".{self._folder.name}.partial")

    def publish(self, files: Sequence[Path]) -> None:
        with self._explained():
            self._draft.mkdir(mode=0o700, parents=True)
            for file in files:
                shutil.move(file, self._draft / file.name)
            self._draft.rename(self._folder)

    def is_whole(self) -> bool:
        return (self._folder / MANIFEST).is_file()

    def fetch(self, name: str, folder: Path) -> Path:
        return self._folder / name

    def remove(self) -> None:
        with self._explained():
            with suppress(FileNotFoundError, NotADirectoryError):
                self._folder.rename(self._draft)
            with suppress(FileNotFoundError, NotADirectoryError):
                shutil.rmtree(self._draft)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            detail = f"Cannot write to {self._folder.parent} (HYROX_EXPORT_URL): {error.strerror}."
            raise Unavailable(detail, code="export_store_unavailable") from error


class S3Store:
    def __init__(self, location: str) -> None:
        self.location = location
        self._bucket, _, self._prefix = location.removeprefix("s3://").partition("/")

    def publish(self, files: Sequence[Path]) -> None:
        from boto3.s3.transfer import TransferConfig

        config = TransferConfig(max_concurrency=4)
        with self._explained():
            for file in files:
                self._s3.upload_file(str(file), self._bucket, self._key(file.name), Config=config)

    def is_whole(self) -> bool:
        with self._explained():
            return self._key(MANIFEST) in self._keys()

    def fetch(self, name: str, folder: Path) -> Path:
        with self._explained():
            self._s3.download_file(self._bucket, self._key(name), str(folder / name))
        return folder / name

    def remove(self) -> None:
        with self._explained():
            for key in sorted(self._keys(), key=lambda key: key != self._key(MANIFEST)):
                self._s3.delete_object(Bucket=self._bucket, Key=key)

    def _key(self, name: str) -> str:
        return f"{self._prefix}/{name}"

    def _keys(self) -> list[str]:
        listed = self._s3.list_objects_v2(Bucket=self._bucket, Prefix=self._key(""))
        return [item["Key"] for item in listed.get("Contents", ())]

    @cached_property
    def _s3(self) -> "S3Client":
        import boto3
        from botocore.config import Config

        config = Config(connect_timeout=5, retries={"mode": "standard"})
        return boto3.Session().client("s3", config=config)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from boto3.exceptions import Boto3Error
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            detail = f"S3 failed for the bucket {self._bucket} (HYROX_EXPORT_URL): {error}"
            raise Unavailable(detail, code="export_store_unavailable") from error
