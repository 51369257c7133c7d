"""Exports many chats in a process of its own, and checks its memory and every line it wrote.

Prompts come from the product's prompt builder, filled with starter knowledge to the budget.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Any
from uuid import UUID

import psycopg

from hyrox_coach.athletes.engine import Injury, Profile
from hyrox_coach.chat.engine import PastMessage
from hyrox_coach.chat.prompting.prompt import PromptInputs, build_prompt
from hyrox_coach.chat.toolbox import tool_schemas
from hyrox_coach.core.passage import Passage
from hyrox_coach.core.settings import MEGABYTE, Settings
from hyrox_coach.tuning.dataset.validation import check_file

from benchmarks.retrieval.database import Scratch, scratch_database

LIMIT_MB = 256
CHATS_EACH = 10
# One athlete in five does not consent, and one chat in ten has a regenerated answer.
REFUSER_EVERY, PAIR_EVERY = 5, 10
NAME, NOTE = "Zephyr Quillon", "Meniscus repair at Harlow clinic"
SECRETS = ("zephyr", "quillon", "harlow", "example.com", "900123")
FIGURES = "4:35 4:40 4:52 and 102.5 kg"
# The export's own process. ru_maxrss would count the memory of this one, which starts it.
EXPORT = """
import json, os, psutil, re, types
from hyrox_functions.export_training.handler import handler
context = types.SimpleNamespace(get_remaining_time_in_millis=lambda: 900_000)
result = handler({}, context)
peak_kb = int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])
cpu_s = sum(psutil.Process().cpu_times()[:2])
print(json.dumps(result | {"peak_kb": peak_kb, "cpu_s": cpu_s}), flush=True)
os._exit(0)
"""
COLUMNS = "user_id, session_id, id, role, turn, version, superseded, content, prompt, rounds"


def _passages() -> list[Passage]:
    pages = sorted(Path(str(files("hyrox_coach.content") / "knowledge")).rglob("*.md"))
    paragraphs = [(p.stem, text) for p in pages for text in p.read_text().split("\n\n")[1:]]
    return [
        Passage(str(number), "shared", title, title, None, text)
        for number, (title, text) in enumerate(paragraphs)
        if len(text) > 400
    ]


def _prompts(count: int) -> list[str]:
    """As JSON, with MARK where each chat puts its athlete and number."""
    profile = Profile(NAME, "female", division="open", injuries=(Injury("knee", NOTE),))
    history = [
        PastMessage("user", f"I'm {NAME}, zq@example.com, 07700 900123. I did {FIGURES}. MARK"),
        PastMessage("assistant", "Good work, Zephyr. Hold that pace off the sled. " * 12 + "MARK"),
    ]
    inputs = PromptInputs("What next? MARK", profile, date(2026, 12, 1), history)
    passages, chance = _passages(), random.Random(0)
    built = (
        build_prompt(replace(inputs, passages=chance.sample(passages, 20)), Settings())
        for _ in range(count)
    )
    return [json.dumps({"messages": each.messages, "tools": tool_schemas()}) for each in built]


def _messages(mark: str, prompt: str, regenerated: bool) -> Iterator[tuple[Any, ...]]:
    prompt = prompt.replace("MARK", mark)
    _, asked, answered, _ = json.loads(prompt)["messages"]
    answer = f"Zephyr, mind the repair from Harlow. Run 6 x 1 km in 4:40 with 90 s rest. {mark}"
    function = {"name": "update_profile", "arguments": json.dumps({"display_name": NAME})}
    call = {"id": "1", "type": "function", "function": function}
    rounds: list[dict[str, Any]] = [
        {"role": "assistant", "content": "", "reasoning_content": f"{NAME} asks. " * 30},
        {"role": "tool", "tool_call_id": "1", "content": json.dumps({"saved": True})},
        {"role": "assistant", "content": answer},
    ]
    rounds[0]["tool_calls"] = [call]
    yield "q1", "user", 1, 1, False, asked["content"], None, "[]"
    yield "a1", "assistant", 1, 1, False, answered["content"], None, "[]"
    yield "q2", "user", 2, 1, False, f"What next? {mark}", None, "[]"
    if regenerated:
        poor = json.dumps([{"role": "assistant", "content": "Run."}])
        yield "poor", "assistant", 2, 1, True, "Run.", prompt, poor
    yield "good", "assistant", 2, 2, False, answer, prompt, json.dumps(rounds)


def load(database: Scratch, chats: int) -> None:
    """`chats` of consenting athletes, and a quarter as many again of others."""
    count = chats // CHATS_EACH * REFUSER_EVERY // (REFUSER_EVERY - 1)
    athletes = [(UUID(int=n + 1), n % REFUSER_EVERY != 0) for n in range(count)]
    prompts = _prompts(200)
    with psycopg.connect(database.owner_url) as owner, owner.cursor() as cursor:
        cursor.executemany("insert into auth.users (id) values (%s)", [a[:1] for a in athletes])
        cursor.executemany(
            "insert into athlete_profiles (user_id, training_consent) values (%s, %s)", athletes
        )
        cursor.execute(
            """insert into conversation_sessions (user_id, id, title)
               select id, n::text, '' from auth.users, generate_series(0, %s - 1) n""",
            (CHATS_EACH,),
        )
        with cursor.copy(
            f"copy conversation_messages ({COLUMNS}, status, model) from stdin"
        ) as copy:
            for place, (user_id, consents) in enumerate(athletes):
                for chat in range(CHATS_EACH):
                    mark = f"{'member' if consents else 'refuser'}-{place}-{chat}"
                    prompt = prompts[(place * CHATS_EACH + chat) % len(prompts)]
                    for row in _messages(mark, prompt, chat % PAIR_EVERY == 0):
                        copy.write_row((user_id, str(chat), *row, "complete", "model"))
        cursor.execute(
            """insert into message_feedback (user_id, session_id, message_id, rating)
               select user_id, session_id, id, case id when 'good' then 5 else 2 end
               from conversation_messages where id in ('good', 'poor')"""
        )
        cursor.execute("analyze")


def inspect(paths: list[Path]) -> dict[str, int]:
    counts = dict.fromkeys(("valid_lines", "non_consenting", "with_secrets", "figures_lost"), 0)
    athletes: dict[bool, set[str]] = {True: set(), False: set()}
    for path in paths:
        counts["valid_lines"] += check_file(path, "dpo" if "preference" in path.name else "sft")
        with path.open(encoding="utf-8") as lines:
            for line in lines:
                counts["non_consenting"] += "refuser-" in line
                counts["with_secrets"] += any(secret in line.lower() for secret in SECRETS)
                counts["figures_lost"] += FIGURES not in line
                athletes["validation" in path.name].update(re.findall(r"member-(\d+)", line))
    return counts | {"athletes_in_both_splits": len(athletes[True] & athletes[False])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=20_000, help="A multiple of 40.")
    chats = parser.parse_args().chats
    with scratch_database(None) as database, tempfile.TemporaryDirectory() as folder:
        load(database, chats)
        variables = {"HYROX_WORKER_DATABASE_URL": database.worker_url, "HYROX_EXPORT_URL": folder}
        started = time.monotonic()
        printed = subprocess.check_output(
            [sys.executable, "-c", EXPORT], env=os.environ | variables
        )
        seconds = time.monotonic() - started
        result = json.loads(printed.splitlines()[-1])
        paths = [Path(name) for name in result["files"]]
        size_mb, counts = sum(path.stat().st_size for path in paths) / MEGABYTE, inspect(paths)
    peak_mb, lines = result["peak_kb"] / 1024, result["examples"] + result["preference_pairs"]
    print(f"{result['examples']} examples and {result['preference_pairs']} pairs, {size_mb:.0f} MB")
    print(f"{seconds:.0f} s ({result['cpu_s']:.0f} s of CPU), peak memory {peak_mb:.0f} MB")
    print(counts)
    whole = counts.pop("valid_lines") == lines == chats + chats // PAIR_EVERY
    sys.exit(not whole or any(counts.values()) or peak_mb >= LIMIT_MB)


if __name__ == "__main__":
    main()
