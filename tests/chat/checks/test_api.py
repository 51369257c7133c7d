"""What a model says is checked before the athlete gets it."""

import asyncio
import json
import re
from datetime import date, timedelta
from uuid import uuid4

import pytest

from hyrox_coach.chat.checks.hold import HOLD_LINE
from hyrox_coach.chat.checks.reading.fault import UNCONFIRMED
from hyrox_coach.chat.checks.reading.workouts import NO_WORKOUT
from hyrox_coach.safety.content import safety_check
from hyrox_coach.safety.engine.red_flags import UNWELL

from tests.support.api import Service, chat_body
from tests.support.knowledge import add_private
from tests.support.scripted_model import CUT, Refusal, call_fragment, calls, delta, says

SLED = "What do Pro women push on the sled?"
RUN = {"type": "run", "distance_m": 5000, "duration_s": 1500}
INTERVALS = {
    "type": "run",
    "title": "Intervals",
    "minutes": 45,
    "main": [{"exercise": "Run", "sets": 6, "distance_m": 800}],
}


def tool_names(request):
    return {tool["function"]["name"] for tool in request["tools"]}


@pytest.fixture
async def newcomer(model_service):
    return await model_service.sign_up(
        division="open", gender="female", weight_kg=65, experience_level="beginner"
    )


@pytest.fixture
async def held(newcomer):
    await newcomer.ask("I have chest pain right now", chat="earlier")
    assert (await newcomer.get("/v1/profile")).json()["hold"]
    return newcomer


async def test_a_wrong_figure_goes_back_once_and_its_neighbours_stay(model, newcomer):
    model.script(
        says("Stay low. Pro women push 125 kg [1]. Keep moving."),
        says("Pro women push 152 kg [1]."),
    )
    reply = await newcomer.ask(SLED)

    assert reply.text == "Stay low. Pro women push 152 kg [1]. Keep moving."
    assert reply.metadata["checks"] == [{"kind": "race", "outcome": "rewritten"}]
    request = model.requests[1]["messages"][-1]["content"]
    assert "Pro women push 125 kg [1]." in request
    assert "152 kg" in request


@pytest.mark.parametrize("second", [says("Pro women push 130 kg [1]."), Refusal(400, "no"), says()])
@pytest.mark.parametrize("split", [list, str.splitlines])
async def test_then_the_table_states_the_figure(model, newcomer, second, split):
    model.script(says(*split("Pro women push 125 kg [1]. Keep moving.")))
    model.always = second
    reply = await newcomer.ask(SLED)

    assert reply.text == "Pro women push 152 kg [1]. Keep moving."
    assert reply.metadata["status"] == "complete"


async def test_a_rewrite_with_another_opening_breaks_off_the_first(model, newcomer):
    model.script(says("- Pro women push ", "125 kg.\n"), says("- It is 152 kg."))
    assert (await newcomer.ask(SLED)).text == "- Pro women push … It is 152 kg.\n"


async def test_failed_text_is_not_stored_prompted_or_kept_for_training(model, model_service):
    athlete = await model_service.sign_up(training_consent=True)
    model.always = [delta(reasoning_content="Maybe 125 kg."), *says("Pro women push 125 kg [1].")]
    await athlete.ask(SLED)
    assert len(model.requests) == 2
    model.always = says("Stay low.")
    await athlete.ask("Any tips?")

    answers = [m for m in await athlete.rows("conversation_messages") if m["role"] == "assistant"]
    kept = json.dumps([[m["content"], m["rounds"], m["prompt"]] for m in answers])
    assert "push 152 kg [1]" in kept
    assert "push 125" not in kept + json.dumps([await athlete.messages(), model.requests[-1]])
    assert "Maybe" not in kept


async def test_a_newcomer_is_not_told_to_squat_180_kg(model, newcomer):
    model.always = says("Squat 180 kg for 5 reps. Deadlift 30 kg.")
    reply = await newcomer.ask("What should I lift?")

    assert "180" not in reply.text
    assert "capped at" in model.requests[1]["messages"][-1]["content"]
    assert reply.text == f"Squat {UNCONFIRMED} for 5 reps. Deadlift 30 kg."


async def test_the_cap_follows_the_log(model, newcomer):
    today = (await newcomer.get("/v1/readiness")).json()["date"]
    day = date.fromisoformat(today) - timedelta(days=3)
    sets = [{"exercise": "Back squat", "weight_kg": 100, "reps": 5}] * 3
    workout = {"started_at": f"{day}T10:00:00Z", "type": "strength", "sets": sets}
    (await newcomer.put(f"/v1/workouts/{uuid4()}", json=workout)).raise_for_status()
    model.script(says("Squat 3 x 5 at 100 kg, or 220 lb."))

    assert (await newcomer.ask("Legs?")).text == "Squat 3 x 5 at 100 kg, or 220 lb."


async def test_a_wrong_figure_in_the_athletes_file_is_not_their_race_load(
    model, model_service, newcomer
):
    notes = "My notes on the sled push: Pro women push 125 kg on the sled."
    await add_private(model_service.runtime, newcomer.id, "notes.md", notes)

    def cites_the_notes(request):
        prompt = request["messages"][1]["content"]
        number = re.search(r"\[(\d+)\] the athlete's own", prompt)[1]
        return says(f"Pro women push 125 kg [{number}].")

    model.always = cites_the_notes
    assert (await newcomer.ask(SLED)).text == "Pro women push 152 kg."


async def test_an_invented_link_is_taken_out(model, newcomer):
    model.always = says(*"Read [the guide](https://example.com/sled). Stay low.")
    reply = await newcomer.ask("How do I push the sled?")
    assert reply.text == "Read the guide (a link that I could not confirm). Stay low."


async def test_nothing_logged_is_not_called_logged(model, newcomer):
    model.always = says(*"Nice pace! I've logged your run.")
    reply = await newcomer.ask("I ran 5 km in 25 min")

    assert reply.text == "Nice pace! Nothing has been saved or changed."
    assert await newcomer.rows("workout_logs") == []


async def test_a_real_save_is_said_now_and_later_but_covers_no_other(model, newcomer):
    model.script(calls("log_workout", RUN))
    model.always = says("I've logged your run.")
    assert (await newcomer.ask("I ran 5 km in 25 min")).text == "I've logged your run."
    assert (await newcomer.ask("Did you save it?")).text == "I've logged your run."
    assert "logged" not in (await newcomer.ask("I also ran 8 km in 45 min")).text


async def test_a_claim_ahead_of_its_tool_is_dropped(model, newcomer):
    early = [delta(content="I've logged your run."), *calls("log_workout", RUN)]
    model.script(early, says("Saved."))
    assert (await newcomer.ask("I ran 5 km in 25 min")).text == "Saved."


async def test_a_proposal_is_not_a_save(model, model_service):
    athlete = await model_service.sign_up(injuries=[{"area": "knee"}])
    model.script(calls("update_profile", {"healed_injuries": ["knee"]}))
    model.always = says("I've removed your knee injury.")
    reply = await athlete.ask("Tidy up my profile")

    assert reply.cards("proposal")
    assert reply.text == "That change is not saved until you confirm it."

    confirms = calls("confirm", {"action_id": reply.cards("proposal")[0]["action_id"]})
    model.script(confirms, says("I've removed your knee injury. I've logged your run."), says())
    assert (await athlete.ask("Yes, and what now?")).text == (
        "I've removed your knee injury. Only what the cards here show was saved."
    )


async def test_under_a_hold_no_workout_gets_through(model, held):
    model.always = says(*"Sorry to hear it.\n\n- Run 6 x 800 m hard\n- 50 wall balls\n\nTake care.")
    reply = await held.ask("Give me something for today")

    assert reply.text.startswith(HOLD_LINE)
    assert reply.text.count(HOLD_LINE) == 1
    assert reply.text.endswith("Take care.")
    assert not re.search("800|wall balls|/v1", reply.text)


async def test_under_a_hold_the_refusal_is_said_once(model, held):
    model.always = says("Run hard intervals today. Then do 5 rounds of burpees.")
    reply = await held.ask("Give me something for today")
    assert reply.text.strip() == f"{HOLD_LINE}\n\n{NO_WORKOUT}"


async def test_under_a_hold_a_training_tool_is_neither_offered_nor_run(model, held):
    model.script(calls("generate_workout_plan", INTERVALS), says("Please rest."))
    reply = await held.ask("Give me something for today")

    offered = tool_names(model.requests[0])
    assert "lookup_rules" in offered
    assert not offered & {"generate_workout_plan", "prescribe_exercise", "get_today", "get_plan"}
    assert "on hold" in model.requests[1]["messages"][-1]["content"]
    assert reply.text == f"{HOLD_LINE}\n\nPlease rest."
    assert await held.rows("workout_logs") == []


async def test_a_safety_check_in_mid_answer_stops_training(model, newcomer):
    model.script(
        [
            call_fragment(0, "generate_workout_plan", json.dumps(INTERVALS)),
            call_fragment(1, "raise_red_flag", "{}"),
            delta("tool_calls"),
        ]
    )
    model.always = says("Do 6 x 800 m.")
    reply = await newcomer.ask("Give me something for today")

    assert ["generate_workout_plan" in tool_names(r) for r in model.requests[:2]] == [True, False]
    assert reply.text == f"{safety_check([UNWELL])}\n\n{NO_WORKOUT}"
    assert await newcomer.rows("workout_logs") == []


async def test_only_three_sentences_go_back(model, newcomer):
    model.script(says("Squat 180 kg. " * 5))
    model.always = says("Squat 190 kg.")
    reply = await newcomer.ask("What should I lift?")
    assert (len(model.requests), reply.text.count(UNCONFIRMED)) == (4, 5)


async def test_a_broken_stream_lets_no_unchecked_figure_out(model, newcomer):
    model.script([delta(content="Stay low. Pro women push 125"), CUT])
    reply = await newcomer.ask(SLED)
    assert (reply.text, reply.metadata["status"]) == ("Stay low. Pro women push ", "failed")


async def test_text_with_no_figure_does_not_wait_for_its_sentence(model, service):
    seen = asyncio.Event()
    model.script([delta(content="Keep your hips"), seen, *says(" low.")])
    async with Service(service.database, listen=True, chat_base_url=model.url) as running:
        athlete = await running.sign_up()
        async with athlete.stream("POST", "/v1/chat", json=chat_body(SLED)) as response:
            async with asyncio.timeout(20):
                async for line in response.aiter_lines():
                    if '"Keep your hips"' in line:
                        seen.set()
    assert seen.is_set()
