from playwright.async_api import expect

PASTE = """\
Running 1\t00:05:10
1000m SkiErg\t00:05:05
Running 2\t00:05:30
50m Sled Push\t00:02:50
Running 3\t00:05:50
50m Sled Pull\t00:05:50
Running 4\t00:05:50
80m Burpee Broad Jump\t00:06:30
Running 5\t00:06:00
1000m Row\t00:05:25
Running 6\t00:05:55
200m Farmers Carry\t00:02:20
Running 7\t00:05:55
100m Sandbag Lunges\t00:05:00
Running 8\t00:06:20
Wall Balls\t00:10:30
Roxzone Time\t00:07:00
Overall Time\t01:37:00
"""


async def test_a_pasted_race_shows_time_lost_and_a_pacing_card_prints_alone(phone, athlete):
    await phone.go("/race")
    await phone.field("Your splits").fill(PASTE)
    await phone.check_access()
    await phone.button("Save and analyse").click()
    await expect(phone.text("Work on first: Wall balls")).to_be_visible()
    await expect(phone.page.get_by_role("img", name="Wall balls +")).to_be_visible()

    await phone.field("Pacing").check()
    await phone.field("Goal time").fill("1:30:00")
    await phone.button("Get splits").click()
    await expect(phone.page.get_by_role("row", name="Wall balls")).to_contain_text("1:30:00")
    await phone.check_access()
    await phone.page.emulate_media(media="print")
    await expect(phone.page.get_by_role("table")).to_be_visible()
    await expect(phone.page.get_by_role("navigation")).to_be_hidden()
    await expect(phone.field("Goal time")).to_be_hidden()
