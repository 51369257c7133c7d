"""Questions that point into an uploaded file, by its name or by a plan's week and day."""

import pytest

from tests.support.uploads import upload

WEEKS = range(1, 6)
LISTS = "".join(
    f"## Week {n}\n\nMonday: Run {n}1 km\n\nTuesday: Sled {n}2 kg\n\nThursday: Row {n}4 m\n\n"
    for n in WEEKS
)
CALENDAR = "Week,Mon,Tue,Thu\n" + "".join(
    f"{n},Run {n}1 km,Sled {n}2 kg,Row {n}4 m\n" for n in WEEKS
)
ROWS = "Week,Day,Session\n" + "".join(
    f"{n},Mon,Run {n}1 km\n{n},Tue,Sled {n}2 kg\n{n},Thu,Row {n}4 m\n" for n in WEEKS
)
PACING = "Segment,Target\nRun 4,5:09\nSled Pull,3:54\nRun 5,5:12\nSled Push,3:37\n"
LETTER = (
    "Dear Sam,\n\nThank you for coming on Monday. For six weeks, avoid jumping lunges.\n\n"
    "Your next appointment is on 14 April."
)


def sessions_in(reply):
    return [n * 10 + d for n in WEEKS for d in (1, 2, 4) if f" {n}{d} " in reply.text]


@pytest.mark.parametrize(("name", "text"), [("a.md", LISTS), ("b.csv", CALENDAR), ("c.csv", ROWS)])
async def test_a_plan_is_quoted_for_the_week_and_day(service, athlete, name, text):
    await upload(service, athlete, name, text)
    for question, sessions in (
        ("what is on Tuesday of week 3?", [32]),
        ("and Thursday?", [34]),
        ("what about week 5?", [54]),
        ("What does my plan say for week two?", [21, 22, 24]),
        ("How far is the run in week 4 of my plan?", [41]),
    ):
        assert sessions_in(await athlete.ask(question, chat="plan")) == sessions, question


async def test_a_named_file_answers_before_the_skills_do(service, athlete):
    await upload(service, athlete, "splits.csv", PACING)
    await upload(service, athlete, "physio.txt", LETTER)
    for question, wanted, unwanted in (
        ("What is my target for the sled pull in my pacing spreadsheet?", "3:54", "3:37"),
        ("what does my pacing sheet say for run 5?", "5:12", "5:09"),
        ("What did my physio say I should avoid?", "jumping lunges", "14 April"),
        ("When is my next physio appointment?", "14 April", "lunges"),
        ("summarise the physio letter", "jumping lunges", "3:54"),
        ("summarise the physio letter I uploaded", "jumping lunges", "3:54"),
        ("What does my letter say about creatine?", "Creatine", "From your document"),
    ):
        reply = await athlete.ask(question, chat=question[:30].replace(" ", ""))
        assert (wanted in reply.text, unwanted in reply.text) == (True, False), reply.text


async def test_a_follow_up_on_times_is_not_answered_with_loads(athlete):
    await athlete.ask("What is a good wall ball time for men?", chat="times")
    reply = await athlete.ask("and for women?", chat="times")
    assert ("kg" in reply.text, "5:32" in reply.text) == (False, True)
