"""How much of an exact search's top ten the indexed search finds, under each kind of filter."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any, cast

from hyrox_cli.migrate import Connection
from hyrox_coach.core.caller import Caller

# Exact hybrid search takes seconds, so it is run for every few queries.
_HYBRID_EVERY = 4
_PASSES = """
    (%(type)s::text is null or content_type = %(type)s)
    and (%(metadata)s::jsonb is null or metadata @> %(metadata)s::jsonb)
"""
_EMBEDDING = "%(embedding)s::extensions.halfvec"
_FILTERED = f"{_EMBEDDING}, %(embedder)s, 10, %(type)s, %(metadata)s::jsonb"
_SEMANTIC = f"select id from public.semantic_search({_FILTERED})"
_HYBRID = f"select id from public.hybrid_search(%(text)s, {_FILTERED})"
_NEAREST = f"""
    select id from public.knowledge_chunks where {_PASSES}
    order by extensions.cosine_distance(embedding, {_EMBEDDING}) limit 10
"""
_NEAREST_TOPIC = f"""
    select metadata -> 'topic' from public.knowledge_chunks
    order by embedding operator(extensions.<=>) {_EMBEDDING} limit 1
"""
# While this stands, hybrid_search scores every chunk that passes the filter.
_SCORE_EVERY_CHUNK = """
    create or replace function private.few_chunks(filter_content_type text, filter_metadata jsonb)
    returns bigint[] language sql stable return array(
        select id from public.knowledge_chunks
        where content_type = coalesce(filter_content_type, content_type)
            and metadata @> coalesce(filter_metadata, '{}')
    )
"""


@dataclass(frozen=True)
class Query:
    collection: str
    text: str
    vector: list[float]
    params: dict[str, str]


def _filters(owner: Connection, query: Query) -> dict[str, dict[str, Any]]:
    ((topic,),) = owner.execute(_NEAREST_TOPIC, query.params)
    other = "scifact" if query.collection == "sleepqa" else "sleepqa"
    metadata: dict[str, dict[str, object]] = {
        "Random 10%": {"of_10": 4},
        "Random 3%": {"of_33": 4},
        "Random 1%": {"of_100": 4},
        "Random 0.03%": {"of_3000": 4},
        "The query's own topic": {"topic": topic},
        "Another topic": {"topic": (cast(int, topic) + 1) % 8},
        "The unrelated collection": {"collection": other},
    }
    return {
        "None": {"type": None, "metadata": None},
        "Content type, 30%": {"type": "faq", "metadata": None},
        **{name: {"type": None, "metadata": json.dumps(value)} for name, value in metadata.items()},
    }


async def report_recall(owner: Connection, athlete: Caller, queries: Sequence[Query]) -> None:
    filters = [_filters(owner, query) for query in queries]
    print(
        "\n| Filter | Vector recall@10 | Hybrid recall@10 | Hybrid median ms |\n|---|---|---|---|"
    )
    for name in filters[0]:
        vector, hybrid, times = [], [], []
        for number, (query, choices) in enumerate(zip(queries, filters, strict=True)):
            params = query.params | choices[name]
            started = time.perf_counter()
            found = await athlete.sql.all(_HYBRID, params)
            times.append(1000 * (time.perf_counter() - started))
            if number % _HYBRID_EVERY == 0:
                with owner.transaction(force_rollback=True):
                    owner.execute(_SCORE_EVERY_CHUNK)
                    hybrid.append(_recall(found, owner.execute(_HYBRID, params).fetchall()))
            found = await athlete.sql.all(_SEMANTIC, params)
            vector.append(_recall(found, owner.execute(_NEAREST, params).fetchall()))
        cells = f"{fmean(vector):.3f} | {fmean(hybrid):.3f} | {median(times):.0f}"
        print(f"| {name} | {cells} |", flush=True)


def _recall(found: Sequence[dict[str, Any]], exact: Sequence[tuple[object, ...]]) -> float:
    return len({row["id"] for row in found} & {row[0] for row in exact}) / len(exact)
