import math

import pytest
import tiktoken
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse

from hyrox_coach.core.errors import Misconfigured, Unavailable
from hyrox_coach.core.providers.embed_minilm import MiniLMEmbedder
from hyrox_coach.core.providers.embedder_choice import create_embedder
from hyrox_coach.core.settings import Settings
from hyrox_coach.knowledge.retrieval.search import Searcher

from tests.support.embeddings import cached_embedder
from tests.support.loopback import serve


def dot(a, b):
    return math.fsum(x * y for x, y in zip(a, b, strict=True))


async def test_minilm_keeps_order_and_is_unaffected_by_its_batch():
    minilm = cached_embedder().inner
    texts = ["how to sleep better " * 200, "push the sled", "", "drive the prowler forward"]
    sleep, push, empty, drive = await minilm.embed(texts)
    (alone,) = await minilm.embed(["push the sled"])

    assert len(push) == 1024
    assert not any(push[384:])
    assert [dot(v, v) for v in (sleep, empty)] == pytest.approx([1, 1])
    assert dot(push, alone) == pytest.approx(1)
    assert dot(push, drive) > dot(push, sleep) + 0.1


async def test_a_folder_without_the_model_is_named(tmp_path):
    with pytest.raises(Misconfigured, match="HYROX_MINILM_DIR"):
        await MiniLMEmbedder(tmp_path).embed(["sled"])


class FakeOpenAI:
    """Each vector starts with its text's length, and the reply lists them backwards."""

    def __init__(self):
        self.requests, self.failures, self.dimensions = [], [], 1024
        self.app = FastAPI()
        self.app.post("/embeddings")(self.embeddings)

    async def embeddings(self, request: Request):
        self.requests.append(body := await request.json())
        if self.failures:
            status, code = self.failures.pop(0)
            error = {"error": {"message": "No.", "code": code}}
            return JSONResponse(error, status, headers={"retry-after-ms": "1"})
        zeros = [0] * (self.dimensions - 1)
        data = [
            {"index": index, "embedding": [len(text), *zeros]}
            for index, text in enumerate(body["input"])
        ]
        return JSONResponse({"data": data[::-1], "model": body["model"]})


@pytest.fixture
async def openai(monkeypatch):
    def no_download(name):
        raise OSError(name)

    monkeypatch.setattr(tiktoken, "get_encoding", no_download)
    server = FakeOpenAI()
    async with serve(server.app) as url:
        server.settings = Settings(openai_api_key="test-key", openai_base_url=url)
        server.embedder = create_embedder(server.settings)
        yield server
        await server.embedder.close()


async def test_openai_vectors_are_matched_by_index_without_a_vocabulary(openai):
    vectors = await openai.embedder.embed(["a", "", "abc"])

    assert [vector[0] for vector in vectors] == [1, 1, 3]
    (request,) = openai.requests
    assert (request["model"], request["dimensions"]) == ("text-embedding-3-small", 1024)
    assert all(request["input"])


async def test_the_longest_query_needs_no_vocabulary(openai):
    searcher = Searcher(openai.embedder, openai.settings)
    for length in (2000, 16_000):
        assert await searcher.embed_query("🏃" * length) is not None


async def test_requests_stay_within_the_limits(openai, monkeypatch):
    monkeypatch.setattr("hyrox_coach.core.providers.embed_openai.INPUTS_PER_REQUEST", 50)
    assert len(await openai.embedder.embed(["x" * 8000] * 40 + ["x"] * 60)) == 100
    assert [len(request["input"]) for request in openai.requests] == [37, 50, 13]


async def test_a_text_beyond_the_window_is_cut(openai, monkeypatch):
    ranks = {bytes([byte]): byte for byte in range(256)}
    special = {"<|endoftext|>": 256}
    by_byte = tiktoken.Encoding("bytes", pat_str=".", mergeable_ranks=ranks, special_tokens=special)
    monkeypatch.setattr(tiktoken, "get_encoding", lambda name: by_byte)

    assert openai.embedder.count_tokens("<|endoftext|>") == 13
    (vector,) = await openai.embedder.embed(["<|endoftext|>" * 1000])
    assert vector[0] == openai.embedder.window


async def test_a_missing_vocabulary_names_its_setting(openai):
    with pytest.raises(Unavailable, match="TIKTOKEN_CACHE_DIR"):
        openai.embedder.count_tokens("sled")


async def test_a_rate_limit_is_retried(openai):
    openai.failures = [(429, "rate_limit_exceeded")]
    assert len(await openai.embedder.embed(["sled"])) == 1


@pytest.mark.parametrize(
    ("status", "code", "error", "detail"),
    [
        (401, "invalid_api_key", Misconfigured, "OPENAI_API_KEY"),
        (429, "insufficient_quota", Misconfigured, "out of credit"),
        (500, None, Unavailable, "answered 500"),
    ],
)
async def test_failures_say_what_to_do(openai, status, code, error, detail):
    openai.failures = [(status, code)] * 3
    with pytest.raises(error, match=detail):
        await openai.embedder.embed(["sled"])


async def test_vectors_of_another_size_are_refused(openai):
    openai.dimensions = 768
    with pytest.raises(Misconfigured, match="1024 dimensions"):
        await openai.embedder.embed(["sled"])
