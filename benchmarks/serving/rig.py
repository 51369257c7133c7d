"""A durable Postgres, the API in a process of its own, and athletes to call it."""

import asyncio
import json
import os
import random
import string
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import aiohttp
import jwt
from fastapi import FastAPI

from hyrox_cli.functions import create_gateway
from hyrox_cli.local.home import Secrets
from hyrox_cli.local.lite import Lite
from hyrox_cli.local.postgres import Cluster
from hyrox_cli.local.processes import Program, free_port
from hyrox_cli.migrate import connect
from hyrox_coach.core.runtime import Runtime, instance_runtime
from hyrox_coach.core.settings import Settings
from hyrox_coach.knowledge.service.library import load_starter_knowledge

from benchmarks.serving.model import EchoModel
from tests.support.embeddings import CachedEmbedder
from tests.support.postgres import Db, TemporaryCluster

QUESTIONS = (
    "How should I pace the sled push?",
    "What should I eat the night before the race?",
    "My wall balls fall apart after 40 reps. What can I do?",
    "How long should my taper be?",
    "What is compromised running and how do I train it?",
)
POOL_SIZE = 10


def app() -> FastAPI:
    return create_gateway(instance_runtime())


@dataclass(frozen=True)
class Athlete:
    id: UUID
    mark: str
    """Their name, which no other athlete's prompt may hold."""
    headers: dict[str, str]


@dataclass
class Streamed:
    acknowledged: bool = False
    text: str = ""
    first_token_s: float = 0
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def complete(self) -> bool:
        return self.metadata.get("status") == "complete"


@dataclass
class Rig:
    postgres: Program
    api: Program
    database: Db
    model: EchoModel
    runtime: Runtime
    http: aiohttp.ClientSession
    jwt_secret: str

    def sql(self, query: str, *params: object) -> list[tuple[Any, ...]]:
        with connect(self.database.owner_url) as connection:
            return connection.execute(query, params).fetchall()

    async def sign_up(self) -> Athlete:
        user_id, mark = uuid4(), "mark" + "".join(random.choices(string.ascii_lowercase, k=10))
        self.sql("insert into auth.users (id) values (%s) returning id", user_id)
        claims = {"aud": "authenticated", "role": "authenticated", "exp": time.time() + 86_400}
        token = jwt.encode(claims | {"sub": str(user_id)}, self.jwt_secret)
        headers = {"authorization": f"Bearer {token}"}
        profile = {"display_name": mark, "division": "open", "gender": "female"}
        async with self.http.patch("/v1/profile", json=profile, headers=headers) as reply:
            reply.raise_for_status()
        return Athlete(user_id, mark, headers)

    async def ask(self, athlete: Athlete, text: str, chat: str, message_id: str) -> Streamed:
        """Returns as much as arrived, however the stream ended."""
        message = {"id": message_id, "role": "user", "parts": [{"type": "text", "text": text}]}
        body, streamed, began = {"id": chat, "messages": [message]}, Streamed(), time.perf_counter()
        with suppress(aiohttp.ClientError):
            async with self.http.post("/v1/chat", json=body, headers=athlete.headers) as reply:
                streamed.acknowledged = reply.status == 200
                async for line in reply.content:
                    event = json.loads(line[6:]) if line.startswith(b"data: {") else {}
                    if event.get("type") == "text-delta":
                        streamed.first_token_s = (
                            streamed.first_token_s or time.perf_counter() - began
                        )
                        streamed.text += event["delta"]
                    elif event.get("type") == "finish":
                        streamed.metadata = event["messageMetadata"]
        return streamed

    async def start_api(self) -> None:
        self.api.start()
        async with asyncio.timeout(120):
            while True:
                with suppress(aiohttp.ClientError):
                    async with self.http.get("/health"):
                        return
                await asyncio.sleep(0.1)


@asynccontextmanager
async def running_rig(model: EchoModel) -> AsyncIterator[Rig]:
    async with AsyncExitStack() as stack:
        folder, secrets = Path(stack.enter_context(tempfile.TemporaryDirectory())), Secrets()
        cluster = Cluster(folder / "postgres", free_port(), secrets.owner_password)
        cluster.create()
        postgres = cluster.program(folder / "postgres.log")
        stack.callback(postgres.stop)
        postgres.start()
        postgres.wait_until_ready()
        Lite(folder / "lite", free_port(), cluster, secrets).create_schemas()
        database = TemporaryCluster(cluster, secrets).create_database()

        jwt_secret, port = uuid4().hex * 2, free_port()
        variables = {
            "HYROX_APP_DATABASE_URL": database.app_url,
            "HYROX_WORKER_DATABASE_URL": database.worker_url,
            "HYROX_CHAT_BASE_URL": await model.start(),
            "HYROX_POOL_SIZE": str(POOL_SIZE),
            # Counted as usual, but never reached.
            "HYROX_CHAT_PER_MINUTE": "100000",
            "HYROX_CHAT_PER_DAY": "100000",
            "HYROX_REQUESTS_PER_MINUTE": "100000",
            "SUPABASE_JWT_SECRET": jwt_secret,
            "OPENAI_API_KEY": "",
        }
        os.environ.update(variables)
        loader = Runtime(Settings())
        loader.embedder = CachedEmbedder()
        await load_starter_knowledge(loader)
        await loader.close()

        options = ["--factory", "--port", str(port), "--no-access-log", "--timeout-keep-alive=75"]
        command = [sys.executable, "-m", "uvicorn", "benchmarks.serving.rig:app", *options]
        api = Program("The API", command, Path.cwd(), os.environ, folder / "api.log", lambda: True)
        stack.callback(api.stop)
        runtime = Runtime(Settings())
        stack.push_async_callback(runtime.close)
        session = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}", connector=aiohttp.TCPConnector(limit=0)
        )
        http = await stack.enter_async_context(session)
        rig = Rig(postgres, api, database, model, runtime, http, jwt_secret)
        await rig.start_api()
        yield rig
