from uuid import uuid4

import pytest

from hyrox_coach.knowledge.service.library import Library
from hyrox_coach.knowledge.service.notes import put_note

from tests.knowledge.ingestion.samples import pdf
from tests.knowledge.uploads.steps import (
    BOOK,
    BUCKET,
    GUIDE,
    before_embedding,
    documents,
    found,
    outage,
    state,
    texts,
    upload,
)
from tests.support.embeddings import CachedEmbedder


@pytest.mark.parametrize("as_lite", [False, True])
async def test_an_upload_becomes_searchable_for_its_owner_alone(gym, as_lite):
    athlete, stranger = await gym.sign_up(), await gym.sign_up()
    metadata = {"name": "My notes.md", "division": "pro"}
    upload(gym, athlete, "The sled\0 push <|endoftext|> is heavy.", "a1", metadata, as_lite=as_lite)
    assert await state(athlete) == ("pending", 0, None)
    await gym.work()

    (document,) = await documents(athlete)
    (item,) = await found(athlete, "sled push")
    assert (document["name"], document["status"]) == ("My notes.md", "completed")
    assert (item["source"], item["metadata"]["division"]) == ("My notes.md", "pro")
    assert item["text"] == "The sled push <|endoftext|> is heavy."
    assert await found(stranger, "sled push") == await documents(stranger) == []
    for method in ("GET", "DELETE"):
        response = await stranger.request(method, f"/v1/documents/{document['id']}")
        assert response.status_code == 404


async def test_a_new_version_embeds_only_what_changed(gym):
    athlete, embedded = await gym.sign_up(), gym.runtime.embedder.embedded
    for content in (GUIDE, GUIDE, GUIDE.replace("Short", "Long")):
        upload(gym, athlete, content)
        await gym.work()
        assert await state(athlete) == ("completed", 2, None)

    assert embedded[2:] == ["Guide > Feet\nLong steps."]
    assert await texts(athlete) == ["Use chalk.", "Long steps."]


async def test_a_failed_replacement_leaves_the_old_version(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, GUIDE)
    await gym.work()
    upload(gym, athlete, b"\x89PNG")
    await gym.work()
    status, count, error = await state(athlete)
    assert (status, count, "OCR" in error) == ("failed", 2, True)

    upload(gym, athlete, BOOK)
    before_embedding(gym, 3, outage)
    await gym.work()
    assert (await found(athlete, "chalk"))[0]["text"] == "Use chalk."
    assert len(await texts(athlete)) == 2


async def test_a_move_keeps_the_document_and_a_removal_ends_it(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, GUIDE)
    await gym.work()
    (before,) = await documents(athlete)
    gym.storage.move(BUCKET, f"{athlete.id}/guide.md", BUCKET, path := f"{athlete.id}/old/grip.md")
    await gym.work()

    (after,) = await documents(athlete)
    assert (after["id"], after["name"]) == (before["id"], "grip.md")
    assert len(gym.runtime.embedder.embedded) == 2
    assert (await found(athlete, "chalk"))[0]["source"] == "grip.md"
    gym.storage.move(BUCKET, path, "athlete-imports", path)
    assert await documents(athlete) == await texts(athlete) == []


async def test_deleting_a_document_removes_its_file(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, GUIDE, "größe 1.md")
    await gym.work()
    url = f"/v1/documents/{(await documents(athlete))[0]['id']}"
    gym.storage.is_down = True
    assert (await athlete.delete(url)).status_code == 503
    assert (await athlete.get(url)).json()["chunk_count"] == 2

    gym.storage.is_down = False
    assert (await athlete.delete(url)).status_code == 204
    await gym.work()
    assert (gym.storage.files, await documents(athlete), await texts(athlete)) == ({}, [], [])


async def test_pages_that_are_scans_are_named(gym):
    athlete = await gym.sign_up()
    upload(gym, athlete, pdf(["Use chalk."], None), "mixed.pdf")
    await gym.work()
    assert "were not read: 2." in (await documents(athlete))[0]["notice"]


@pytest.mark.parametrize("settings", [{"max_documents": 2, "max_document_bytes": 100}])
async def test_limits_are_named(gym):
    athlete = await gym.sign_up()
    await put_note(athlete.caller, "assessment", "Assessment", "Notes do not count.")
    for name, content in zip("abcd", ("x" * 101, "One.", "Two.", "Three."), strict=True):
        upload(gym, athlete, content, name)
    await gym.work()

    first = (await athlete.get("/v1/documents?limit=3")).json()
    listed = first["items"] + await documents(athlete, cursor=first["next_cursor"])
    d, c, b, a = (document["error"] for document in listed)
    assert ("too large" in a and "HYROX" not in a, b, c) == (True, None, None)
    assert d.endswith(" documents. Delete one, and upload this file again.")


async def test_only_documents_are_ingested(gym):
    athlete = await gym.sign_up()
    gym.storage.put("athlete-imports", f"{athlete.id}/strong.csv", "a,b")
    for path in (f"{uuid4()}/a.md", "nobody/a.md", f"{athlete.id}/.emptyFolderPlaceholder"):
        gym.storage.put(BUCKET, path, GUIDE)
    assert await gym.work() == {"missed": 0, "jobs": {}}
    assert gym.as_owner("select id from document_uploads") == []


async def test_reindex_reaches_uploads_failed_replacements_and_notes(gym):
    athlete = await gym.sign_up()
    await put_note(athlete.caller, "assessment", "Assessment", "Running is weak.")
    upload(gym, athlete, GUIDE, "a.md")
    upload(gym, athlete, GUIDE, "b.md")
    await gym.work()
    upload(gym, athlete, "", "b.md")
    await gym.work()

    gym.runtime.embedder = CachedEmbedder(name="next")
    library = Library(gym.runtime)
    for document in await library.documents(with_private=True):
        await library.reindex(document)
    assert [row["embedder"] for row in await athlete.rows("user_knowledge_chunks")] == ["next"] * 5
    assert [document["status"] for document in await documents(athlete)] == ["failed", "completed"]
