"""Whatever the provider does, the question is kept and no half answer passes for a whole one."""

import asyncio

import pytest

from tests.support.api import Service
from tests.support.scripted_model import CUT, END, Refusal, call_fragment, delta, says

QUESTION = "What do Pro women push on the sled?"
STREAM_ERROR = {"error": {"message": "overloaded", "code": "internal"}}


@pytest.mark.parametrize(
    "fault", [CUT, END, STREAM_ERROR, {"choices": 7}], ids=["cut", "end", "error", "junk"]
)
async def test_an_answer_that_breaks_off_fails_and_can_be_retried(model, model_athlete, fault):
    model.script([delta(content="They push"), fault], says("152 kg."))
    broken = await model_athlete.ask(QUESTION, message_id="m1")

    assert broken.of("error")
    assert broken.events[-1]["finishReason"] == "error"
    question, answer = await model_athlete.messages()
    assert question["parts"] == [{"type": "text", "text": QUESTION}]
    assert (answer["status"], answer["parts"][-1]["text"]) == ("failed", "They push")

    retried = await model_athlete.ask(QUESTION, message_id="m1")
    _, answer = await model_athlete.messages()
    assert retried.text == "152 kg."
    assert (answer["id"], answer["status"], answer["version"]) == (retried.id, "complete", 2)


async def test_a_stream_that_ends_without_a_finish_reason_has_failed(model, model_athlete):
    model.script([delta(content="They push")])
    assert (await model_athlete.ask(QUESTION)).metadata["status"] == "failed"


async def test_a_cut_after_the_finish_reason_costs_nothing(model, model_athlete):
    model.script([delta(content="152 kg."), delta("stop"), CUT])
    assert (await model_athlete.ask(QUESTION)).metadata["status"] == "complete"


async def test_a_call_from_a_cut_stream_is_not_run(model, model_athlete):
    model.script([call_fragment(0, "update_profile", '{"weight_kg": 70}'), CUT])
    await model_athlete.ask(QUESTION)
    assert await model_athlete.rows("athlete_profiles") == []


async def test_running_out_of_tokens_is_reported(model, model_athlete):
    model.script([delta(content="They push"), delta("length")])
    assert (await model_athlete.ask(QUESTION)).events[-1]["finishReason"] == "length"


async def test_one_429_is_retried(model, model_athlete):
    model.script(Refusal(429, "slow down"), says("152 kg."))
    assert (await model_athlete.ask(QUESTION)).text == "152 kg."


@pytest.mark.parametrize(
    ("reply", "notice"),
    [
        (Refusal(429, "slow down"), "busy"),
        (Refusal(429, "slow down", headers={"retry-after-ms": "59000"}), "busy"),
        (Refusal(503, "overloaded"), "503"),
        (Refusal(404, "Model not found", "NOT_FOUND"), "HYROX_CHAT_MODEL"),
        (Refusal(500, "Model not found", "NOT_FOUND"), "HYROX_CHAT_MODEL"),
        (Refusal(401, "bad key"), "HYROX_CHAT_API_KEY"),
        ([STREAM_ERROR], "broke off"),
        ([delta(reasoning_content="Hmm"), delta("length")], "HYROX_REASONING_TOKENS"),
    ],
)
async def test_the_grounded_coach_stands_in_and_says_why(model, model_athlete, reply, notice):
    model.always = reply
    answer = await model_athlete.ask(QUESTION)

    assert "152 kg" in answer.text
    assert answer.metadata["model"] == "grounded"
    assert notice in answer.metadata["hint"]
    assert answer.metadata["notice"].startswith("The language model did not answer")
    assert [m["status"] for m in await model_athlete.messages()] == ["complete", "complete"]


async def test_a_turn_that_outlasts_its_limit_fails(model, service):
    model.script([delta(content="Well"), asyncio.Event()])
    async with Service(service.database, chat_base_url=model.url, turn_timeout_s=0.1) as running:
        reply = await (await running.sign_up()).ask(QUESTION)
    assert reply.of("error")[0]["errorText"] == "The answer took too long. Ask again."
    assert "HYROX_TURN_TIMEOUT_S" in reply.metadata["error"]["hint"]


async def test_a_red_flag_is_answered_even_with_no_database(database, athlete):
    missing = database.app_url.replace(f"/{database.name}", "/missing")
    async with Service(database, app_database_url=missing, database_timeout_s=0.2) as running:
        reply = await running.client(athlete.id).ask("I have crushing chest pain")

    assert reply.cards("safety")[0]["urgency"] == "emergency"
    assert reply.metadata["status"] == "failed"
