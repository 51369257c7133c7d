from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.phone import Phone
from tests.support.loopback import eventually
from tests.support.scripted_model import calls, says

SQUATS = {
    "title": "Squat day",
    "type": "strength",
    "minutes": 15,
    "main": [{"exercise": "Back squat", "sets": 3, "reps": 5}],
}


async def open_squats(phone, replies):
    replies.extend([calls("generate_workout_plan", SQUATS), says("Here it is.")])
    await phone.go("/coach")
    await phone.ask("Write me a squat workout")
    await phone.page.get_by_role("link", name="Open").click()
    # Until it is fetched again, the screen shows the day's suggestion, which may have lifts too.
    await phone.heading("Squat day").wait_for()


@pytest.fixture
async def lifter(phone, athlete, replies):
    """The athlete, with three sets of squats open on the phone."""
    await open_squats(phone, replies)
    await phone.button("Log set 1").wait_for()
    return athlete


async def log_set(phone, kg):
    await phone.field("kg").fill(str(kg))
    await phone.page.get_by_role("button", name="Log set").click()


async def saved_weights_become(athlete, expected):
    async def as_expected():
        workouts = athlete.get("/v1/workouts").json()["items"]
        return [each["weight_kg"] for done in workouts for each in done["sets"]] == expected

    await eventually(as_expected)


async def test_a_check_in_gives_a_score_and_its_reasons(phone, athlete):
    await phone.button("Check in").click()
    await phone.field("Hours of sleep").fill("4.5")
    await phone.page.get_by_role("group", name="Fatigue").get_by_label("5").check()
    await phone.check_access()
    await phone.button("Save check-in").click()
    await phone.text("Why this score").click()
    await expect(phone.text("You slept 4.5 h")).to_be_visible()
    score = athlete.get("/v1/readiness").json()["score"]
    await expect(phone.page.get_by_role("img", name=f"Readiness {score} out")).to_be_visible()


async def test_sets_logged_offline_survive_a_reload_and_are_sent_once(phone, replies):
    athlete = await phone.sign_in_new(gender="male", weight_kg=80, units="lb")
    await open_squats(phone, replies)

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


async def test_sets_are_logged_by_keyboard_with_a_decimal_comma(phone, lifter):
    keys = phone.page.keyboard
    await phone.field("kg").focus()
    for typed in ("33,5", "1,000", "35", "36"):
        await keys.press("Control+a")
        await keys.type(typed)
        await keys.press("Enter")
    await expect(phone.button("Add a set")).to_be_focused()
    await keys.press("Enter")
    await expect(phone.button("Log set 4")).to_be_focused()
    await saved_weights_become(lifter, [33.5, 35, 36])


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
    await phone.button("Undo set 1").click()
    await saved_weights_become(lifter, [31])


async def test_a_begun_workout_goes_on_after_signing_in_again(phone, lifter):
    await phone.field("kg").fill("30")
    await phone.button("Log set 1").dblclick()
    await phone.all_sent()
    await phone.go("/me")
    await phone.button("Sign out").click()
    await phone.sign_in(lifter.login)
    await expect(phone.text("30 kg × 5")).to_be_visible()
    await log_set(phone, 31)
    await saved_weights_become(lifter, [30, 31])

    await phone.go("/progress")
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
    await phone.button("Edit workout").click()
    await phone.button("Undo set 1").click()
    await phone.button("Finish workout").click()
    await phone.button("Save workout").click()
    await phone.all_sent()
    [saved] = lifter.get("/v1/workouts").json()["items"]
    assert (saved["duration_s"], saved["rpe"], len(saved["sets"])) == (2700, 7, 2)


async def test_a_set_whose_reply_was_lost_is_saved_once_and_can_be_undone(phone, lifter):
    async def lose_the_put(route):
        if route.request.method == "PUT":
            await route.fetch()
            await route.abort()
        else:
            await route.continue_()

    await phone.page.route("**/v1/workouts/*", lose_the_put)
    await log_set(phone, 30)
    await phone.text("Saved on this device").wait_for()
    await phone.page.unroute_all(behavior="wait")
    await log_set(phone, 30)
    await phone.all_sent()
    await saved_weights_become(lifter, [30, 30])

    await phone.go_offline()
    for _ in range(2):
        await phone.button("Undo set 1").click()
    await expect(phone.button("Log set 1")).to_be_visible()
    await phone.page.context.set_offline(False)
    await phone.all_sent()
    assert lifter.get("/v1/today").json()["status"] == "ready"


async def test_a_likely_typo_is_pointed_out_until_it_is_undone(phone, lifter):
    await log_set(phone, 30)
    await log_set(phone, 950)
    await expect(phone.button("Dismiss")).to_be_visible()
    await phone.button("Undo set 2").click()
    await expect(phone.button("Dismiss")).to_be_hidden()


async def test_illness_halfway_ends_the_workout_and_keeps_the_days_other_answers(phone, lifter):
    await log_set(phone, 30)
    await phone.all_sent()
    await phone.button("Check in").click()
    day = f"/v1/checkins/{datetime.now(UTC).date()}"
    lifter.put(day, json={"sleep_hours": 6}).raise_for_status()
    await phone.page.get_by_label("I feel ill").check()
    await phone.button("Save check-in").click()
    await expect(phone.text("What you have logged is kept")).to_be_visible()
    await expect(phone.button("Log set 2")).to_be_hidden()
    assert lifter.get(day).json()["sleep_hours"] == 6


async def test_the_day_turns_overnight_with_no_signal(phone, athlete):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    await phone.button("Check in").wait_for()
    await phone.page.wait_for_function(
        "day => Object.values(localStorage).join().includes(day)", arg=f'"date":"{tomorrow.date()}"'
    )
    await phone.go_offline()
    await phone.page.clock.set_fixed_time(tomorrow)
    await phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(phone.text(f"{tomorrow.day} {tomorrow:%B}")).to_be_visible(timeout=10_000)
    await expect(phone.button("Finish workout")).to_be_visible()
