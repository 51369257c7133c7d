"""Storage's HTTP API on a test database. Its writes to `storage.objects` fire the real trigger."""

import json
from contextlib import asynccontextmanager
from uuid import uuid4

import psycopg
from psycopg.types.json import Jsonb
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.support.api import Service
from tests.support.loopback import serve

SECRET_KEY = "sb_secret_for_tests"
_UPSERT = """
    insert into storage.objects (bucket_id, name, version, user_metadata) values (%s, %s, %s, %s)
    on conflict (bucket_id, name) do update
    set version = excluded.version, user_metadata = excluded.user_metadata
"""


class StorageServer:
    def __init__(self, database):
        self._url = database.owner_url
        self.files = {}
        self.is_down = False
        self.app = Starlette(
            routes=[
                Route("/storage/v1/object/list/{bucket}", self._list, methods=["POST"]),
                Route("/storage/v1/object/{bucket}", self._remove, methods=["DELETE"]),
                Route("/storage/v1/object/{bucket}/{path:path}", self._download),
            ]
        )

    def put(self, bucket, path, content, metadata=None, *, as_lite=False):
        self.files[bucket, path] = content.encode() if isinstance(content, str) else content
        given = metadata and Jsonb(json.dumps(metadata) if as_lite else metadata)
        self._run(_UPSERT, bucket, path, uuid4().hex, given)

    def move(self, bucket, path, to_bucket, to_path):
        self.files[to_bucket, to_path] = self.files.pop((bucket, path))
        query = """update storage.objects set bucket_id = %s, name = %s, version = %s
                   where bucket_id = %s and name = %s"""
        self._run(query, to_bucket, to_path, uuid4().hex, bucket, path)

    def remove(self, bucket, path):
        self.files.pop((bucket, path), None)
        self._run("delete from storage.objects where bucket_id = %s and name = %s", bucket, path)

    def _run(self, query, *params):
        with psycopg.connect(self._url) as connection:
            connection.execute(query, params)

    def _refusal(self, request):
        if self.is_down:
            return Response("Bad gateway", 502)
        return None if request.headers.get("apikey") == SECRET_KEY else _error(403)

    async def _download(self, request):
        content = self.files.get((request.path_params["bucket"], request.path_params["path"]))
        return self._refusal(request) or (_error(404) if content is None else Response(content))

    async def _remove(self, request):
        if refusal := self._refusal(request):
            return refusal
        for path in (await request.json())["prefixes"]:
            self.remove(request.path_params["bucket"], path)
        return JSONResponse([])

    async def _list(self, request):
        """As hosted Storage does: one level, with no id for a folder."""
        asked = await request.json()
        folder = asked["prefix"] + "/"
        inside = {
            path.removeprefix(folder).partition("/")[:2]
            for bucket, path in self.files
            if bucket == request.path_params["bucket"] and path.startswith(folder)
        }
        entries = [
            {"name": name, "id": None if deeper else name} for name, deeper in sorted(inside)
        ]
        return self._refusal(request) or JSONResponse(entries[asked["offset"] :][: asked["limit"]])


def _error(status):
    return JSONResponse({"statusCode": str(status), "error": "refused", "message": "No."}, 400)


@asynccontextmanager
async def service_with_storage(database, **settings):
    """A `Service` whose `storage` is the server that its runtime talks to."""
    storage = StorageServer(database)
    async with (
        serve(storage.app) as url,
        Service(database, supabase_url=url, supabase_secret_key=SECRET_KEY, **settings) as service,
    ):
        service.storage = storage
        yield service
