"""With an instant model: the time to the first token, beside embedding and searching alone."""

import asyncio
import sys
import time
from itertools import cycle, islice
from statistics import median

from hyrox_coach.knowledge.retrieval.query import SearchQuery
from hyrox_coach.knowledge.retrieval.search import searcher_of

from benchmarks.serving.model import EchoModel
from benchmarks.serving.rig import QUESTIONS, running_rig

TURNS, WARM_UP, TURNS_A_CHAT = 200, 20, 5
TARGET = 3


async def main() -> bool:
    async with running_rig(EchoModel()) as rig:
        athlete, searcher = await rig.sign_up(), searcher_of(rig.runtime)
        sql = rig.runtime.db.as_athlete(athlete.id)
        alone_s, turn_s = [], []
        for number, question in enumerate(islice(cycle(QUESTIONS), WARM_UP + TURNS)):
            began = time.perf_counter()
            embedding = await searcher.embed_query(question)
            assert await searcher.search(
                sql, SearchQuery(question, athlete.id, limit=20), embedding
            )
            alone_s.append(time.perf_counter() - began)
            streamed = await rig.ask(athlete, question, f"c{number // TURNS_A_CHAT}", f"m{number}")
            assert streamed.complete
            assert athlete.mark in streamed.text
            turn_s.append(streamed.first_token_s)
    alone, turn = median(alone_s[WARM_UP:]), median(turn_s[WARM_UP:])
    print(f"Embedding and searching alone, in process: {alone * 1000:.1f} ms")
    print(f"First token, over HTTP: {turn * 1000:.1f} ms, {turn / alone:.2f} times as long")
    return turn <= TARGET * alone


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
