"""Search quality on labelled sets: python -m benchmarks.retrieval [BEIR_FOLDER ...] [--rerank]

The corpus goes in as `knowledge add corpus.jsonl` puts it, beside the starter knowledge, and is
searched as `POST /v1/search` searches it, by an athlete with no profile.
"""

import argparse
import asyncio
import math
import random
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path, PurePath
from statistics import fmean
from typing import Any
from uuid import uuid4

from pgvector import HalfVector

from hyrox_cli.migrate import connect
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.retrieval.query import SearchQuery, searchable
from hyrox_coach.knowledge.service.library import Library, load_starter_knowledge
from hyrox_coach.knowledge.service.search import search_knowledge

from benchmarks.datasets import data_dir
from benchmarks.retrieval import baseline
from benchmarks.retrieval.beir import LabelledSet, read_set
from benchmarks.retrieval.cache import CachedEmbedder
from benchmarks.retrieval.database import Scratch, scratch_database

Method = Callable[[str], Awaitable[list[str]]]

_COPY_TO_BASELINE = """
    insert into baseline.chunks
    select id, source_document, content,
        to_tsvector('english', concat_ws(' ', section_title, content)), embedding
    from public.knowledge_chunks
"""
_LEGS = {
    "Vectors alone": "public.semantic_search(%(embedding)s::extensions.halfvec, %(embedder)s)",
    "Keywords alone": "public.hybrid_search(%(text)s)",
}


def ndcg(found: Sequence[str], grades: Mapping[str, int]) -> float:
    """At 10, with trec_eval's gains. An empty result scores 0."""

    def gain(ordered: Sequence[int]) -> float:
        return sum(grade / math.log2(place + 2) for place, grade in enumerate(ordered[:10]))

    ideal = sorted(grades.values(), reverse=True)
    return gain([grades.get(source, 0) for source in dict.fromkeys(found)]) / gain(ideal)


async def _load(labelled: LabelledSet, runtime: Runtime, database: Scratch) -> None:
    with connect(database.owner_url) as owner:
        if owner.execute("select from pg_namespace where nspname = 'baseline'").rowcount:
            return
        await load_starter_knowledge(runtime)
        rows = "\n".join(chunk.model_dump_json() for chunk in labelled.chunks)
        await Library(runtime).index_file("command", PurePath("corpus.jsonl"), rows.encode())
        owner.execute(";".join((baseline.TABLE, _COPY_TO_BASELINE, baseline.INDEXES)))
        owner.execute("vacuum analyze")


def _methods(athlete: Caller, rerank: bool) -> dict[str, Method]:
    def in_sql(query: str, prepare: Callable[[str], str]) -> Method:
        async def run(text: str) -> list[str]:
            embedder = athlete.runtime.embedder
            (vector,) = await embedder.embed([searchable(text)])
            params = {"embedding": HalfVector(vector).to_text(), "embedder": embedder.name}
            _, rows = await athlete.sql.batch(
                baseline.with_ef_search(baseline.EF_SEARCH),
                (query, params | {"text": prepare(text)}),
            )
            return [row["source"] for row in rows]

        return run

    def product(**options: Any) -> Method:
        async def run(text: str) -> list[str]:
            return [p.source for p in await search_knowledge(athlete, SearchQuery(text, **options))]

        return run

    # As the route's defaults are.
    default = {"relevant_only": None, "rerank": False}
    return {
        "The usual recipe": in_sql(baseline.SEARCH, str),
        "Any word, by `ts_rank`": in_sql(baseline.ANY_WORD, str),
        **{
            name: in_sql(f"select source_document as source from {call}", searchable)
            for name, call in _LEGS.items()
        },
        "Search, rank fusion": product(**default, fusion="rrf"),
        "Search": product(**default),
        **({"Search, cross-encoder": product(**default | {"rerank": True})} if rerank else {}),
    }


def _lead(differences: Sequence[float]) -> str:
    """The mean, and its 95% interval by paired bootstrap."""
    rng = random.Random(1)
    means = sorted(fmean(rng.choices(differences, k=len(differences))) for _ in range(1000))
    return f"{fmean(differences):+.3f} ({means[25]:+.3f}, {means[974]:+.3f})"


async def _measure(labelled: LabelledSet, database: Scratch, rerank: bool) -> None:
    # A busy machine must not pass for a failed model.
    runtime = Runtime(database.settings(reranker="local", rerank_timeout_s=600))
    runtime.embedder = CachedEmbedder(runtime.embedder)
    try:
        await _load(labelled, runtime, database)
        print(f"\n{labelled.name}: {len(labelled.chunks):,} documents, ", end="")
        print(f"{len(labelled.queries):,} queries, {runtime.embedder.name}\n")
        print("| Method | nDCG@10 | Search's lead (95%) | Recall@10 | Empty |")
        print("|---" * 5 + "|")
        grades = [labelled.grades[key] for key in labelled.queries]
        results = {
            name: [await method(text) for text in labelled.queries.values()]
            for name, method in _methods(Caller.signed_in(uuid4(), runtime), rerank).items()
        }
        ours = [ndcg(*pair) for pair in zip(results["Search"], grades, strict=True)]
        for name, found in results.items():
            scores = [ndcg(*pair) for pair in zip(found, grades, strict=True)]
            recall = fmean(len(g.keys() & f) / len(g) for f, g in zip(found, grades, strict=True))
            leads = [a - b for a, b in zip(ours, scores, strict=True)]
            lead = "" if name == "Search" else _lead(leads)
            cells = (name, f"{fmean(scores):.3f}", lead, f"{recall:.3f}", str(found.count([])))
            print("|", " | ".join(cells), "|", flush=True)
    finally:
        await runtime.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    known = [data_dir() / "retrieval" / name for name in ("scifact", "sleepqa", "locomo")]
    parser.add_argument("folders", nargs="*", type=Path, default=known)
    parser.add_argument("--split", default="test", help="where there is a qrels/ folder")
    parser.add_argument("--rerank", action="store_true", help="also run the local cross-encoder")
    parser.add_argument("--keep", type=Path, help="keep each set's database here, and reuse it")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        labelled = read_set(folder, arguments.split)
        with scratch_database(arguments.keep and arguments.keep / labelled.name) as database:
            asyncio.run(_measure(labelled, database, arguments.rerank))


if __name__ == "__main__":
    main()
