"""Whatever is refused, the athlete gets a plain sentence."""

import json
import re
from uuid import uuid4

import pytest

from tests.support.api import Service, chat_body

TECHNICAL = re.compile(
    r"[a-z]_[a-z]|HYROX_|/v1|[`{}\[\]]|\b(?:input|valid|string|integer|boolean|dictionary|field"
    r"|required|permitted|json|uuid|id|null|cursor|token|parse|pattern)\b",
    re.IGNORECASE,
)
BAD = [
    None,
    "",
    "zz",
    "zz" * 3000,
    "a\x00",
    "2025-02-30",
    "2199-01-01",
    -1,
    0.5,
    1e12,
    True,
    [],
    {},
]
WORKOUT = {"started_at": "2025-07-04", "type": "run"}
BODIES = {"/v1/chat": chat_body("hi"), "/v1/workouts/{id}": WORKOUT}


def assert_plain(message):
    assert not TECHNICAL.search(message), message
    assert re.fullmatch(r"[^a-z].*[.?]", message), message


def spoiled(schema, good, document, depth=0):
    """Copies of a value with one place, at any depth, made bad."""
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    good = schema.get("examples", [None])[0] if good is None else good
    for option in schema.get("anyOf", ()):
        yield from spoiled(option, good, document, depth)
    if "items" in schema and depth < 4:
        item = good[0] if isinstance(good, list) and good else None
        inner = spoiled(schema["items"], item, document, depth + 1)
        yield from ([each] for each in (*BAD, *inner))
    whole = good if isinstance(good, dict) else {}
    for name, field in schema.get("properties", {}).items() if depth < 4 else ():
        inner = spoiled(field, whole.get(name), document, depth + 1)
        yield from (whole | {name: each} for each in (*BAD, *inner))


def bad_requests(path, operation, document):
    def url(**given):
        values = {"date": "2025-07-04"} | given
        return re.sub(r"{(\w+)}", lambda name: values.get(name[1]) or str(uuid4()), path)

    yield url(), {}
    for parameter in operation.get("parameters", ()):
        for text in (str(each) for each in BAD if each not in ("a\x00", [], {})):
            if parameter["in"] == "path":
                yield url(**{parameter["name"]: text}), {}
            elif parameter["in"] == "query":
                yield url(), {"params": {parameter["name"]: text}}
    if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
        for each in (*BAD, {"no_such": 1}, *spoiled(body["schema"], BODIES.get(path), document)):
            headers = {"content-type": "application/json"}
            yield url(), {"content": json.dumps(each), "headers": headers}


async def test_bad_values_on_every_route_get_plain_messages(database):
    unlimited = {"requests_per_minute": 0, "chat_per_minute": 0, "chat_per_day": 0}
    messages = set()
    async with Service(database, **unlimited) as service:
        document = (await (await service.sign_up()).get("/openapi.json")).json()
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                athlete = await service.sign_up()
                for url, sent in bad_requests(path, operation, document):
                    reply = await athlete.request(method, url, **sent)
                    if reply.is_error:
                        problem = reply.json()
                        assert problem["code"] != "internal_error", (method, url, sent)
                        messages |= {it["message"] for it in (problem, *problem.get("errors", ()))}
    assert len(messages) > 200
    for message in messages:
        assert_plain(message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"goal_time_s": "0:05"},
            "The goal time should lie between 30:00 and 8:00:00; write it like 1:25:10.",
        ),
        ({"height_cm": "tall"}, "Enter the height as a number."),
        ({"race_date": "2027-02-30"}, "The race date is not a day in the calendar."),
    ],
)
async def test_a_message_says_what_to_change(athlete, change, message):
    problem = (await athlete.patch("/v1/profile", json=change)).json()
    assert (problem["message"], problem["field"]) == (message, *change)
