"""Search at scale, as the restricted role: python -m benchmarks.search_speed [--chunks N]"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import median, quantiles

from pgvector import HalfVector

from hyrox_cli.migrate import connect
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.retrieval.query import SearchQuery, searchable
from hyrox_coach.knowledge.retrieval.search import searcher_of

from benchmarks.datasets import data_dir
from benchmarks.retrieval import baseline
from benchmarks.retrieval.beir import read_set
from benchmarks.retrieval.cache import CachedEmbedder
from benchmarks.retrieval.database import Scratch, scratch_database
from benchmarks.search_speed import corpus, privacy
from benchmarks.search_speed.recall import Query, report_recall

_QUERIES_PER_SET = 50
_ROUNDS = 3
# The baseline takes long enough for one pass over every few queries.
_BASELINE_EVERY = 3
_BARE = """
    select id, content from public.knowledge_chunks
    order by embedding operator(extensions.<=>) %(embedding)s::extensions.halfvec limit 10
"""
_FUNCTION = """
    select * from public.hybrid_search(%(text)s, %(embedding)s::extensions.halfvec, %(embedder)s)
"""


async def _report_times(athlete: Caller, queries: Sequence[Query]) -> None:
    def in_sql(statement: str) -> Callable[[Query], Awaitable[object]]:
        return lambda query: athlete.sql.all(statement, query.params)

    methods: dict[str, Callable[[Query], Awaitable[object]]] = {
        "Bare HNSW query": lambda query: athlete.sql.batch(
            ("select set_config('hnsw.ef_search', '100', true)", None), (_BARE, query.params)
        ),
        "`hybrid_search`": in_sql(_FUNCTION),
        "Whole search, shared and private": lambda query: searcher_of(athlete.runtime).search(
            athlete.sql, SearchQuery(query.text, athlete.id, relevant_only=None), query.vector
        ),
        "Baseline": in_sql(baseline.SEARCH),
    }
    times: dict[str, list[float]] = {name: [] for name in methods}
    for step in range((_ROUNDS + 1) * len(queries)):
        for place, (name, method) in enumerate(methods.items()):
            if name == "Baseline" and step % (_ROUNDS * _BASELINE_EVERY):
                continue
            # Each takes a different query, so that none finds its pages warmed by another.
            query = queries[(step + 23 * place) % len(queries)]
            started = time.perf_counter()
            await method(query)
            if step >= len(queries):
                times[name].append(1000 * (time.perf_counter() - started))

    bare, usual = median(times["Bare HNSW query"]), median(times["Baseline"])
    print("\n| Query | Median ms | p95 ms | Times bare HNSW | Times faster than the baseline |")
    print("|---" * 5 + "|")
    for name, each in times.items():
        middle, p95 = median(each), quantiles(each, n=20)[-1]
        print(f"| {name} | {middle:.1f} | {p95:.1f} | {middle / bare:.1f} | {usual / middle:.0f} |")


async def _measure(database: Scratch, chunks: int, parts: Sequence[str]) -> None:
    sets = [read_set(data_dir() / "retrieval" / name) for name in ("sleepqa", "scifact")]
    runtime = Runtime(database.settings(chat_per_minute=0, chat_per_day=0))
    embedder = runtime.embedder = CachedEmbedder(runtime.embedder)
    queries = []
    for each in sets:
        texts = [searchable(text) for text in each.queries.values()][:_QUERIES_PER_SET]
        for text, vector in zip(texts, await embedder.embed(texts), strict=True):
            params = {
                "text": text,
                "embedding": HalfVector(vector).to_text(),
                "embedder": embedder.name,
            }
            queries.append(Query(each.name, text, vector, params))
    try:
        with connect(database.owner_url) as owner:
            if not owner.execute("select from public.knowledge_chunks limit 1").rowcount:
                await corpus.grow(owner, sets, embedder, chunks)
            privacy.deal_private_chunks(owner)
            for table in ("knowledge_chunks", "user_knowledge_chunks"):
                print(table, *next(owner.execute(f"select count(*) from public.{table}")))
            if "speed" in parts:
                await _report_times(Caller.signed_in(privacy.OWNER, runtime), queries)
            if "recall" in parts:
                await report_recall(owner, Caller.signed_in(privacy.OWNER, runtime), queries)
            if "privacy" in parts:
                await privacy.report_privacy(owner, runtime)
    finally:
        await runtime.close()


def main() -> None:
    parts = ("speed", "recall", "privacy")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=100_000)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--keep", type=Path, help="keep the database here, and reuse it")
    arguments = parser.parse_args()
    with scratch_database(arguments.keep) as database:
        asyncio.run(_measure(database, arguments.chunks, arguments.only))


if __name__ == "__main__":
    main()
