import asyncio
import sys

import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.core.providers.rerank_local import LocalReranker

from tests.support.api import Service
from tests.support.loopback import serve

QUERY = {"query": "sled push technique"}


class FakeFireworks:
    """Prefers the last document, and lists the best first."""

    def __init__(self):
        self.requests, self.failure = [], None
        self.app = Starlette(routes=[Route("/rerank", self.rerank, methods=["POST"])])

    async def rerank(self, request):
        body = await request.json()
        self.requests.append((request.headers["authorization"], body))
        if self.failure == "hang":
            await asyncio.Event().wait()
        last = len(body["documents"]) - 1
        data = [{"index": n, "relevance_score": float(n == last)} for n in range(last, -1, -1)]
        status, reply = self.failure or (200, {"data": data})
        return JSONResponse(reply, status)


@pytest.fixture(scope="module")
async def fireworks(service, database):
    fake = FakeFireworks()
    async with serve(fake.app) as url:
        settings = {"fireworks_api_key": "key", "chat_base_url": url, "rerank_url": f"{url}/rerank"}
        async with Service(database, reranker="fireworks", rerank_timeout_s=2, **settings) as api:
            fake.athlete = await api.sign_up()
            yield fake


async def ids(athlete, **fields):
    response = await athlete.post("/v1/search", json=QUERY | fields)
    assert response.status_code == 200, response.text
    return [item["id"] for item in response.json()["items"]]


async def test_fireworks_reorders_the_best_twenty(fireworks):
    plain = await ids(fireworks.athlete, limit=20, rerank=False)
    assert fireworks.requests == []

    assert (await ids(fireworks.athlete, limit=20))[0] == plain[-1]
    ((key, body),) = fireworks.requests
    assert (key, body["query"], body["top_n"]) == ("Bearer key", QUERY["query"], 20)
    assert body["model"].endswith("qwen3-reranker-8b")


@pytest.mark.parametrize(
    "failure", ["hang", (404, {}), (503, {}), (200, {"data": []}), (200, "text")], ids=str
)
async def test_search_goes_on_when_the_reranker_fails(fireworks, monkeypatch, failure):
    monkeypatch.setattr(fireworks, "failure", failure)
    assert await ids(fireworks.athlete) == await ids(fireworks.athlete, rerank=False) != []


@pytest.mark.rerank
async def test_the_local_model_gives_the_logits_of_its_model_card():
    reranker, question = LocalReranker(), "How many people live in Berlin?"
    texts = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 "
        "square kilometers.",
        "Berlin is well known for its museums.",
    ]
    logits = [reranker.logit(question, text) for text in texts]
    assert logits == pytest.approx([8.607, -4.320], abs=0.01)
    answer, aside, too_long = await reranker.score(question, [*texts, "museum " * 2000])
    assert 1 > answer > aside > too_long > 0


@pytest.mark.rerank
async def test_the_local_model_names_what_it_lacks(tmp_path, monkeypatch):
    with pytest.raises(Misconfigured, match="HYROX_RERANK_DIR"):
        await LocalReranker(tmp_path).score("a", ["b"])
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(Misconfigured, match=r"hyrox-coach\[rerank\]"):
        await LocalReranker().score("a", ["b"])
