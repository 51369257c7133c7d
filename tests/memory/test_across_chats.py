"""What is said in one chat reaches another, until it is corrected or deleted."""

import asyncio
import json
from uuid import uuid4

import pytest

from hyrox_coach.memory.service.forgetting import forget_everything
from hyrox_functions.summarize.runs import run_everything

from tests.support.scripted_model import calls, says

KNEE = {"injuries": [{"area": "knee", "note": "My knee hurts"}]}


async def remembered(athlete):
    return (await athlete.get("/v1/memories")).json()["items"]


async def injuries(athlete):
    return (await athlete.get("/v1/profile")).json()["injuries"]


async def everything_derived(coach, athlete, *chats):
    """The next prompt of each chat and of a new one, and all that was saved beside the messages."""
    await run_everything(coach.runtime)
    asked = "What time should my lunges session be, and is anything sore?"
    prompts = [await coach.prompt(athlete, asked, chat) for chat in (*chats, uuid4().hex)]
    rows = await athlete.rows("conversation_messages")
    saved = [(row["prompt"] and row["prompt"]["messages"], row["rounds"]) for row in rows]
    listed = (await athlete.get("/v1/chat")).json()["items"]
    return json.dumps([prompts, saved, listed, await remembered(athlete)])


async def test_a_fact_reaches_another_chat_at_once_as_data(coach, runner):
    await runner.ask("I train at 6 am", chat="a", message_id="said")
    await runner.ask("How heavy is the sled?", chat="b")

    system, *_, question = coach.calls("chat")[-1]["messages"]
    assert "I train at 6 am" in question["content"].partition("</notes>")[0]
    assert "6 am" not in system["content"]
    (memory,) = await remembered(runner)
    assert (memory["text"], memory["chat_id"], memory["message_id"]) == (
        "I train at 6 am",
        "a",
        "said",
    )
    assert memory["date"] == str(coach.runtime.now().date())


async def test_a_past_turn_is_recalled_with_the_one_before_when_it_bears(coach, runner):
    coach.replies["chat"] = "Borrow a pair with more grip for the carpet."
    await runner.ask("The soles slipped all over the carpet in Glasgow", chat="a")
    await run_everything(coach.runtime)
    coach.replies["chat"] = "Sounds good."

    prompt = await coach.prompt(runner, "What did you advise about grip on the carpet?", "b")
    assert "Athlete: The soles slipped" in prompt
    assert "You: Borrow a pair" in prompt
    assert "Glasgow" not in await coach.prompt(runner, "How much protein do I need?", "c")


async def test_a_correction_replaces_the_fact_and_its_turns(coach, runner):
    coach.replies["chat"] = "Training at 6 am means an early night."
    await runner.ask("I train at 6 am", chat="a")
    coach.replies["chat"] = "So you moved from 6am to the evening."
    await runner.ask("actually I train at 7 pm now", chat="b")
    await run_everything(coach.runtime)

    prompt = await coach.prompt(runner, "What time do I train, in the morning?", "c")
    assert "7 pm" in prompt
    assert "6 am" not in prompt
    assert "6am" not in prompt
    assert [memory["text"] for memory in await remembered(runner)] == ["I train at 7 pm now"]

    assert (await runner.delete("/v1/chat/b")).status_code == 200
    assert "6 am" not in await coach.prompt(runner, "What time do I train?", "d")


async def test_a_corrected_or_healed_injury_changes_the_profile(coach, runner):
    await runner.ask("my left knee hurts on lunges", chat="a")
    await runner.ask("Sorry, actually my right knee hurts on lunges", chat="b")
    prompt = await coach.prompt(runner, "Is my knee ok for lunges?", "c")
    assert ("right knee" in prompt, "left knee" in prompt) == (True, False)

    await runner.ask("my knee is fine now", chat="c")
    assert await injuries(runner) == []


@pytest.mark.parametrize("deleting", ["memory", "chat"])
@pytest.mark.parametrize(
    ("said", "echo", "trace"),
    [
        ("I train at 6 am", "With your 6 am start, eat early.", "6 am"),
        ("my left knee hurts on lunges", "Mind your knee.", "knee"),
    ],
)
async def test_what_is_deleted_is_in_no_later_prompt(coach, runner, deleting, said, echo, trace):
    coach.replies["chat"] = echo
    await runner.ask(said, chat="a")
    await runner.ask("What should I do this week?", chat="b")
    coach.replies["chat"] = "Sounds good."
    await runner.ask("I have two kids", chat="b")
    assert trace in await everything_derived(coach, runner, "a", "b")

    (memory,) = [each for each in await remembered(runner) if trace in each["text"]]
    path = f"/v1/memories/{memory['id']}" if deleting == "memory" else "/v1/chat/a"
    assert (await runner.delete(path)).is_success

    assert trace not in await coach.prompt(runner, "And now?", "b")
    after = await everything_derived(coach, runner, "a", "b")
    assert trace not in after
    assert "two kids" in after
    assert await injuries(runner) == []
    assert (await runner.delete(f"/v1/memories/{memory['id']}")).status_code == 404


async def test_deleting_one_fact_of_a_message_keeps_the_rest_and_the_athletes_own_entries(coach):
    runner = await coach.service.sign_up(injuries=[{"area": "back", "note": "Old disc"}])
    coach.model.script(
        calls("update_profile", {"goal_time_s": "1:30:00", "division": "pro"} | KNEE)
    )
    await runner.ask("My knee hurts, my goal is 1:30 and I train at 6 am. Pro, please.", chat="a")

    for words in ("6 am", "goal"):
        (memory,) = [each for each in await remembered(runner) if words in each["text"]]
        await runner.delete(f"/v1/memories/{memory['id']}")
    profile = (await runner.get("/v1/profile")).json()
    assert (profile["goal_time_s"], profile["division"]) == (None, "pro")
    assert [injury["note"] for injury in profile["injuries"]] == ["Old disc", "My knee hurts"]

    await runner.delete("/v1/chat/a")
    profile = (await runner.get("/v1/profile")).json()
    assert (profile["division"], profile["injuries"]) == (
        "pro",
        [{"area": "back", "note": "Old disc"}],
    )


@pytest.mark.parametrize("everything", [False, True])
async def test_settings_outlast_the_chat_that_made_them(coach, runner, everything):
    year = runner.caller.runtime.now().year + 1
    settings = {"division": "pro", "race_date": f"{year}-03-14", "weight_kg": 71.5}
    coach.model.script(calls("update_profile", settings | {"injuries": [{"area": "knee"}]}))
    await runner.ask(f"I weigh 71.5 kg. My race is on 14 March {year}, in Pro.", chat="a")

    await (forget_everything(runner.caller) if everything else runner.delete("/v1/chat/a"))

    profile = (await runner.get("/v1/profile")).json()
    assert {name: profile[name] for name in settings} == settings
    assert profile["injuries"] == await remembered(runner) == []


@pytest.mark.parametrize(("first", "second"), ["ab", "ba"])
async def test_a_fact_told_in_two_chats_goes_with_the_second(coach, runner, first, second):
    for chat in "ab":
        coach.model.script(calls("update_profile", KNEE))
        await runner.ask("My knee hurts", chat=chat)
    await runner.delete(f"/v1/chat/{first}")
    assert [memory["chat_id"] for memory in await remembered(runner)] == [second]
    assert len(await injuries(runner)) == 1
    await runner.delete(f"/v1/chat/{second}")
    assert (await remembered(runner), await injuries(runner)) == ([], [])


async def test_an_injury_that_the_athlete_has_rewritten_outlives_its_chat(coach, runner):
    coach.model.script(calls("update_profile", KNEE))
    await runner.ask("My knee hurts", chat="a")
    own = [{"area": "knee", "note": "Seeing a physio"}]
    await runner.patch("/v1/profile", json={"injuries": own})
    await runner.delete("/v1/chat/a")
    assert await injuries(runner) == own


async def test_editing_a_memory_retires_the_old_words_and_moves_the_profiles_copy(coach, runner):
    await runner.ask("my left knee hurts on lunges", chat="a")
    (memory,) = await remembered(runner)
    path = f"/v1/memories/{memory['id']}"

    edited = (await runner.patch(path, json={"text": "My hip hurts on lunges"})).json()
    assert (edited["id"], edited["origin"]) == (memory["id"], "athlete")
    after = await everything_derived(coach, runner, "a")
    assert ("hip hurts" in after, "knee" in after) == (True, False)
    assert [injury["area"] for injury in await injuries(runner)] == ["hip"]

    await runner.delete(path)
    assert "hip hurts" not in await everything_derived(coach, runner, "a")


async def test_editing_a_message_takes_back_its_facts(coach, runner):
    await runner.ask("I train at 6 am", chat="a", message_id="m")
    await run_everything(coach.runtime)
    await runner.ask("I have two kids", chat="a", message_id="m", messageId="m")
    assert [memory["text"] for memory in await remembered(runner)] == ["I have two kids"]
    assert "6 am" not in await coach.prompt(runner, "What time do I train?", "a")


async def test_forgetting_wins_over_a_summary_in_flight(coach, runner):
    await runner.ask("I train at 6 am", chat="a")
    await runner.ask("How do I pace the row?", chat="a")
    asked, release = asyncio.Event(), asyncio.Event()

    def slowly(request):
        asked.set()
        return [release, *says(f"Notes: {request['messages'][-1]['content']}")]

    coach.replies["summary"] = slowly
    run = asyncio.create_task(run_everything(coach.runtime))
    await asked.wait()
    await runner.delete(f"/v1/memories/{(await remembered(runner))[0]['id']}")
    release.set()
    await run

    summary = (await runner.get("/v1/chat/a")).json()["summary"]
    assert ("pace the row" in summary, "6 am" in summary) == (True, False)
    assert await remembered(runner) == []


async def test_forgetting_wins_over_an_answer_in_flight(coach, runner):
    await runner.ask("I train at 6 am", chat="a")
    asked, release = asyncio.Event(), asyncio.Event()
    coach.model.script(lambda _: asked.set() or [release, *says("At 6 am, eat light.")])
    answer = asyncio.create_task(runner.ask("What should I eat?", chat="b"))
    await asked.wait()
    await runner.delete(f"/v1/memories/{(await remembered(runner))[0]['id']}")
    release.set()
    await answer
    assert "6 am" not in await everything_derived(coach, runner, "b")


async def test_the_model_forgets_once_the_athlete_confirms(coach, runner):
    await runner.ask("I train at 6 am", chat="a")
    coach.model.script(calls("forget", {"about": "I train at 6 am"}))
    reply = await runner.ask("Please forget that I train at 6 am", chat="b")
    (card,) = reply.cards("proposal")
    assert (card["kind"], card["details"]) == ("forget", ['"I train at 6 am"'])
    assert len(await remembered(runner)) == 1

    coach.model.script(calls("confirm", {"action_id": card["action_id"]}))
    await runner.ask("yes", chat="b")
    assert (await runner.post(f"/v1/actions/{card['action_id']}/undo")).status_code == 409
    assert "6 am" not in await everything_derived(coach, runner, "a", "b")


async def test_red_flags_and_the_cycle_stay_in_their_chat(coach, runner):
    await runner.ask("I always get chest pain when I run", chat="a")
    await runner.ask("I never run well during my period", chat="a")
    await run_everything(coach.runtime)
    assert (await remembered(runner), await runner.rows("memory_turns")) == ([], [])
    assert (await runner.get("/v1/chat/a")).json()["summary"] is None
    assert coach.calls("summary") == coach.calls("facts") == []


async def test_memories_are_paged_and_private_and_refuse_bad_edits(coach, runner):
    await runner.ask("I'm vegan and I have two kids and I live in Leeds")
    first = (await runner.get("/v1/memories?limit=2")).json()
    rest = (await runner.get("/v1/memories", params={"cursor": first["next_cursor"]})).json()
    assert len({item["id"] for item in first["items"] + rest["items"]}) == 3

    path, stranger = f"/v1/memories/{first['items'][0]['id']}", await coach.service.sign_up()
    assert await remembered(stranger) == []
    assert (await stranger.delete(path)).status_code == 404
    assert (await stranger.patch(path, json={"text": "Mine"})).status_code == 404
    assert "Leeds" not in await coach.prompt(stranger, "Where do I live?", "a")
    for text in ("", " ", "x" * 301, "I get chest pain when I run"):
        assert (await runner.patch(path, json={"text": text})).status_code == 422


async def test_one_rare_word_from_a_deleted_chat_is_enough(coach, runner):
    await runner.ask("i work at quuxcorp on night shifts", chat="a")
    coach.replies["chat"] = "At quuxcorp nights, sleep first."
    await runner.ask("how do i train around work?", chat="b")
    assert (await runner.delete("/v1/chat/a")).status_code == 200
    assert "quuxcorp" not in await coach.prompt(runner, "And the pull?", "b")


async def test_an_answer_that_names_something_from_a_deleted_chat_goes_with_it(coach, runner):
    await runner.ask("I have two kids. Is the sled that we call Gertrude too worn?", chat="a")
    for answer in ("Stay low behind Gertrude.", "Take short steps."):
        coach.replies["chat"] = answer
        await runner.ask("How do I push it?", chat="b")
    assert (await runner.delete("/v1/chat/a")).status_code == 200
    prompt = await coach.prompt(runner, "And the pull?", "b")
    assert "Gertrude" not in prompt
    assert "Take short steps." in prompt
