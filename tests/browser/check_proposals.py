import json

from playwright.async_api import expect

from tests.support.scripted_model import calls, says

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
CHECK = {"title": "Chest pain", "flags": ["chest_pain"], "action": "Call now.", "action_id": "c1"}


def injuries(athlete):
    return [each["area"] for each in athlete.get("/v1/profile").json()["injuries"]]


async def propose(phone):
    """With no model, an injury is always a proposal."""
    await phone.go("/coach")
    await phone.ask("I have injured my knee")
    await phone.button("Helpful").wait_for()
    return phone.page.get_by_role("log").get_by_role("group")


async def test_a_proposal_saves_only_when_confirmed_and_survives_reloads(phone, athlete):
    card = await propose(phone)
    await expect(card.get_by_role("listitem").first).to_contain_text("knee", ignore_case=True)
    await expect(phone.button("Undo")).to_have_count(0)
    await phone.check_access()
    await phone.page.reload()
    await expect(card.get_by_role("status")).to_have_text("Nothing is saved yet.")
    assert injuries(athlete) == []

    async with phone.page.expect_response("**/v1/profile") as reloaded:
        await phone.button("Confirm").click()
    assert (await (await reloaded.value).json())["injuries"]
    await expect(card.get_by_role("status")).to_have_text("Saved")
    await phone.page.reload()
    await expect(card.get_by_role("link", name="Open")).to_be_visible()
    await phone.check_access()

    await phone.button("Undo").click()
    await expect(card.get_by_role("status")).to_have_text("Undone")
    assert injuries(athlete) == []


async def test_not_now_declines(phone, athlete):
    card = await propose(phone)
    await phone.button("Not now").click()
    await expect(card).to_contain_text("Declined")
    await phone.page.reload()
    await expect(card).to_contain_text("Declined")
    await expect(card.get_by_role("button")).to_have_count(0)
    assert injuries(athlete) == []


async def test_a_yes_in_the_chat_settles_the_card(phone, athlete):
    card = await propose(phone)
    await phone.ask("yes")
    await expect(card.get_by_role("status")).to_have_text("Saved")
    await expect(phone.button("Confirm")).to_have_count(0)
    await expect(phone.button("Helpful")).to_have_count(2)
    await card.get_by_role("button", name="Undo").click()
    await expect(phone.button("Undo")).to_have_count(0)
    assert injuries(athlete) == []


async def test_a_confirmation_whose_reply_is_lost_shows_as_saved(phone, athlete):
    card = await propose(phone)
    await phone.lose_next_reply("**/confirm")
    await phone.button("Confirm").click()
    await expect(card.get_by_role("status")).to_have_text("Saved")
    await expect(card.get_by_role("alert")).to_have_count(0)


async def test_markup_stays_text_and_a_stale_proposal_says_why(phone, athlete, replies):
    athlete.patch("/v1/profile", json={"injuries": [{"area": "back"}]}).raise_for_status()
    change = {"injuries": [{"area": "knee", "note": MARKUP}], "healed_injuries": ["back"]}
    replies.extend([calls("update_profile", change), says("Shall I?")])
    card = await propose(phone)
    await expect(card).to_contain_text(MARKUP)
    await expect(phone.page.locator("main :is(img, b)")).to_have_count(0)

    athlete.patch("/v1/profile", json={"injuries": [{"area": "hip"}]}).raise_for_status()
    await phone.button("Confirm").click()
    await expect(card.get_by_role("alert")).to_contain_text("Things have changed")
    await expect(card.get_by_role("status")).to_have_text("Nothing is saved yet.")
    await phone.check_access()
    assert injuries(athlete) == ["hip"]


async def test_a_hold_is_lifted_from_its_card(phone, athlete):
    await phone.go("/coach")
    await phone.ask("I have crushing chest pain")
    await phone.button("Lift the hold").click()
    await phone.check_access()
    await phone.button("I am cleared to train").click()
    await expect(phone.text("The hold is lifted.")).to_be_visible()
    assert not athlete.get("/v1/profile").json().get("hold")


async def stub_check(phone, athlete):
    """An answer with a check, whose confirmation sets a real hold. Returns its marks."""
    events = [
        {"type": "data-safety-check", "data": CHECK},
        {"type": "finish", "finishReason": "stop"},
    ]
    stream = "".join(f"data: {json.dumps(event)}\n\n" for event in events)
    marks = {}

    async def settle(route):
        confirming = route.request.url.endswith("/confirm")
        marks["confirmed" if confirming else "undone"] = True
        if confirming:
            told = {
                "id": "m",
                "role": "user",
                "parts": [{"type": "text", "text": "I have chest pain"}],
            }
            athlete.post("/v1/chat", json={"id": "other", "messages": [told]}).raise_for_status()
        await route.fulfill(json={})

    def read_back(route):
        parts = [{"type": "data-safety-check", "data": CHECK | marks}]
        return route.fulfill(json={"messages": [{"id": "a", "role": "assistant", "parts": parts}]})

    await phone.go("/coach")
    await phone.heading("Ask your coach").wait_for()
    await phone.page.route("**/v1/chat", lambda route: route.fulfill(body=stream))
    await phone.page.route("**/v1/chat/*", read_back)
    await phone.page.route("**/v1/actions/c1/*", settle)
    await phone.ask("Something felt odd")
    return marks


async def test_a_confirmed_check_is_a_hold_with_no_undo(phone, athlete):
    await stub_check(phone, athlete)
    await expect(phone.text("If this is happening now: Call now.")).to_be_visible()
    await phone.check_access()
    await phone.button("Put training on hold").click()
    await expect(phone.button("Lift the hold")).to_be_visible()
    await expect(phone.page.get_by_role("group").get_by_role("button")).to_have_count(1)


async def test_a_check_can_be_declined(phone, athlete):
    marks = await stub_check(phone, athlete)
    await phone.button("Not now").click()
    await expect(phone.text("Declined")).to_be_visible()
    assert marks == {"undone": True}
