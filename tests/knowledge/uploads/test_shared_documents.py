from hyrox_coach.knowledge.service.library import Library

from tests.knowledge.uploads.steps import GUIDE, admin_of, documents, found
from tests.support.knowledge import jsonl


async def test_an_admins_upload_is_shared(gym):
    admin, athlete = await admin_of(gym), await gym.sign_up()
    gym.storage.put("knowledge", "technique/guide.md", GUIDE)
    gym.storage.put("knowledge", "rows.jsonl", jsonl({"content": "Hi.", "source_document": "a"}))
    await gym.work()

    item = (await found(athlete, "chalk"))[0]
    assert (item["scope"], item["metadata"]["domain"]) == ("shared", "technique")
    assert await documents(athlete) == await documents(admin, scope="mine") == []
    rows, guide = await documents(admin)
    assert (rows["chunk_count"], guide["scope"]) == (1, "shared")
    assert (await athlete.delete(f"/v1/documents/{guide['id']}")).status_code == 404
    assert (await admin.delete(f"/v1/documents/{guide['id']}")).status_code == 204
    assert await Library(gym.runtime).remove("rows.jsonl") == 1
    assert gym.storage.files == {}


async def test_an_admin_adds_ready_made_chunks(gym):
    admin, athlete = await admin_of(gym), await gym.sign_up()
    chalk, water, bikes = (
        {"content": text, "source_document": source}
        for text, source in (("Chalk is fine.", "A"), ("Water too.", "A"), ("No bikes.", "B"))
    )

    async def add(body, caller=admin):
        response = await caller.post("/v1/knowledge/chunks", json=body)
        return response.json()["embedded"] if response.is_success else response.status_code

    def stored():
        return sorted(row["content"] for row in gym.as_owner("select * from knowledge_chunks"))

    assert await add([chalk], athlete) == 403
    assert await add({"chunks": [chalk, {"content": "No source"}]}) == 422
    assert [await add([chalk, bikes]), await add({"chunks": [chalk, water]})] == [2, 1]
    assert stored() == ["Chalk is fine.", "No bikes.", "Water too."]
    assert await add({"chunks": [water], "replace": True}) == 0
    assert stored() == ["No bikes.", "Water too."]


async def test_a_retried_request_does_not_undo_a_later_one(gym):
    admin = await admin_of(gym)

    async def put(text, key):
        body = {"chunks": [{"content": text, "source_document": "A"}], "replace": True}
        return await admin.post("/v1/knowledge/chunks", json=body, headers={"Idempotency-Key": key})

    first = await put("Old.", "one")
    await put("New.", "two")
    assert (await put("Old.", "one")).json() == first.json()
    assert (await put("Other.", "one")).status_code == 409
    assert gym.as_owner("select content from knowledge_chunks") == [{"content": "New."}]
