"""Sizes under OpenAI's own tokenizer, whose counts do not add up as MiniLM's do."""

import pytest

from hyrox_coach.core.providers.embed_openai import OpenAIEmbedder
from hyrox_coach.knowledge.ingestion.chunker import indexed_text
from hyrox_coach.knowledge.ingestion.content_types import SIZES

from tests.knowledge.ingestion.reading import chunks
from tests.support.datasets import dataset

VOCABULARY = dataset("tiktoken")
ROWS = [f"| {n} | {'152kg ' * (n * 7 % 200)}|" for n in range(40)]
TEXT = "\n\n".join(
    ["Push <|endoftext|> 漢字 größe. " * 200, "x1" * 2000, "\n".join(["| a | b |", "|-|-|", *ROWS])]
)


@pytest.mark.parametrize("content_type", SIZES)
def test_no_chunk_is_over_its_size(content_type, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(VOCABULARY))
    embedder = OpenAIEmbedder(api_key="unused", base_url=None, timeout_s=1)
    found = chunks(TEXT, embedder=embedder, metadata={"content_type": content_type})

    longest = max(embedder.count_tokens(indexed_text(chunk)) for chunk in found)
    assert 0.9 < longest / SIZES[content_type].tokens <= 1
    assert sum(chunk.content.count("<|endoftext|>") for chunk in found) >= 200
