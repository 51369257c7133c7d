"""The summarize function."""

import asyncio
import json
from datetime import timedelta
from types import SimpleNamespace
from uuid import uuid4

import pytest

from hyrox_coach.chat.prompting.tokens import count_tokens
from hyrox_coach.core.errors import Unavailable
from hyrox_functions.summarize.handler import handle
from hyrox_functions.summarize.runs import run_everything, run_scheduled

from tests.support.scripted_model import Refusal, delta, says


def turns(count):
    return [
        (f"How do I pace interval {n}?", f"Hold back on interval {n}, then build.")
        for n in range(count)
    ]


async def chat(athlete, chat_id="a"):
    return (await athlete.get(f"/v1/chat/{chat_id}")).json()


async def test_the_tenth_message_queues_a_summary_which_replaces_older_messages(coach, runner):
    sent = []

    async def send(job_ids):
        sent.extend(job_ids)

    coach.runtime.queue = SimpleNamespace(send=send)
    coach.replies["summary"] = "Title: Interval pacing\nThe athlete is learning to pace."
    for question, _ in turns(5):
        assert sent == []
        await runner.ask(question, chat="a")

    records = [
        {"messageId": "good", "body": json.dumps({"job_id": sent[0]})},
        {"messageId": "bad", "body": "not JSON"},
    ]
    reply = await handle(coach.runtime, {"Records": records}, 60)
    assert reply == {"batchItemFailures": [{"itemIdentifier": "bad"}]}
    saved = await chat(runner)
    assert (saved["title"], saved["summary"]) == (
        "Interval pacing",
        "The athlete is learning to pace.",
    )
    assert coach.calls("summary")[0]["max_tokens"] > coach.runtime.settings.reasoning_tokens

    await runner.ask("And protein?", chat="a")
    _, *history, question = coach.calls("chat")[-1]["messages"]
    assert (len(history), history[0]["content"]) == (6, "How do I pace interval 2?")
    assert "learning to pace" in question["content"]


async def test_a_scheduled_run_takes_quiet_chats_and_invoke_takes_all(coach, runner):
    coach.add_turns(runner, "a", turns(1), age="1 hour")
    await runner.ask("How do I pace the row?", chat="b")
    assert (await handle(coach.runtime, {"source": "aws.scheduler"}, 60))["chats"] == 1
    assert (await chat(runner, "b"))["summary"] is None
    assert (await run_everything(coach.runtime))["chats"] == 1
    assert "pace the row" in (await chat(runner, "b"))["summary"]
    assert (await run_everything(coach.runtime))["chats"] == 0


@pytest.mark.parametrize(
    "rubbish",
    [
        Refusal(500, "down"),
        "",
        "I'm sorry, I can't help with that.",
        '{"facts": 7',
        '{"facts": [1, {"text": null}]}',
        [delta("length", content="Cut")],
    ],
)
async def test_rules_stand_in_for_a_model_that_fails(coach, runner, rubbish):
    coach.replies |= {"summary": rubbish, "facts": rubbish}
    coach.add_turns(runner, "a", [("I train at 6 am", "Then eat early in the evening.")])
    assert (await run_everything(coach.runtime))["failed"] == 0
    assert "I train at 6 am" in (await chat(runner))["summary"]
    assert [row["text"] for row in await runner.rows("memories")] == ["I train at 6 am"]


async def test_a_models_facts_must_rest_on_the_athletes_words(coach, runner):
    said = "Rowed for Durham at uni so the erg is easy. I train at 6 am."
    coach.add_turns(runner, "a", [(said, "You must be very tall.")])
    proposed = [
        (1, "Rowed for Durham at uni", "I rowed for Durham at university"),
        (1, "Rowed for Durham", "I rowed for Durham for 4 years"),
        (1, "You must be very tall", "I am very tall"),
        (1, "the erg is easy", "I own a yacht and a racehorse"),
        (1, "I train at 6 am", "I usually train at 6am"),
        (9, "Rowed for Durham", "I rowed"),
    ]
    facts = [dict(zip(("message", "quote", "text"), each, strict=True)) for each in proposed]
    coach.replies["facts"] = f"```json\n{json.dumps({'facts': facts})}\n```"
    await run_everything(coach.runtime)

    kept = {row["text"]: row["origin"] for row in await runner.rows("memories")}
    assert kept == {"I train at 6 am": "rules", "I rowed for Durham at university": "model"}
    assert "tall" not in json.dumps(coach.calls("facts"))


async def test_an_old_message_read_late_does_not_replace_a_newer_fact(coach, runner):
    await runner.ask("I train at 7 pm", chat="b")
    coach.add_turns(runner, "a", [("I train at 6 am", "Early!")], age="2 days")
    await run_everything(coach.runtime)
    assert [m["text"] for m in (await runner.get("/v1/memories")).json()["items"]] == [
        "I train at 7 pm"
    ]


async def test_one_failing_chat_does_not_stop_the_rest(coach, runner, monkeypatch):
    embed = coach.runtime.embedder.embed

    async def fails_on_poison(texts):
        if "poison" in texts:
            raise Unavailable("The embedder is down.")
        return await embed(texts)

    coach.add_turns(runner, "a", [("poison", "Fine.")])
    coach.add_turns(runner, "b", turns(1))
    with monkeypatch.context() as patch:
        patch.setattr(coach.runtime.embedder, "embed", fails_on_poison)
        result = await run_everything(coach.runtime)
    assert (result["chats"], result["failed"]) == (1, 1)
    assert (await run_everything(coach.runtime))["chats"] == 1
    assert all(row["embedding"] for row in await runner.rows("memory_turns"))


async def test_a_run_that_is_cut_off_resumes_and_two_runs_do_the_work_once(coach, runner):
    coach.add_turns(runner, "a", turns(20), age="1 hour")
    assert (await run_scheduled(coach.runtime, time_limit_s=0))["left"] == 1
    stuck = asyncio.Event()
    coach.model.script(says("The first stretch."), lambda _: stuck.set() or [asyncio.Event()])
    run = asyncio.create_task(run_scheduled(coach.runtime))
    await stuck.wait()
    run.cancel()
    await asyncio.wait([run])
    assert (await chat(runner))["summary"] == "The first stretch."

    coach.model.requests.clear()
    await asyncio.gather(run_everything(coach.runtime), run_everything(coach.runtime))
    (call,) = coach.calls("summary")
    task = json.loads(call["messages"][-1]["content"])
    assert (task["summary_so_far"], len(task["new_messages"])) == ("The first stretch.", 10)


async def test_the_prompt_keeps_its_budget_after_1000_messages(coach, runner):
    long = "Hold back early and build from there. " * 40
    said = [(f"How do I pace interval {n % 9}?", long) for n in range(499)]
    coach.add_turns(runner, "a", [("I train at 6 am", "Early!"), *said])
    coach.replies["summary"] = "The athlete asks about pacing. " * 200

    for summarised in (False, True):
        if summarised:
            await run_everything(coach.runtime)
        await runner.ask("How do I pace interval 3 early?", chat="a")
        _, *history, question = (m["content"] for m in coach.calls("chat")[-1]["messages"])
        notes = question.rpartition("</notes>")[0]
        assert sum(map(count_tokens, [*history, notes])) <= coach.runtime.settings.memory_tokens
        assert len(history) >= 6
    assert "I train at 6 am" in notes
    assert len((await chat(runner))["summary"].split()) < 300


@pytest.mark.parametrize(
    ("comment", "kept"),
    [("A steady week, so keep it up.", True), ("You ran 999 km this week.", False)],
)
async def test_an_active_athlete_gets_one_review_of_last_week(coach, runner, comment, kept):
    idle, coach.replies["review"] = await coach.service.sign_up(), comment
    run = {"type": "run", "distance_m": 8000, "duration_s": 2400, "rpe": 6}
    started_at = (coach.runtime.now() - timedelta(days=7)).isoformat()
    await runner.put(f"/v1/workouts/{uuid4()}", json=run | {"started_at": started_at})

    assert (await run_scheduled(coach.runtime))["reviews"] == 1
    assert (await run_everything(coach.runtime))["reviews"] == 0
    search = {"query": "weekly training review", "scope": "mine"}
    (found,) = (await runner.post("/v1/search", json=search)).json()["items"]
    assert "1 workout" in found["text"]
    assert (comment in found["text"]) is kept
    assert await idle.rows("document_uploads") == []

    await runner.put(f"/v1/workouts/{uuid4()}", json=run | {"started_at": started_at})
    assert (await run_scheduled(coach.runtime))["reviews"] == 1
