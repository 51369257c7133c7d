"""Sets reach the log once, through a bad signal, two devices and an upgrade."""

import json
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from playwright.async_api import expect

from tests.browser.gym import (
    edit_set,
    fill,
    finish,
    log_set,
    open_workout,
    remove_set,
    saved,
    saved_weights_become,
)
from tests.browser.phone import Phone
from tests.support.loopback import eventually


async def test_sets_logged_offline_survive_a_reload_and_are_sent_once(phone, replies):
    athlete = await phone.sign_in_new(gender="male", weight_kg=80, units="lb")
    await open_workout(phone, replies)

    await phone.field("lb").fill("75")
    await phone.field("RPE").fill("10")
    async with phone.page.expect_response("**/next-set") as advice:
        await phone.button("Log set 1").click()
    await expect(phone.text((await (await advice.value).json())["feedback"])).to_be_visible()
    await expect(phone.field("lb")).to_have_value("70")
    await expect(phone.page.get_by_role("timer")).to_contain_text(":")
    await phone.check_access()

    await phone.go_offline()
    await phone.field("lb").fill("65")
    await phone.field("Reps").fill("4")
    await phone.button("Log set 2").click()
    await phone.page.reload()
    await expect(phone.text("65 lb × 4")).to_be_visible()
    await expect(phone.text("Saved on this device")).to_be_visible()

    async def saved_sets():
        workouts = athlete.get("/v1/workouts").json()["items"]
        return [(each["weight_lb"], each["reps"]) for done in workouts for each in done["sets"]]

    assert (65, 4) not in await saved_sets()
    await phone.page.context.set_offline(False)
    await expect(phone.text("Saved on this device")).to_be_hidden()
    assert await saved_sets() == [(75, 5), (65, 4)]

    await phone.button("Finish workout").click()
    await phone.button("Save workout").click()
    await expect(phone.heading("Done for today")).to_be_visible()


async def test_unsent_writes_wait_for_their_own_athlete(phone, athlete):
    await phone.button("Check in").wait_for()
    await phone.go_offline()
    await phone.button("Check in").click()
    await phone.field("Hours of sleep").fill("6")
    await phone.button("Save check-in").click()
    await phone.go("/me")
    await phone.button("Sign out").click()
    await phone.button("Create account").wait_for()
    await phone.page.context.set_offline(False)

    other = await phone.sign_in_new()
    await phone.button("Check in").wait_for()
    await phone.go("/me")
    await phone.button("Sign out").click()
    await phone.sign_in(athlete.login)

    async def check_ins():
        return athlete.get("/v1/checkins").json()["items"]

    assert [each["sleep_hours"] for each in await eventually(check_ins)] == [6]
    assert other.get("/v1/checkins").json()["items"] == []


async def test_two_devices_keep_each_others_sets(phone, lifter, browser, site):
    async with Phone.open(browser, site) as other:
        await other.sign_in(lifter.login)
        await other.button("Log set 1").wait_for()
        await other.go_offline()
        await log_set(phone, 30)
        await saved_weights_become(lifter, [30])
        await log_set(other, 31)
        await other.page.context.set_offline(False)
        await saved_weights_become(lifter, [30, 31])
    await remove_set(phone, "set 1")
    await saved_weights_become(lifter, [31])


async def test_a_begun_workout_goes_on_after_signing_in_again(phone, lifter):
    await phone.field("kg").fill("30")
    await phone.button("Log set 1").click()
    await phone.all_sent()
    await phone.go("/me")
    await phone.button("Sign out").click()
    await phone.sign_in(lifter.login)
    await expect(phone.button("Edit set 1: 30 kg × 5")).to_be_visible()
    await log_set(phone, 31)
    await saved_weights_become(lifter, [30, 31])

    await finish(phone)
    await phone.page.get_by_role("button", name="Squat day").click()
    await phone.check_access()
    await phone.button("Delete this workout").click()
    await phone.button("Delete it").click()
    await saved_weights_become(lifter, [])


async def test_sets_and_results_told_in_the_chat_join_those_on_the_phone(phone, lifter):
    async def tell(words):
        await phone.all_sent()
        await phone.go("/coach")
        await phone.button("New chat").click()
        await phone.heading("Ask your coach").wait_for()
        await phone.ask(words)
        await phone.button("Helpful").wait_for()

    await log_set(phone, 30)
    await tell("I did squats 1x5 at 30 kg")
    await phone.go_offline()
    await phone.go("/today")
    await log_set(phone, 30)
    await phone.page.context.set_offline(False)
    await saved_weights_become(lifter, [30, 30, 30])

    await tell("I did the workout, 45 min, RPE 7")
    await phone.go("/today")
    await phone.page.get_by_role("button", name="Edit Squat day 45:00").click()
    await edit_set(phone, "set 1")
    await phone.button("Remove set 1").click()
    await phone.button("Save workout").click()
    await phone.all_sent()
    [done] = saved(lifter)
    assert (done["duration_s"], done["rpe"], len(done["sets"])) == (2700, 7, 2)


async def test_a_set_whose_reply_was_lost_is_saved_once_and_can_be_undone(phone, lifter):
    async def lose_the_put(route):
        if route.request.method == "PUT":
            await route.fetch()
            await route.abort()
        else:
            await route.continue_()

    await phone.page.route("**/v1/workouts/*/sets/*", lose_the_put)
    await log_set(phone, 30)
    await phone.text("Saved on this device").wait_for()
    await phone.page.unroute_all(behavior="wait")
    await log_set(phone, 30)
    await phone.all_sent()
    await saved_weights_become(lifter, [30, 30])

    await phone.go_offline()
    for _ in range(2):
        await remove_set(phone, "set 1")
    await expect(phone.button("Log set 1")).to_be_visible()
    await phone.page.context.set_offline(False)
    await phone.all_sent()
    assert lifter.get("/v1/today").json()["status"] == "ready"


async def test_a_workout_deleted_elsewhere_stays_deleted_and_the_athlete_is_told(phone, lifter):
    await log_set(phone, 30)
    await phone.all_sent()
    await phone.go_offline()
    await log_set(phone, 31)
    await log_set(phone, 32)
    lifter.delete(f"/v1/workouts/{saved(lifter)[0]['id']}").raise_for_status()
    await phone.page.context.set_offline(False)
    await phone.all_sent()
    await expect(phone.text("Squat day was deleted elsewhere")).to_have_count(1)
    await phone.check_access()
    await saved_weights_become(lifter, [])
    await phone.button("Dismiss").click()
    await log_set(phone, 33)
    await saved_weights_become(lifter, [33])


async def test_an_edit_does_not_bring_back_a_set_deleted_elsewhere(phone, lifter):
    await log_set(phone, 30)
    await phone.all_sent()
    await phone.go_offline()
    await fill(await edit_set(phone, "set 1"), {"kg": 35})
    await phone.button("Save set").click()
    await log_set(phone, 31)
    [workout] = saved(lifter)
    lifter.delete(f"/v1/workouts/{workout['id']}/sets/{workout['sets'][0]['id']}")
    await phone.page.context.set_offline(False)
    await expect(phone.text("A set of Squat day was deleted elsewhere")).to_be_visible()
    await saved_weights_become(lifter, [31])
    await expect(phone.text("35 kg × 5")).to_be_hidden()


@pytest.mark.parametrize(
    ("on_server", "base", "unsure", "on_phone", "expected"),
    [
        (None, [], [], [30, 30], [30, 30]),
        ([30, 30], [30], [30], [30, 30, 31], [30, 30, 31]),
        ([30], [30], [30], [30, 30], [30, 30]),
        ([30, 31, 50], [30, 31], [], [30, 32], [30, 50, 32]),
    ],
    ids=["never sent", "reply lost", "request lost", "undone, and added to elsewhere"],
)
async def test_a_whole_workout_that_an_earlier_release_left_waiting_is_saved(
    phone, athlete, on_server, base, unsure, on_phone, expected
):
    def sets(weights):
        return [{"exercise": "Back squat", "weight_kg": kg, "reps": 5} for kg in weights]

    path = f"/v1/workouts/{uuid4()}"
    workout = {"started_at": datetime.now(UTC).isoformat(), "type": "strength", "title": "Legs"}
    if on_server:
        athlete.put(path, json=workout | {"sets": sets(on_server)}).raise_for_status()
    write = {
        "id": str(uuid4()),
        "method": "PUT",
        "path": path,
        "label": "Legs",
        "body": workout | {"sets": sets(on_phone), "duration_s": 1800, "prescribed": {}},
        "known": {"base": sets(base), "unsure": sets(unsure)},
    }
    await phone.page.evaluate(
        """text => {
            const { user } = JSON.parse(localStorage["hyrox.session"]);
            localStorage[`hyrox.${user.id}.outbox`] = text;
        }""",
        json.dumps([write]),
    )
    await phone.page.reload()
    await phone.all_sent()
    [done] = saved(athlete)
    assert [each["weight_kg"] for each in done["sets"]] == expected
    assert (done["completed"], done["duration_s"]) == (True, 1800)


async def test_an_untouched_finish_keeps_what_was_typed_elsewhere(phone, lifter):
    await log_set(phone, 30)
    await phone.all_sent()
    await phone.go_offline()
    typed = {"completed": True, "duration_s": 2480, "rpe": 7, "notes": "Felt good"}
    lifter.patch(f"/v1/workouts/{saved(lifter)[0]['id']}", json=typed).raise_for_status()
    await phone.button("Finish workout").click()
    for text in ("x", ""):
        await phone.field("Notes").fill(text)
    await phone.button("Save workout").click()
    await phone.page.context.set_offline(False)
    await phone.all_sent()
    assert typed.items() <= saved(lifter)[0].items()
    await expect(phone.page.get_by_role("button", name="Edit Squat day 41:20")).to_be_visible()


async def test_a_warning_names_its_workout_and_goes_with_it(phone, athlete):
    await phone.button("Add a workout").click()
    await fill(phone.page, {"Name": "Parkrun", "Total time": "5", "Distance (km)": 5})
    await phone.button("Save workout").click()
    warning = phone.text("Check the distance and the time")
    await expect(warning).to_contain_text("Parkrun")
    await phone.all_sent()
    athlete.delete(f"/v1/workouts/{saved(athlete)[0]['id']}").raise_for_status()
    await phone.page.reload()
    await phone.button("Add a workout").wait_for()
    await expect(warning).to_be_hidden()
