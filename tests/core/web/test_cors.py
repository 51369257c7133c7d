from tests.support.api import Service

APP = "https://app.example.com"


async def preflight(client, origin):
    headers = {
        "origin": origin,
        "access-control-request-method": "PATCH",
        "access-control-request-headers": "authorization,idempotency-key",
    }
    return await client.options("/v1/profile", headers=headers)


async def test_a_page_on_any_origin_can_read_replies_and_errors(athlete):
    assert (await preflight(athlete, APP)).status_code == 200
    refused = await athlete.get("/v1/chat/%00", headers={"origin": APP})
    assert refused.headers.get_list("access-control-allow-origin") == ["*"]
    assert "Retry-After" in refused.headers["access-control-expose-headers"]


async def test_origins_can_be_listed(database):
    async with Service(database, cors_origins=f"{APP}, https://b.example.com") as service:
        athlete = await service.sign_up()
        assert (await preflight(athlete, APP)).headers["access-control-allow-origin"] == APP
        other = await preflight(athlete, "https://other.example.com")
        assert "access-control-allow-origin" not in other.headers


async def test_a_page_can_write_against_a_version(athlete):
    asking = {
        "origin": APP,
        "access-control-request-method": "PUT",
        "access-control-request-headers": "if-match,if-none-match",
    }
    allowed = await athlete.options("/v1/workouts/1", headers=asking)
    assert allowed.headers["access-control-allow-headers"] == "if-match,if-none-match"
    reply = await athlete.get("/v1/workouts", headers={"origin": APP})
    assert "ETag" in reply.headers["access-control-expose-headers"]
