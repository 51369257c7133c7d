"""The usual Supabase hybrid search: every word required, and both legs fused by reciprocal rank.

It is set up as well as the product is: the same vector type, row storage and HNSW settings.
"""

from collections.abc import Mapping

from hyrox_coach.core.database import Sql, Statement

TABLE = """
    create schema baseline;
    create table baseline.chunks (
        id bigint primary key, source text, content text, fts tsvector,
        embedding extensions.halfvec(1024)
    ) with (toast_tuple_target = 8160);
    alter table baseline.chunks enable row level security;
    create policy everyone on baseline.chunks for select using (true);
    grant usage on schema baseline to hyrox_app;
    grant select on baseline.chunks to hyrox_app;
"""
INDEXES = """
    create index by_words on baseline.chunks using gin (fts);
    create index by_meaning on baseline.chunks
        using hnsw (embedding extensions.halfvec_cosine_ops) with (m = 16, ef_construction = 128)
"""
# How wide the HNSW search is: the product's setting, and pgvector's own.
EF_SEARCH, DEFAULT_EF_SEARCH = 100, 40

# Each leg is cut before it is numbered. Ordering by the row number would scan the whole table.
SEARCH = """
    with by_words as (
        select id, row_number() over (order by rank desc) as place from (
            select id, ts_rank_cd(fts, websearch_to_tsquery('english', %(text)s)) as rank
            from baseline.chunks where fts @@ websearch_to_tsquery('english', %(text)s)
            order by rank desc limit 20
        ) best
    ), by_meaning as (
        select id, row_number() over (order by distance) as place from (
            select id,
                embedding operator(extensions.<=>) %(embedding)s::extensions.halfvec as distance
            from baseline.chunks order by distance limit 20
        ) nearest
    )
    select source, content
    from by_words full join by_meaning using (id) join baseline.chunks using (id)
    order by coalesce(1.0 / (50 + by_words.place), 0)
        + coalesce(1.5 / (50 + by_meaning.place), 0) desc, id
    limit 10
"""
# The best that Postgres's own text search does alone: any word may match.
ANY_WORD = """
    select source
    from baseline.chunks,
        cast(replace(plainto_tsquery('english', %(text)s)::text, ' & ', ' | ') as tsquery) words
    where fts @@ words order by ts_rank(fts, words) desc, id limit 10
"""


def with_ef_search(ef_search: int) -> Statement:
    return "select set_config('hnsw.ef_search', %s, true)", (str(ef_search),)


async def require_indexes(sql: Sql, params: Mapping[str, object], ef_search: int) -> None:
    """A time measured against a table scan would flatter the product."""
    _, rows = await sql.batch(with_ef_search(ef_search), (f"explain {SEARCH}", params))
    plan = "\n".join(row["QUERY PLAN"] for row in rows)
    if "Index Scan using by_meaning" not in plan or "Seq Scan" in plan:
        raise SystemExit(f"The baseline does not use its indexes for {params['text']!r}:\n{plan}")
