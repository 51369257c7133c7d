"""Search at scale, as the restricted role: python -m benchmarks.search_speed [--chunks N]

It fails if the baseline does not use its indexes, or if a target for speed is missed.
"""

import argparse
import asyncio
import random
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
MOST_TIMES_BASELINE = 1.25
MOST_TIMES_BARE = 4
_WHOLE = "Whole search, shared and private"
_BASELINES = {
    f"The usual recipe, `ef_search` {ef_search}": ef_search
    for ef_search in (baseline.DEFAULT_EF_SEARCH, baseline.EF_SEARCH)
}
_BARE = """
    select id, content from public.knowledge_chunks
    order by embedding operator(extensions.<=>) %(embedding)s::extensions.halfvec limit 10
"""
_FUNCTION = """
    select * from public.hybrid_search(%(text)s, %(embedding)s::extensions.halfvec, %(embedder)s)
"""


async def _report_times(athlete: Caller, queries: Sequence[Query]) -> list[str]:
    """Print the table, and return the targets that the whole search misses."""

    def by_hnsw(statement: str, ef_search: int) -> Callable[[Query], Awaitable[object]]:
        setting = baseline.with_ef_search(ef_search)
        return lambda query: athlete.sql.batch(setting, (statement, query.params))

    for query in queries:
        for ef_search in _BASELINES.values():
            await baseline.require_indexes(athlete.sql, query.params, ef_search)
    methods: dict[str, Callable[[Query], Awaitable[object]]] = {
        **{name: by_hnsw(baseline.SEARCH, ef_search) for name, ef_search in _BASELINES.items()},
        "Bare HNSW query": by_hnsw(_BARE, baseline.EF_SEARCH),
        "`hybrid_search`": lambda query: athlete.sql.all(_FUNCTION, query.params),
        _WHOLE: lambda query: searcher_of(athlete.runtime).search(
            athlete.sql, SearchQuery(query.text, athlete.id, relevant_only=None), query.vector
        ),
    }
    times: dict[str, list[float]] = {name: [] for name in methods}
    turns, rng = list(enumerate(methods.items())), random.Random(1)
    for step in range((_ROUNDS + 1) * len(queries)):
        rng.shuffle(turns)
        for place, (name, method) in turns:
            # Each takes a different query, so that none finds its pages warmed by another.
            query = queries[(step + place * len(queries) // len(methods)) % len(queries)]
            started = time.perf_counter()
            await method(query)
            if step >= len(queries):
                times[name].append(1000 * (time.perf_counter() - started))

    bare, whole = median(times["Bare HNSW query"]), median(times[_WHOLE])
    usual = min(median(times[name]) for name in _BASELINES)
    print("\n| Query | Median ms | p95 ms | Times the quicker recipe | Times bare HNSW |")
    print("|---" * 5 + "|")
    for name, each in times.items():
        middle, p95 = median(each), quantiles(each, n=20)[-1]
        print(f"| {name} | {middle:.1f} | {p95:.1f} | {middle / usual:.1f} | {middle / bare:.1f} |")
    targets = {
        f"at most {MOST_TIMES_BASELINE} times the usual recipe": (
            whole / usual <= MOST_TIMES_BASELINE
        ),
        f"at most {MOST_TIMES_BARE} times a bare HNSW query": whole / bare <= MOST_TIMES_BARE,
    }
    return [target for target, is_met in targets.items() if not is_met]


async def _measure(database: Scratch, chunks: int, parts: Sequence[str]) -> list[str]:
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
    missed: list[str] = []
    try:
        with connect(database.owner_url) as owner:
            if not owner.execute("select from public.knowledge_chunks limit 1").rowcount:
                await corpus.grow(owner, sets, embedder, chunks)
            privacy.deal_private_chunks(owner)
            for table in ("knowledge_chunks", "user_knowledge_chunks"):
                print(table, *next(owner.execute(f"select count(*) from public.{table}")))
            if "speed" in parts:
                missed = await _report_times(Caller.signed_in(privacy.OWNER, runtime), queries)
            if "recall" in parts:
                await report_recall(owner, Caller.signed_in(privacy.OWNER, runtime), queries)
            if "privacy" in parts:
                await privacy.report_privacy(owner, runtime)
    finally:
        await runtime.close()
    return missed


def main() -> None:
    parts = ("speed", "recall", "privacy")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chunks", type=int, default=100_000)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--keep", type=Path, help="keep the database here, and reuse it")
    arguments = parser.parse_args()
    with scratch_database(arguments.keep) as database:
        missed = asyncio.run(_measure(database, arguments.chunks, arguments.only))
    if missed:
        raise SystemExit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
