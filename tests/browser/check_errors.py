"""What goes wrong is told in a sentence for the athlete, whoever refused."""

import re

import pytest
from playwright.async_api import expect

OPERATORS = {"code": "x", "detail": "Set HYROX_KEY.", "hint": "HYROX_KEY", "message": "Try later."}


async def test_signing_in_offline_or_twice_over_says_so(phone):
    taken = {"email": "taken@example.com", "password": "a long password"}
    phone.stack.anonymous().post("/auth/v1/signup", json=taken).raise_for_status()
    alert = phone.page.get_by_role("alert")
    await phone.field("Email").fill(taken["email"])
    await phone.field("Password").fill(taken["password"])
    await phone.button("Create account").click()
    await expect(alert).to_contain_text("already has an account")

    await phone.go_offline()
    await phone.button("I already have an account").click()
    for name in ("Sign in", "Try the demo athlete"):
        await phone.button(name).click()
        await expect(alert).to_contain_text("cannot be reached")


async def test_a_form_is_refused_in_the_apps_words_and_then_accepted(phone, athlete):
    await phone.go("/me/profile")
    await phone.field("Name").fill("")
    await phone.field("Weight (kg)").fill("heavy")
    await phone.button("Save profile").click()
    await expect(phone.field("Name")).to_have_js_property("validationMessage", "Fill this in.")
    await expect(phone.field("Weight (kg)")).to_have_js_property(
        "validationMessage", "Enter a number from 25 to 300."
    )

    await phone.field("Name").fill("Athlete")
    await phone.field("Weight (kg)").fill("64,5")
    await phone.field("Goal time").fill("soon")
    await phone.button("Save profile").click()
    await expect(phone.page.get_by_role("alert")).to_have_text(re.compile("^[^_]*time[^_]*$"))


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ({"status": 503, "json": OPERATORS}, "Try later."),
        ({"status": 502, "json": {"message": "Internal Server Error"}}, "Something went wrong."),
        ({"status": 200, "body": "<html>A hotel's sign-in page"}, "Something went wrong."),
    ],
)
async def test_only_a_problems_message_is_shown(phone, athlete, reply, shown):
    await phone.page.route("**/v1/account/export", lambda route: route.fulfill(**reply))
    await phone.go("/me/privacy")
    await phone.button("Export my data").click()
    await expect(phone.page.get_by_role("alert")).to_have_text(re.compile(f"^{shown}[^_]*$"))
