import asyncio

from tests.support.api import Service, chat_body

QUESTION = "How far is the row?"


async def send(athlete, text=QUESTION, **fields):
    return await athlete.post("/v1/chat", json=chat_body(text, **fields))


async def test_the_chat_quota_holds_across_instances_and_saves_nothing_over_it(service):
    async with (
        Service(service.database, chat_per_minute=3) as one,
        Service(service.database, chat_per_minute=3) as two,
    ):
        athlete = await one.sign_up()
        clients = [athlete, two.client(athlete.id)] * 4
        replies = await asyncio.gather(*(send(c, chat=f"c{n}") for n, c in enumerate(clients)))

        assert sorted(reply.status_code for reply in replies) == [200] * 3 + [429] * 5
        refusal = next(reply for reply in replies if reply.status_code == 429)
        assert "HYROX_CHAT_PER_MINUTE" in refusal.json()["detail"]
        assert 1 <= int(refusal.headers["retry-after"]) <= 60
        assert len(await athlete.rows("conversation_sessions")) == 3
        assert (await send(await one.sign_up())).status_code == 200


async def test_a_retry_and_a_red_flag_pass_a_spent_quota(service):
    async with Service(service.database, chat_per_day=1, requests_per_minute=1) as running:
        athlete = await running.sign_up()
        await athlete.ask(QUESTION, message_id="m1")

        assert "HYROX_CHAT_PER_DAY" in (await send(athlete)).json()["detail"]
        assert (await send(athlete, message_id="m1")).status_code == 200
        assert (await athlete.get("/v1/profile")).status_code == 429
        assert (await athlete.ask("I have chest pain right now")).cards("safety")


async def test_a_new_window_opens_when_the_last_has_ended(database):
    async with Service(database, requests_per_minute=2) as running:
        athlete = await running.sign_up()
        for _ in range(2):
            statuses = [(await athlete.get("/v1/profile")).status_code for _ in range(3)]
            assert statuses == [200, 200, 429]
            running.as_owner(
                "update private.quota_windows set ends_at = now() where user_id = %s", (athlete.id,)
            )
