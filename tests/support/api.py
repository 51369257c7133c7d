"""The API as a test sees it: a running service, and athletes who call it."""

import json
import time
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch
from uuid import uuid4

import httpx
import jwt
import psycopg
from psycopg.rows import dict_row

from hyrox_cli.functions import create_gateway
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.settings import Settings
from hyrox_coach.core.web import tokens

from tests.support.embeddings import CachedEmbedder
from tests.support.jwks import SigningService
from tests.support.loopback import serve

JWT_SECRET = "a-secret-for-tests-that-is-long-enough-for-hs256"


@cache
def _minilm():
    return CachedEmbedder()


def claims(user_id, **changes):
    standard = {
        "sub": str(user_id),
        "aud": "authenticated",
        "role": "authenticated",
        "exp": int(time.time()) + 3600,
    }
    return {name: value for name, value in (standard | changes).items() if value is not None}


def token(user_id, **changes):
    return jwt.encode(claims(user_id, **changes), JWT_SECRET, "HS256")


def chat_body(text, chat="chat-1", message_id=None, **fields):
    message = {
        "id": message_id or uuid4().hex,
        "role": "user",
        "parts": [{"type": "text", "text": text}],
    }
    return {"id": chat, "messages": [message], **fields}


@dataclass
class Reply:
    """A whole stream, parsed."""

    events: list

    @classmethod
    def parse(cls, body):
        frames = [f.removeprefix("data: ") for f in body.split("\n\n") if f.startswith("data: ")]
        assert frames[-1] == "[DONE]"
        return cls([json.loads(frame) for frame in frames[:-1]])

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def cards(self, kind):
        return [event["data"] for event in self.of(f"data-{kind}")]

    @property
    def id(self):
        return self.events[0]["messageId"]

    @property
    def text(self):
        return "".join(event["delta"] for event in self.of("text-delta"))

    @property
    def sources(self):
        return self.of("source-document")

    @property
    def tools(self):
        return [event["toolName"] for event in self.of("tool-input-available")]

    @property
    def metadata(self):
        return self.events[-1]["messageMetadata"]


class Client(httpx.AsyncClient):
    """An athlete's HTTP client. `caller` is the same athlete, for calling services directly."""

    def __init__(self, service, user_id):
        super().__init__(
            base_url=service.url,
            transport=None if service.listen else httpx.ASGITransport(service.app),
            headers={"authorization": f"Bearer {service.token_for(user_id)}"},
            timeout=60,
            verify=False,
        )
        self.id = user_id
        self.caller = Caller.signed_in(user_id, service.runtime)

    async def ask(self, text, **fields):
        response = await self.post("/v1/chat", json=chat_body(text, **fields))
        assert response.status_code == 200, response.text
        return Reply.parse(response.text)

    async def ask_and_confirm(self, text, **fields):
        """Then confirms each of the answer's proposals, of which there must be one."""
        reply = await self.ask(text, **fields)
        assert reply.cards("proposal"), reply.text
        for card in reply.cards("proposal"):
            response = await self.post(f"/v1/actions/{card['action_id']}/confirm")
            assert response.status_code == 200, response.text
        return reply

    async def messages(self, chat="chat-1"):
        return (await self.get(f"/v1/chat/{chat}")).json()["messages"]

    async def rows(self, table):
        """This athlete's rows, through row security."""
        return await self.caller.sql.all(f"select * from public.{table}")


class Service(AsyncExitStack):
    """Every function on `database`. With `listen`, on a real port, where responses stream."""

    rotating_keys = False

    @classmethod
    @contextmanager
    def with_rotating_keys(cls):
        """Every athlete's token gets a new ES256 key, which the service has to fetch."""
        with patch.object(cls, "rotating_keys", True), patch.object(tokens, "_REFETCH_PAUSE_S", 0):
            yield

    def __init__(self, database, *, listen=False, **settings):
        super().__init__()
        defaults = {
            "app_database_url": database.app_url,
            "worker_database_url": database.worker_url,
            "jwt_secret": JWT_SECRET,
            "pool_size": 4,
            "chat_per_minute": 0,
            "chat_per_day": 0,
            "requests_per_minute": 0,
        }
        self.database, self.listen = database, listen
        self._keys = None
        if self.rotating_keys and "jwt_secret" not in settings:
            self._keys = SigningService()
            defaults |= {"jwt_secret": None, "jwks_url": self._keys.jwks_url}
        self.runtime = Runtime(Settings(**defaults | settings))
        if not self.runtime.settings.openai_api_key:
            self.runtime.embedder = _minilm()
        self.app = create_gateway(self.runtime)
        self.url = "http://api.test"

    async def __aenter__(self):
        self.push_async_callback(self.runtime.close)
        if self._keys:
            await self.enter_async_context(self._keys)
        if self.listen:
            self.url = await self.enter_async_context(serve(self.app))
        return self

    def as_owner(self, query, params=None):
        """Run SQL with owner rights, to arrange or inspect what no request could."""
        url = self.database.owner_url
        with psycopg.connect(url, autocommit=True, row_factory=dict_row) as connection:
            cursor = connection.execute(query, params)
            return cursor.fetchall() if cursor.description else None

    def token_for(self, user_id):
        if self._keys is None:
            return token(user_id)
        self._keys.rotate(keep_old=True)
        return self._keys.sign(claims(user_id))

    def client(self, user_id):
        client = Client(self, user_id)
        self.push_async_callback(client.aclose)
        return client

    async def sign_up(self, **profile):
        user_id = uuid4()
        self.as_owner(
            "insert into auth.users (id, email) values (%s, %s)",
            (user_id, f"{user_id}@example.com"),
        )
        client = self.client(user_id)
        if profile:
            response = await client.patch("/v1/profile", json=profile)
            assert response.status_code == 200, response.text
        return client
