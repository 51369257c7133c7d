import io
import zipfile
from datetime import date, timedelta

from playwright.async_api import expect

from tests.support.loopback import eventually


async def test_sign_up_with_the_keyboard_alone(phone):
    keys = phone.page.keyboard
    await phone.field("Email").wait_for()
    await phone.check_access()
    for text in ("keys@example.com", "a long password"):
        await keys.press("Tab")
        await keys.type(text)
    await keys.press("Enter")

    await expect(phone.heading("About you")).to_be_focused()
    await phone.check_access()
    await keys.press("Tab")
    await keys.type("Athlete")
    await keys.press("Enter")

    await expect(phone.heading("Where you are now")).to_be_focused()
    await phone.button("Save answers").wait_for()
    await phone.check_access()
    await keys.press("Tab")  # Skip
    for _ in range(6):
        await keys.press("Tab")
        await keys.press("ArrowDown")
    await keys.press("Tab")
    await keys.press("Enter")

    await phone.button("Check in").wait_for()
    for key in ("Tab", "Enter"):
        await keys.press(key)
    await expect(phone.page.get_by_role("dialog", name="Check in")).to_be_visible()
    await keys.press("Escape")
    await expect(phone.button("Check in")).to_be_focused()
    await phone.go("/me/assessment")
    await expect(phone.heading("Your scores")).to_be_visible()


async def test_the_demo_athlete_is_one_tap_away_and_every_screen_is_accessible(phone):
    await phone.button("Try the demo athlete").click()
    await phone.text("Why this score").click()
    await phone.check_access()
    await phone.go("/progress")
    for exercise, measure in {"Wall Balls": "Reps", "Squat (Barbell)": "Estimated max"}.items():
        await phone.page.get_by_role("combobox", name="Exercise").select_option(label=exercise)
        await expect(phone.page.get_by_role("figure", name=measure)).to_be_visible()
    await phone.check_access()
    for path, landmark in {
        "/plan": "Week 1 of",
        "/race": "Time lost (+)",
        "/me": "Sign out",
        "/me/memories": "Nothing remembered yet",
        "/me/privacy": "Help train the coach",
    }.items():
        await phone.go(path)
        await expect(phone.text(landmark).first).to_be_visible()
        await phone.check_access()


async def test_an_import_asks_for_its_unit_and_saves_nothing_until_confirmed(phone, athlete):
    await phone.go("/me/imports")
    await phone.choose_file("lifts.csv", "Date,Exercise,Weight,Reps\n2024-03-04,Squat,220,5\n")
    await expect(phone.text("kg or lb?")).to_be_visible()
    await phone.button("lb").click()
    await expect(phone.text("499 kg lifted")).to_be_visible()
    await phone.check_access()
    assert athlete.get("/v1/workouts").json()["items"] == []

    await phone.button("Import").click()
    await expect(phone.text("1 new workout")).to_be_visible()
    [workout] = athlete.get("/v1/workouts").json()["items"]
    assert workout["sets"][0]["weight_lb"] == 220


async def test_consent_export_and_deletion(phone, athlete):
    await phone.go("/me/privacy")
    async with phone.page.expect_response(lambda reply: reply.request.method == "PATCH"):
        await phone.page.get_by_label("Help train the coach").click()
    assert athlete.get("/v1/profile").json()["training_consent"] is True

    await phone.button("Export my data").click()
    async with phone.page.expect_download() as started:
        await phone.page.get_by_role("link", name="Download").click()
    saved = await (await started.value).path()
    assert "manifest.json" in zipfile.ZipFile(io.BytesIO(saved.read_bytes())).namelist()

    await phone.button("Delete my account").click()
    await phone.button("Delete everything").click()
    await expect(phone.button("Create account")).to_be_visible()
    assert await phone.page.evaluate("Object.keys(localStorage)") == []
    assert athlete.post("/auth/v1/token?grant_type=password", json=athlete.login).is_client_error


async def test_an_account_deleted_elsewhere_leaves_the_phone(phone, athlete):
    await phone.go("/me/privacy")
    await phone.page.reload(wait_until="networkidle")
    athlete.delete("/v1/account").raise_for_status()
    await phone.page.get_by_label("Help train the coach").click()
    await expect(phone.button("Create account")).to_be_visible()
    await phone.page.wait_for_function("() => localStorage.length === 0")


async def test_saving_the_profile_keeps_what_changed_elsewhere(phone, athlete):
    await phone.go("/me/profile")
    await phone.field("Name").fill("Renamed")
    await phone.field("Sun").check()
    athlete.patch("/v1/profile", json={"injuries": [{"area": "knee"}], "division": "pro"})
    await phone.check_access()
    await phone.button("Save profile").click()
    await phone.text("Profile saved").wait_for()
    saved = athlete.get("/v1/profile").json()
    assert (saved["display_name"], saved["unavailable_days"]) == ("Renamed", ["sun"])
    assert ([each["area"] for each in saved["injuries"]], saved["division"]) == (["knee"], "pro")


async def test_a_memory_is_corrected_and_forgotten(phone, athlete):
    await phone.go("/coach")
    await phone.ask("Remember that I train at 6 am")
    await phone.button("Helpful").wait_for()
    await phone.go("/me/memories")
    await phone.button("Correct this").click()
    await phone.field("What the coach should remember").fill("I train at 7 am")
    await phone.button("Save").click()
    await expect(phone.page.get_by_role("dialog")).to_be_hidden()
    assert [each["text"] for each in athlete.get("/v1/memories").json()["items"]] == [
        "I train at 7 am"
    ]
    await phone.button("Forget this").click()
    await phone.button("Forget it").click()
    await expect(phone.heading("Nothing remembered yet")).to_be_visible()


async def test_a_large_import_goes_through_storage_and_leaves_no_file(phone, athlete, site):
    rows = "".join(
        f"{date(2020, 1, 1) + timedelta(n // 10)},Squat,100,5,{'steady ' * 130}\n"
        for n in range(4000)
    )
    await phone.go("/me/imports")
    async with phone.page.expect_request("**/v1/imports?*object=*"):
        await phone.choose_file("lifts.csv", f"Date,Exercise,Weight (kg),Reps,Notes\n{rows}")
    await phone.button("Import").click()
    await expect(phone.text("400 new workouts")).to_be_visible()

    async def is_removed():
        return not site.sql("select 1 from storage.objects where bucket_id = 'athlete-imports'")

    await eventually(is_removed)
