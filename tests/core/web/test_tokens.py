import re
import time
from uuid import uuid4

import jwt
import pytest

from hyrox_coach.core.web import tokens

from tests.support.api import JWT_SECRET, Service, claims, token
from tests.support.jwks import SigningService

USER = uuid4()
REFUSED = {
    "expired": token(USER, exp=int(time.time()) - 5),
    "no expiry": token(USER, exp=None),
    "not yet valid": token(USER, nbf=int(time.time()) + 36_000),
    "unsigned": jwt.encode(claims(USER), None, "none"),
    "wrong audience": token(USER, aud="other"),
    "no audience": token(USER, aud=None),
    "wrong key": jwt.encode(claims(USER), JWT_SECRET[::-1], "HS256"),
    "other algorithm": jwt.encode(claims(USER), JWT_SECRET, "HS384"),
    "service role": token(USER, role="service_role"),
    "anon key": token(USER, role="anon"),
    "anonymous sign-in": token(USER, is_anonymous=True),
    "no subject": token(USER, sub=None),
    "subject is no id": token("admin"),
    "junk": "a.b.c",
}


@pytest.fixture(scope="module")
async def client(database):
    async with Service(database, jwt_secret=JWT_SECRET) as service:
        yield service.client(USER)


async def status(client, bearer):
    response = await client.get("/v1/profile", headers={"authorization": f"Bearer {bearer}"})
    return response.status_code


@pytest.mark.parametrize("bearer", REFUSED.values(), ids=REFUSED)
async def test_a_bad_token_gets_401(client, bearer):
    assert await status(client, token(USER)) == 200
    assert await status(client, bearer) == 401


async def test_every_route_needs_a_token(athlete):
    del athlete.headers["authorization"]
    paths = (await athlete.get("/openapi.json")).json()["paths"]
    open_to_all = set()
    for path, methods in paths.items():
        for method in methods:
            response = await athlete.request(method, re.sub("{.*?}", str(USER), path))
            if response.status_code != 401:
                open_to_all.add(path)
    assert open_to_all == {"/health"}


async def test_a_deleted_athletes_token_writes_nothing(service, athlete):
    service.as_owner("delete from auth.users where id = %s", (athlete.id,))
    response = await athlete.patch("/v1/profile", json={"division": "pro"})
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("algorithm", ["ES256", "RS256"])
async def test_published_keys_are_used_as_they_rotate(database, monkeypatch, algorithm):
    monkeypatch.setattr(tokens, "_REFETCH_PAUSE_S", 0)
    async with (
        SigningService(algorithm) as auth,
        Service(database, supabase_url=auth.url, jwt_secret=None, jwt_issuer="us") as service,
    ):
        client = service.client(USER)
        old = auth.sign(claims(USER, iss="us"))
        assert [await status(client, old), await status(client, old), auth.fetches] == [200, 200, 1]
        assert await status(client, auth.sign(claims(USER, iss="them"))) == 401
        assert await status(client, token(USER, iss="us")) == 401
        forged = SigningService(algorithm).sign(claims(USER, iss="us"), key_id=auth.key_id)
        assert await status(client, forged) == 401

        auth.rotate()
        assert await status(client, auth.sign(claims(USER, iss="us"))) == 200
        assert await status(client, old) == 401


async def test_known_keys_serve_through_an_outage_and_unknown_ones_get_503(database, monkeypatch):
    monkeypatch.setattr(tokens, "_REFETCH_PAUSE_S", 0)
    monkeypatch.setattr(tokens, "_KEYS_TTL_S", 0)
    async with (
        SigningService() as auth,
        Service(database, supabase_url=auth.url, jwt_secret=None) as service,
    ):
        client, known = service.client(USER), auth.sign(claims(USER))
        assert await status(client, known) == 200
        auth.down = True
        auth.rotate()
        assert await status(client, known) == 200
        assert await status(client, auth.sign(claims(USER))) == 503
