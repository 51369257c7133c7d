"""Bad input gets a problem document that names the cause, and nothing is saved."""

import json

import pytest

from tests.core.web.test_messages import assert_plain
from tests.support.api import Service, chat_body

JSON = {"content-type": "application/json"}
PARTLESS = {"id": "c", "messages": [{"id": "m", "role": "user", "content": "hi"}]}
CHAT = {
    "no body": (b"", 422, "JSON object"),
    "not JSON": (b"{nope", 400, "not valid JSON"),
    "not UTF-8": (b'{"id": "\xff\xfe"}', 400, "UTF-8"),
    "nested without end": (b"[" * 200_000, 400, "JSON"),
    "a list": ([], 422, "JSON object"),
    "no messages": ({"id": "c", "messages": []}, 422, "messages"),
    "content for parts": (PARTLESS, 422, "messages.0.parts"),
    "blank": (chat_body(" \n "), 422, "no text"),
    "NUL": (chat_body("sled\x00 push"), 422, "NUL"),
    "half a surrogate": (chat_body("sled \ud83d"), 422, "nicode"),
    "NUL in an id": (chat_body("hi", chat="a\x00"), 422, "id"),
    "slash in an id": (chat_body("hi", chat="a/b"), 422, "slash"),
    "long id": (chat_body("hi", chat="a" * 201), 422, "id"),
    "long message": (chat_body("a" * 16_001), 413, "HYROX_MAX_MESSAGE_CHARS"),
    "huge body": (chat_body("a" * 5_000_000), 413, "HYROX_MAX_BODY_BYTES"),
}


def assert_problem(response, status, words):
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert (response.status_code, problem["status"]) == (status, status)
    assert problem["code"]
    assert words in problem["detail"]
    assert_plain(problem["message"])


@pytest.mark.parametrize(("body", "status", "words"), CHAT.values(), ids=CHAT)
async def test_a_bad_chat_request(athlete, body, status, words):
    content = body if isinstance(body, bytes) else json.dumps(body)
    assert_problem(await athlete.post("/v1/chat", content=content, headers=JSON), status, words)
    assert await athlete.rows("conversation_sessions") == []


async def test_a_message_at_the_limit_is_answered(athlete):
    assert (await athlete.ask("sled " * 3200)).metadata["status"] == "complete"


async def test_a_body_of_undeclared_length_is_limited_too(athlete):
    async def megabytes():
        for _ in range(5):
            yield b" " * 2**20

    assert_problem(await athlete.post("/v1/chat", content=megabytes()), 413, "MAX_BODY_BYTES")


@pytest.mark.parametrize(
    ("method", "url", "status", "words"),
    [
        ("GET", "/v1/chat/a%00b", 400, "NUL"),
        ("GET", "/v1/chat?cursor=%00", 400, "NUL"),
        ("GET", "/v1/chat?cursor=nonsense", 422, "cursor"),
        ("GET", "/v1/chat?limit=0", 422, "limit"),
        ("POST", "/v1/actions/7/undo", 422, "UUID"),
        ("GET", "/v1/nothing", 404, "openapi.json"),
        ("PUT", "/v1/profile", 405, "Not Allowed"),
    ],
)
async def test_a_bad_url(athlete, method, url, status, words):
    assert_problem(await athlete.request(method, url), status, words)


async def test_a_database_that_refuses_gives_503_with_retry_after(database, athlete):
    missing = database.app_url.replace(f"/{database.name}", "/missing")
    async with Service(database, app_database_url=missing, database_timeout_s=0.2) as service:
        response = await service.client(athlete.id).get("/v1/profile")
    assert_problem(response, 503, "database")
    assert int(response.headers["retry-after"]) > 0


async def test_a_role_that_bypasses_row_security_serves_nothing(database, athlete):
    async with Service(database, app_database_url=database.owner_url) as service:
        response = await service.client(athlete.id).get("/v1/profile")
    assert_problem(response, 500, "HYROX_APP_DATABASE_URL")
    assert "HYROX_APP_DATABASE_URL" in response.json()["hint"]


async def test_openapi_has_distinct_operation_ids_and_no_dangling_reference(athlete):
    response = await athlete.get("/openapi.json")
    document = response.json()
    ids = [op["operationId"] for methods in document["paths"].values() for op in methods.values()]
    referenced = {text.split('"')[0] for text in response.text.split("#/components/schemas/")[1:]}

    assert len(ids) == len(set(ids))
    assert {"send_message", "get_profile", "update_profile"} <= set(ids)
    assert '"ge":' not in response.text
    profile = document["components"]["schemas"]["ProfileChange"]["properties"]
    assert "category raced" in profile["race_category"]["description"]
    assert referenced <= document["components"]["schemas"].keys()
