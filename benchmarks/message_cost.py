"""Processor time of the most awkward chat messages. Run `python -m benchmarks.message_cost`."""

import argparse
import asyncio
import json
import secrets
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from statistics import median
from uuid import uuid4

import httpx
import jwt
from pydantic import SecretStr
from starlette.responses import Response

from hyrox_cli.functions import create_gateway
from hyrox_cli.migrate import connect
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.service.library import load_starter_knowledge
from hyrox_functions.summarize.runs import run_everything

from benchmarks.awkward_messages import ORDINARY, awkward
from benchmarks.retrieval.database import Scratch, scratch_database
from tests.support.loopback import serve

MOST_TIMES_ORDINARY = 15
_SECRET = secrets.token_hex(32)
_CHUNK = {"choices": [{"index": 0, "delta": {"content": "Go steady."}, "finish_reason": "stop"}]}
_MODEL = Response(f"data: {json.dumps(_CHUNK)}\n\ndata: [DONE]\n\n", media_type="text/event-stream")


@dataclass(frozen=True, order=True)
class Cost:
    times_ordinary: float
    seconds: float
    coach: str
    message: str
    step: str


@asynccontextmanager
async def new_athlete(
    scratch: Scratch, app: httpx.ASGITransport
) -> AsyncIterator[httpx.AsyncClient]:
    user_id = uuid4()
    claims = {"sub": str(user_id), "aud": "authenticated", "role": "authenticated"}
    token = jwt.encode(claims | {"exp": int(time.time()) + 3600}, _SECRET, "HS256")
    headers = {"authorization": f"Bearer {token}"}
    with connect(scratch.owner_url) as owner:
        owner.execute("insert into auth.users (id) values (%s)", (user_id,))
        async with httpx.AsyncClient(transport=app, base_url="http://api", headers=headers) as api:
            yield api
        owner.execute("delete from auth.users where id = %s", (user_id,))


async def ask(api: httpx.AsyncClient, text: str, chat: str = "chat") -> None:
    message = {"id": uuid4().hex, "role": "user", "parts": [{"type": "text", "text": text}]}
    response = await api.post("/v1/chat", json={"id": chat, "messages": [message]})
    if response.is_error or '"type":"error"' in response.text.replace(" ", ""):
        raise SystemExit(f"{text[:40]!r} was not answered: {response.text[-300:]}")


async def timed(work: Awaitable[object]) -> float:
    began = time.process_time()
    await work
    return time.process_time() - began


async def steps_of(api: httpx.AsyncClient, runtime: Runtime, text: str) -> dict[str, float]:
    """Everything that reads the message, from its own turn to its deletion."""
    await ask(api, "Remember that I keep my gear in a green duffel", "other")
    (memory,) = (await api.get("/v1/memories")).json()["items"]
    return {
        "its turn": await timed(ask(api, text)),
        "a second like it": await timed(ask(api, text[1:])),
        "the next turn": await timed(ask(api, "and for women?")),
        "summarize": await timed(run_everything(runtime)),
        "another chat": await timed(ask(api, f"What did I say about {text[:30]}?", "other")),
        "forgetting": await timed(api.delete(f"/v1/memories/{memory['id']}")),
        "deleting the chat": await timed(api.delete("/v1/chat/chat")),
    }


async def measure(scratch: Scratch, model_url: str | None, messages: dict[str, str]) -> list[Cost]:
    coach = "a model" if model_url else "no model"
    settings = scratch.settings(
        jwt_secret=SecretStr(_SECRET),
        chat_base_url=model_url,
        fireworks_api_key=None,
        openai_api_key=None,
        chat_per_minute=0,
    )
    runtime = Runtime(settings)
    app = httpx.ASGITransport(create_gateway(runtime))
    costs = []
    try:
        await load_starter_knowledge(runtime)
        usual = []
        for _ in range(4):
            async with new_athlete(scratch, app) as api:
                usual += [await timed(ask(api, text)) for text in ORDINARY]
                await run_everything(runtime)
        # The first round pays for imports and for compiling patterns.
        ordinary = median(usual[len(ORDINARY) :])
        print(f"With {coach}, the median ordinary message takes {ordinary * 1000:.0f} ms.")
        for name, text in messages.items():
            async with new_athlete(scratch, app) as api:
                steps = await steps_of(api, runtime, text)
            costs += [Cost(s / ordinary, s, coach, name, step) for step, s in steps.items()]
    finally:
        await runtime.close()
    return costs


async def measure_both(scratch: Scratch, messages: dict[str, str]) -> list[Cost]:
    async with serve(_MODEL) as url:
        return await measure(scratch, None, messages) + await measure(scratch, url, messages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="messages whose name has this in it")
    parser.add_argument("--rows", type=int, default=20, help="how many of the worst to print")
    options = parser.parse_args()
    messages = {name: text for name, text in awkward().items() if options.only in name}
    with scratch_database(None) as scratch:
        costs = sorted(asyncio.run(measure_both(scratch, messages)), reverse=True)
    for cost in costs[: options.rows]:
        figures = f"{cost.times_ordinary:6.1f} x {cost.seconds * 1000:6.0f} ms"
        print(f"{figures}  {cost.coach:8}  {cost.step:17}  {cost.message}")
    over = sum(cost.times_ordinary > MOST_TIMES_ORDINARY for cost in costs)
    print(f"{over} of {len(costs)} steps cost over {MOST_TIMES_ORDINARY} times an ordinary one.")
    raise SystemExit(1 if over else 0)


if __name__ == "__main__":
    main()
