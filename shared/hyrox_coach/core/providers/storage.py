"""Supabase Storage, with the secret key. No policy applies: the caller checks whose file it is."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import quote
from uuid import uuid4

import httpx

from hyrox_coach.core.errors import CoachError, Misconfigured, NotFound, TooLarge, Unavailable
from hyrox_coach.core.settings import Settings, required

if TYPE_CHECKING:
    from storage3._async.file_api import AsyncBucketProxy

Bucket = Literal["athlete-documents", "knowledge", "athlete-imports", "athlete-exports"]
ATHLETE_BUCKETS: tuple[Bucket, ...] = ("athlete-documents", "athlete-imports", "athlete-exports")
FILES_PER_REQUEST = 100


class Storage:
    def __init__(self, settings: Settings) -> None:
        self._url = required(settings.supabase_url, "supabase_url").rstrip("/")
        self._key = required(settings.supabase_secret_key, "supabase_secret_key").get_secret_value()
        self._timeout_s = settings.storage_timeout_s
        self._http = httpx.AsyncClient(timeout=self._timeout_s, follow_redirects=False)

    async def download(self, bucket: Bucket, path: str, max_bytes: int) -> bytes:
        """Streamed, since the library would hold a file of any size in memory."""
        url = f"{self._url}/storage/v1/object/{bucket}/{_in_url(path)}"
        headers = {"apikey": self._key, "authorization": f"Bearer {self._key}"}
        # The CDN would otherwise serve an overwritten file's last version.
        params = {"cacheNonce": uuid4().hex}
        content = bytearray()
        async with (
            self._explained(),
            self._http.stream("GET", url, headers=headers, params=params) as reply,
        ):
            if not reply.is_success:
                await reply.aread()
                raise _refusal(_status_of(reply))
            async for piece in reply.aiter_bytes():
                content += piece
                if len(content) > max_bytes:
                    raise TooLarge(f"The file is over {max_bytes:,} bytes.")
        return bytes(content)

    async def upload(
        self, bucket: Bucket, path: str, content: bytes | Path, content_type: str
    ) -> None:
        """Replaces a file of that path."""
        async with self._bucket(bucket) as files:
            await files.upload(
                _key(path), content, {"content-type": content_type, "upsert": "true"}
            )

    async def paths_under(self, bucket: Bucket, folder: str) -> list[str]:
        """Every file in the folder and its subfolders."""
        folder, offset = _checked(folder).strip("/"), 0
        paths: list[str] = []
        while True:
            async with self._bucket(bucket) as files:
                page = await files.list(folder, {"limit": FILES_PER_REQUEST, "offset": offset})
            for entry in page:
                # Hosted Storage names an entry within its folder, and Lite from the bucket's root.
                name = entry["name"].rstrip("/")
                path = name if name.startswith(f"{folder}/") else f"{folder}/{name}"
                paths += [path] if entry.get("id") else await self.paths_under(bucket, path)
            if len(page) < FILES_PER_REQUEST:
                return paths
            offset += len(page)

    async def remove(self, bucket: Bucket, paths: Sequence[str]) -> None:
        """A file that is already gone is no error."""
        for start in range(0, len(paths), FILES_PER_REQUEST):
            async with self._bucket(bucket) as files:
                await files.remove(list(paths[start : start + FILES_PER_REQUEST]))

    async def signed_link(
        self, bucket: Bucket, path: str, expires_s: int, *, save_as: str | None = None
    ) -> str:
        async with self._bucket(bucket) as files:
            link = await files.create_signed_url(
                _key(path), expires_s, {"download": save_as} if save_as else {}
            )
        return str(link["signedURL"])

    async def close(self) -> None:
        await self._http.aclose()

    @asynccontextmanager
    async def _bucket(self, bucket: Bucket) -> AsyncIterator["AsyncBucketProxy"]:
        await asyncio.to_thread(import_module, "supabase")
        from supabase import AsyncClient, AsyncClientOptions, StorageException

        options = AsyncClientOptions(httpx_client=self._http, auto_refresh_token=False)
        try:
            async with self._explained():
                yield AsyncClient(self._url, self._key, options).storage.from_(bucket)
        except StorageException as error:
            raise _refusal(str(getattr(error, "status", ""))) from error

    @asynccontextmanager
    async def _explained(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._timeout_s):
                yield
        except (httpx.HTTPError, TimeoutError) as error:
            raise _refusal("") from error


def _checked(path: str) -> str:
    """A URL would resolve these, and leave the folder that the caller has checked."""
    if {".", ".."} & set(path.split("/")) or not path.strip("/"):
        raise _refusal("404")
    return path


def _in_url(path: str) -> str:
    """As a browser sends it. Lite stores an escaped sign such as %2C without unescaping it."""
    escaped = quote(_checked(path), safe="/,&+=;:@$")
    return re.sub(r"%25(?=2[3-6BC]|3[ABDF]|40)", "%", escaped, flags=re.IGNORECASE)


def _key(path: str) -> str:
    """The library undoes percent signs once."""
    return quote(_checked(path))


def _status_of(reply: httpx.Response) -> str:
    """Storage answers 400 to most refusals, with the real status in the body."""
    try:
        return str(reply.json()["statusCode"])
    except (ValueError, KeyError, TypeError):
        return str(reply.status_code)


def _refusal(status: str) -> CoachError:
    match status:
        case "404":
            return NotFound("Storage has no such file. Upload it again.", code="file_not_found")
        case "401" | "403":
            return Misconfigured("Storage refused the key. Check SUPABASE_SECRET_KEY.")
        case "413":
            return TooLarge("The file is larger than Storage allows.")
    return Unavailable("Storage did not answer. Try again in a moment.", code="storage_unavailable")
