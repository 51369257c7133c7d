"""200 athletes write and chat while Postgres crashes, the API is killed and the provider fails."""

import asyncio
import json
import os
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from uuid import UUID, uuid4

import aiohttp

from hyrox_coach.memory.store.transcripts import ABANDONED_AFTER_S

from benchmarks.serving.model import SAVE_A_RACE, EchoModel
from benchmarks.serving.rig import Athlete, Rig, running_rig

ATHLETES, RETRY_S, LONGEST_S = 200, 2, 240


@dataclass
class Ledger:
    """What the API acknowledged. Clients retry everything with the same ids until it does."""

    workouts: list[UUID] = field(default_factory=list)
    questions: set[tuple[UUID, str]] = field(default_factory=set)
    races: list[tuple[UUID, str]] = field(default_factory=list)
    retries: int = 0
    by_model: int = 0
    running: bool = True


async def _log_workout(rig: Rig, athlete: Athlete, workout_id: UUID) -> bool:
    workout = {"started_at": "2025-01-06T07:00:00Z", "type": "run", "duration_s": 1800}
    with suppress(aiohttp.ClientError):
        url = f"/v1/workouts/{workout_id}"
        async with rig.http.put(url, json=workout, headers=athlete.headers) as reply:
            return reply.ok
    return False


async def _train(rig: Rig, athlete: Athlete, ledger: Ledger) -> None:
    for number in count():
        if not ledger.running:
            return
        workout_id, message_id = uuid4(), f"m{number}"
        while not await _log_workout(rig, athlete, workout_id):
            ledger.retries += 1
            await asyncio.sleep(RETRY_S)
        ledger.workouts.append(workout_id)

        raced = str(date(2025, 1, 1) + timedelta(number))
        race = {"race_date": raced, "location": message_id, "overall_time": "1:30:00"}
        while True:
            answer = await rig.ask(athlete, SAVE_A_RACE + json.dumps(race), "chat", message_id)
            if answer.acknowledged:
                ledger.questions.add((athlete.id, message_id))
            if answer.complete:
                break
            ledger.retries += 1
            await asyncio.sleep(RETRY_S)
        if answer.metadata["model"] != "grounded":
            ledger.races.append((athlete.id, message_id))
            ledger.by_model += 1


async def _answers_flow(ledger: Ledger, after: str) -> None:
    began, before = time.perf_counter(), ledger.by_model
    async with asyncio.timeout(LONGEST_S):
        while ledger.by_model < before + ATHLETES // 2:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    seconds = time.perf_counter() - began
    print(f"After {after}, {ATHLETES // 2} more answers took {seconds:.0f} s", flush=True)


async def _inflict_faults(rig: Rig, ledger: Ledger) -> None:
    await _answers_flow(ledger, "the start")
    assert rig.postgres.pid
    assert rig.api.pid
    os.kill(rig.postgres.pid, signal.SIGQUIT)
    await asyncio.sleep(3)
    await asyncio.to_thread(rig.postgres.start)
    await _answers_flow(ledger, "Postgres crashed and restarted")
    os.kill(rig.api.pid, signal.SIGKILL)
    await rig.start_api()
    await _answers_flow(ledger, "the API was killed and restarted")
    rig.model.failing = True
    await asyncio.sleep(8)
    rig.model.failing = False
    await _answers_flow(ledger, "the provider failed for 8 s")


def _audit(rig: Rig, ledger: Ledger) -> dict[str, int]:
    workouts = Counter(row[0] for row in rig.sql("select id from workout_logs"))
    questions = Counter(
        rig.sql("select user_id, id from conversation_messages where role = 'user'")
    )
    races = Counter(rig.sql("select user_id, location from race_results"))
    answers = """
        select count(*) filter (where status = 'running'),
          count(*) filter (where status = 'complete' and not superseded)
        from conversation_messages where role = 'assistant'
    """
    ((running, complete),) = rig.sql(answers)
    return {
        "workouts not there exactly once": sum(workouts[it] != 1 for it in ledger.workouts),
        "questions not there exactly once": sum(questions[it] != 1 for it in ledger.questions),
        "races that a tool saved and that are missing": sum(not races[it] for it in ledger.races),
        "races saved twice": sum(copies > 1 for copies in races.values()),
        "questions without one complete answer": abs(len(ledger.questions) - complete),
        "answers still running": running,
    }


async def main() -> bool:
    async with running_rig(EchoModel(words=20, pause_s=0.25)) as rig:
        ledger, athletes = Ledger(), [await rig.sign_up() for _ in range(ATHLETES)]
        clients = asyncio.gather(*(_train(rig, athlete, ledger) for athlete in athletes))
        await _inflict_faults(rig, ledger)
        ledger.running = False
        await asyncio.wait_for(clients, LONGEST_S + ABANDONED_AFTER_S)
        print(
            f"Acknowledged: {len(ledger.workouts):,} workouts, {len(ledger.questions):,} questions "
            f"and {len(ledger.races):,} races, with {ledger.retries:,} retries"
        )
        faults = _audit(rig, ledger)
    for name, number in faults.items():
        print(f"{number} {name}")
    return not any(faults.values())


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
