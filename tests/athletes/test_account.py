"""Export and deletion, on a database with a row in every table."""

import io
import json
from zipfile import ZipFile

import httpx
import pytest
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from hyrox_functions.summarize.runs import run_queued

from tests.database.catalogue import TABLES
from tests.database.test_isolation import SAMPLES
from tests.knowledge.uploads.storage_server import service_with_storage

# With no grant, as a later migration might leave it.
LATER_TABLE = """
    create table if not exists private.later (
      user_id uuid references auth.users on delete cascade, number integer);
    alter table private.later enable row level security;
"""


def take_uploads(storage):
    async def upload(request):
        body = await request.body()
        boundary = b"\r\n--" + request.headers["content-type"].partition("boundary=")[2].encode()
        storage.put(*request.path_params.values(), body[body.index(b"PK\3\4") :].split(boundary)[0])
        return JSONResponse({"Key": request.path_params["path"]})

    async def signed(request):
        if request.method == "GET":
            return Response(storage.files[tuple(request.path_params.values())])
        return JSONResponse(
            {"signedURL": f"{request.url.path.removeprefix('/storage/v1')}?token=t"}
        )

    routes = storage.app.router.routes
    routes.insert(
        0, Route("/storage/v1/object/sign/{bucket}/{path:path}", signed, methods=["GET", "POST"])
    )
    routes.append(Route("/storage/v1/object/{bucket}/{path:path}", upload, methods=["POST"]))


@pytest.fixture
async def gym(cluster):
    async with service_with_storage(cluster.create_database()) as service:
        take_uploads(service.storage)
        service.owner, service.other = await service.sign_up(), await service.sign_up(weight_kg=77)
        for sample in SAMPLES:
            service.as_owner(sample.read_text().replace(":athlete", f"'{service.owner.id}'::uuid"))
        service.as_owner(LATER_TABLE)
        for athlete in (service.owner, service.other):
            service.as_owner(
                "insert into private.later select %s, generate_series(1, 450)", (athlete.id,)
            )
            service.storage.put("athlete-documents", f"{athlete.id}/plans/week.md", "# Week")
            service.storage.put("athlete-imports", f"{athlete.id}/log.csv", "Date")
        yield service


def tables_naming(gym, athlete):
    names = [table["name"] for table in gym.as_owner(TABLES)] + ["auth.users", "storage.objects"]
    query = "select 1 from {} t where t::text ~ %s limit 1"
    return {name for name in names if gym.as_owner(query.format(name), (str(athlete.id),))}


async def test_the_export_has_every_owned_table_and_file_and_nothing_else(gym):
    reply = (await gym.owner.get("/v1/account/export")).json()
    async with httpx.AsyncClient() as anyone:
        archive = ZipFile(io.BytesIO((await anyone.get(reply["url"])).content))
    manifest = json.loads(archive.read("manifest.json"))

    assert (manifest["format"], manifest["version"]) == ("hyrox-coach-export", 1)
    assert set(manifest["tables"]) == {t["name"] for t in gym.as_owner(TABLES) if t["owned"]}
    assert manifest["tables"]["private.later"] == 450
    for name, count in manifest["tables"].items():
        rows = [json.loads(line) for line in archive.open(f"tables/{name}.jsonl")]
        assert len(rows) == count
        assert {row["user_id"] for row in rows} == {str(gym.owner.id)}
        assert not {"embedding", "terms"} & rows[0].keys()
    assert {name: archive.read(name) for name in manifest["files"]} == {
        "files/athlete-documents/plans/week.md": b"# Week",
        "files/athlete-imports/log.csv": b"Date",
    }

    gym.as_owner("update private.jobs set run_after = now() where kind = 'remove_account_export'")
    await run_queued(gym.runtime)
    assert "athlete-exports" not in {bucket for bucket, _ in gym.storage.files}


async def test_deletion_leaves_nothing_and_can_be_repeated(gym):
    await gym.owner.get("/v1/account/export")
    others = tables_naming(gym, gym.other)
    exports = [row["id"] for row in gym.as_owner("select id from private.training_exports")]
    assert exports
    for expected in (exports, []):
        reply = (await gym.owner.delete("/v1/account")).json()
        assert (reply["deleted"], reply["files"]) == (True, "removed")
        assert "already exported" in reply["training_exports"]["notice"]
        assert reply["training_exports"]["ids"] == expected
        assert tables_naming(gym, gym.owner) == set()
    assert {path.split("/")[0] for _, path in gym.storage.files} == {str(gym.other.id)}
    assert tables_naming(gym, gym.other) == others
    assert (await gym.owner.patch("/v1/profile", json={"weight_kg": 70})).status_code == 401
    assert (await gym.owner.get("/v1/account/export")).status_code == 401


async def test_a_job_finishes_a_deletion_while_storage_was_down(gym):
    gym.storage.is_down = True
    assert (await gym.owner.get("/v1/account/export")).status_code == 503
    assert (await gym.owner.delete("/v1/account")).json()["files"] == "pending"
    assert tables_naming(gym, gym.owner) == {"private.jobs", "storage.objects"}

    gym.storage.is_down = False
    assert (await run_queued(gym.runtime))["cleanups"] == 1
    assert tables_naming(gym, gym.owner) == set()


async def test_exported_documents_have_the_names_that_they_were_given(gym):
    for key, name in (("a1", "Week 1.md"), ("b2", "week 1.md"), ("c3", "Push/pull: B.md")):
        path = f"{gym.owner.id}/{key}"
        gym.storage.put("athlete-documents", path, key)
        query = "insert into public.document_uploads (user_id, path, name) values (%s, %s, %s)"
        gym.as_owner(
            f"{query} on conflict (user_id, origin, path) do update set name = excluded.name",
            (gym.owner.id, path, name),
        )
    reply = (await gym.owner.get("/v1/account/export")).json()
    async with httpx.AsyncClient() as anyone:
        archive = ZipFile(io.BytesIO((await anyone.get(reply["url"])).content))
    names = ("Week 1.md", "week 1 (2).md", "Push_pull_ B.md")
    assert [archive.read(f"files/athlete-documents/{n}") for n in names] == [b"a1", b"b2", b"c3"]
