"""Evidence recall of the product's memory search on LoCoMo. Run `python -m benchmarks.memory`."""

import argparse
import asyncio
import csv
import json
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean, median
from typing import Any
from uuid import uuid4

from hyrox_cli.migrate import connect
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.providers.embedder_choice import create_embedder
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.memory.engine.facts import Memory
from hyrox_coach.memory.service.index import index_or_fail
from hyrox_coach.memory.service.recall import search_memory
from hyrox_coach.memory.store import memories
from hyrox_functions.summarize.runs import run_everything

from benchmarks.datasets import data_dir
from benchmarks.retrieval.beir import read_lines
from benchmarks.retrieval.cache import CachedEmbedder
from benchmarks.retrieval.database import Scratch, scratch_database

Record = dict[str, Any]
DEPTH = 10
# The fifth category asks about things that were never said.
SCORED_CATEGORIES = (1, 2, 3, 4)
TARGETS = {"turns": 0.71, "turns and facts": 0.77}
# The baselines rank each message by its own score, with this weight on its vector.
VECTOR_WEIGHTS = {"keywords alone": 0.0, "vectors alone": 1.0, "both, fused": 0.4}
_BY_OWN_SCORE = f"""
    select message_id from private.score_memories(
        %(words)s, %(embedding)s::extensions.halfvec, %(embedder)s, %(weight)s::float8
    ) where fact_id is null order by score desc, message_id limit {DEPTH}
"""


def by_conversation(folder: Path, name: str) -> dict[str, list[Record]]:
    grouped = defaultdict(list)
    for record in map(json.loads, read_lines(folder, f"{name}.jsonl")):
        grouped[record["metadata"]["conversation"]].append(record)
    return grouped


def read_evidence(folder: Path) -> dict[str, set[str]]:
    evidence = defaultdict(set)
    for query, turn, grade in csv.reader(read_lines(folder, "qrels.tsv"), delimiter="\t"):
        if grade.isdigit() and int(grade) > 0:
            evidence[query].add(turn)
    return evidence


def place(turn: Record) -> tuple[str, datetime]:
    said_at = datetime.strptime(turn["metadata"]["date"], "%I:%M %p on %d %B, %Y").replace(
        tzinfo=UTC
    )
    return f"session-{turn['metadata']['session']}", said_at


def load_chats(scratch: Scratch, runtime: Runtime, turns: Sequence[Record]) -> Caller:
    """One athlete for the conversation, and a chat for each session. Its first speaker asks."""
    user_id, counts = uuid4(), defaultdict[str, int](int)
    with connect(scratch.owner_url) as owner:
        owner.execute(
            "insert into auth.users (id, email) values (%s, %s)",
            (user_id, f"{user_id}@example.com"),
        )
        for turn in turns:
            chat_id, said_at = place(turn)
            number, answers = divmod(counts[chat_id], 2)
            counts[chat_id] += 1
            owner.execute(
                """insert into conversation_sessions (user_id, id, title) values (%s, %s, '')
                   on conflict do nothing""",
                (user_id, chat_id),
            )
            role = "assistant" if answers else "user"
            owner.execute(
                """insert into conversation_messages
                     (user_id, session_id, id, role, turn, status, content, created_at)
                   values (%s, %s, %s, %s, %s, 'complete', %s, %s)""",
                (user_id, chat_id, turn["_id"], role, number + 1, turn["text"], said_at),
            )
    return Caller.signed_in(user_id, runtime)


async def load_facts(athlete: Caller, facts: Sequence[Record], turns: Sequence[Record]) -> None:
    """A memory has one source, so a fact that cites several turns is stored once for each."""
    places = {turn["_id"]: place(turn) for turn in turns}
    indexed = await index_or_fail(athlete.runtime, [fact["text"] for fact in facts])
    for fact, vector in zip(facts, indexed, strict=True):
        for source in (cited for cited in fact["metadata"]["evidence"] if cited in places):
            chat_id, said_at = places[source]
            memory = Memory(uuid4(), chat_id, source, fact["text"], None, "model", said_at, uuid4())
            await athlete.sql.batch(memories.insert(memory, vector))


def recall(best: Sequence[str], wanted: set[str]) -> float:
    return len(wanted.intersection(best)) / len(wanted)


async def score_baseline(
    athlete: Caller, queries: Sequence[Record], evidence: dict[str, set[str]], weight: float
) -> list[float]:
    recalls = []
    indexed = await index_or_fail(athlete.runtime, [query["text"] for query in queries])
    for query, vector in zip(queries, indexed, strict=True):
        rows = await athlete.sql.all(_BY_OWN_SCORE, vector.parameters | {"weight": weight})
        recalls.append(recall([row["message_id"] for row in rows], evidence[query["_id"]]))
    return recalls


async def score(
    athlete: Caller, queries: Sequence[Record], evidence: dict[str, set[str]], times: list[float]
) -> list[float]:
    recalls = []
    indexed = await index_or_fail(athlete.runtime, [query["text"] for query in queries])
    for query, vector in zip(queries, indexed, strict=True):
        started = time.perf_counter()
        found = await search_memory(athlete, query["text"], list(vector.embedding or ()))
        times.append(time.perf_counter() - started)
        best = [hit.message_id for hit in found.hits if not hit.is_fact][:DEPTH]
        recalls.append(recall(best, evidence[query["_id"]]))
    return recalls


async def measure(scratch: Scratch, folder: Path) -> bool:
    settings = scratch.settings(chat_base_url=None, fireworks_api_key=None)
    runtime = Runtime(settings)
    runtime.embedder = CachedEmbedder(create_embedder(settings))
    queries, facts = by_conversation(folder, "queries"), by_conversation(folder, "observations")
    evidence = read_evidence(folder)
    recalls: dict[str, list[float]] = {name: [] for name in (*VECTOR_WEIGHTS, *TARGETS)}
    times: list[float] = []
    try:
        for name, turns in by_conversation(folder, "corpus").items():
            athlete = load_chats(scratch, runtime, turns)
            if (result := await run_everything(runtime))["failed"]:
                raise SystemExit(f"The summarize function failed: {result}")
            # Turns alone means without the facts that the product's own rules have just found.
            await athlete.sql.run("delete from public.memories")
            asked = [
                query
                for query in queries[name]
                if query["metadata"]["category"] in SCORED_CATEGORIES and evidence[query["_id"]]
            ]
            for baseline, weight in VECTOR_WEIGHTS.items():
                recalls[baseline] += await score_baseline(athlete, asked, evidence, weight)
            alone = await score(athlete, asked, evidence, times)
            await load_facts(athlete, facts[name], turns)
            both = await score(athlete, asked, evidence, times)
            print(
                f"{name}: {len(asked)} questions, {fmean(alone):.3f}, {fmean(both):.3f}", flush=True
            )
            recalls["turns"] += alone
            recalls["turns and facts"] += both
    finally:
        await runtime.close()
    for name, values in recalls.items():
        target = f" (target {TARGETS[name]})" if name in TARGETS else ""
        print(f"recall@{DEPTH}, {name}: {fmean(values):.3f}{target}")
    print(f"median search: {median(times) * 1000:.0f} ms, with {runtime.embedder.name}")
    return all(fmean(recalls[name]) >= target for name, target in TARGETS.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=data_dir() / "retrieval" / "locomo")
    folder = parser.parse_args().folder
    if not folder.is_dir():
        raise SystemExit(f"{folder} is not there. Name LoCoMo's folder, or set HYROX_DATA_DIR.")
    with scratch_database(None) as scratch:
        raise SystemExit(0 if asyncio.run(measure(scratch, folder)) else 1)


if __name__ == "__main__":
    main()
