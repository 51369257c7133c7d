"""Each interactive function's cold start, beside that of the bare libraries it needs.

Run `make artifacts`, then `python -m benchmarks.cold_start`. Both sides use the built artifact, its
bytecode and Lambda's version of Python, in a fresh process each time. Times are processor time.
"""

import asyncio
import sys
from statistics import median, quantiles
from typing import Any

import psutil

from hyrox_cli.deployment.layout import WITH_URL, Function

from tests.deploy.artifacts.instances import entry_module, run_cold
from tests.deploy.artifacts.stage import Stage
from tests.support.api import chat_body
from tests.support.postgres import temporary_cluster
from tests.support.scripted_model import says

TARGET = 1.3
ROUNDS, STARTS = 12, 3
# FastAPI loads pydantic.v1 as soon as an app has a route.
COMMON = """
import aws_lambda_powertools, fastapi, httpx, jwt, psycopg, psycopg_pool, pydantic_settings
import pydantic.v1
"""
OWN_LIBRARIES = {
    "chat_stream": "import openai.resources.embeddings, rapidfuzz, uvicorn",
    "ingest": "import mangum",
    "progress": "import mangum",
}
USUAL_LIBRARIES = "import mangum, rapidfuzz"
FIRST_REQUESTS = {
    "chat_stream": "/v1/chat",
    "athlete": "/v1/profile",
    "readiness": "/v1/today",
    "progress": "/v1/progress",
    "plan": "/v1/plans/current",
    "ingest": "/v1/documents",
}


def programs(function: Function) -> tuple[str, str]:
    """Ours, and the libraries alone, with the garbage collector paused as a handler pauses it."""
    libraries = COMMON + OWN_LIBRARIES.get(function.name, USUAL_LIBRARIES)
    bare = f"import gc; gc.disable(){libraries}\ngc.freeze(); gc.enable()"
    return f"import {entry_module(function)}", bare


def require_no_padding(function: Function) -> None:
    """A module that only the bare side loads would count in the product's favour."""
    ours, bare = (
        set(run_cold(function, f"{program}\nprint(*sys.modules)").split())
        for program in programs(function)
    )
    if extra := sorted(bare - ours):
        sys.exit(f"Only the bare side of {function.name} loads {', '.join(extra)}.")


def milliseconds(function: Function, program: str) -> float:
    before = "import os, time; began = time.process_time()"
    after = "print(time.process_time() - began, flush=True); os._exit(0)"
    return 1000 * float(run_cold(function, f"{before}\n{program}\n{after}"))


async def start(stage: Any, function: Function) -> tuple[float, float]:
    """Milliseconds from the process's start to its first reply, and for a second request."""
    _, token = stage.sign_up()
    path, spent = FIRST_REQUESTS[function.name], []
    async with stage.new_instance(function.name) as instance:
        http = instance.client(token)
        for _ in range(2):
            if function.name == "chat_stream":
                reply = await http.post(path, json=chat_body("How do I pace the sled push?"))
            else:
                reply = await http.get(path)
            # A new athlete has no plan.
            assert reply.status_code in (200, 404), reply.text
            spent.append(1000 * sum(psutil.Process(instance.process.pid).cpu_times()[:2]))
    return spent[0], spent[1] - spent[0]


def time_pair(function: Function, *, ours_first: bool) -> tuple[float, float]:
    """Milliseconds for ours and for the bare libraries, one straight after the other."""
    ours, bare = programs(function)
    order = (ours, bare) if ours_first else (bare, ours)
    spent = {program: milliseconds(function, program) for program in order}
    return spent[ours], spent[bare]


async def measure(stage: Any, function: Function) -> float:
    require_no_padding(function)
    pairs = [time_pair(function, ours_first=n % 2 == 0) for n in range(ROUNDS)]
    starts = [await start(stage, function) for _ in range(STARTS)]
    # The two of a pair meet the same load, which each side's own best time need not.
    low, ratio, high = quantiles((ours / bare for ours, bare in pairs), n=4)
    ours, bare = map(median, zip(*pairs, strict=True))
    first, second = map(median, zip(*starts, strict=True))
    print(
        f"| {function.name} | {ours:.0f} | {bare:.0f} | {ratio:.2f} | {low:.2f} to {high:.2f} "
        f"| {first:.0f} | {second:.0f} |",
        flush=True,
    )
    return ratio


async def main(names: list[str]) -> bool:
    print("| Function | Import | Bare | Ratio | Quartiles | First reply | Next reply |")
    with temporary_cluster() as cluster:
        async with Stage(cluster.create_database()) as stage:
            stage.model.always = says("Keep low.")
            chosen = [function for function in WITH_URL if function.name in names or not names]
            return max([await measure(stage, function) for function in chosen]) <= TARGET


if __name__ == "__main__":
    if not asyncio.run(main(sys.argv[1:])):
        sys.exit(f"An import takes over {TARGET} times as long as its bare libraries.")
