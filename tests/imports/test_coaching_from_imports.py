import re
from datetime import timedelta

from tests.imports.exports import CONCEPT2, HEVY, hevy_row, lines, send


def days_ago(athlete, days):
    return athlete.caller.runtime.now().date() - timedelta(days)


async def test_imported_lifts_drive_a_prescription(athlete):
    start = f"{days_ago(athlete, 4):%d %b %Y}, 18:00"
    await send(athlete, lines(HEVY, *[hevy_row(start, start, kg=120)] * 3))
    reply = await athlete.post("/v1/prescriptions", json={"exercise": "back squat", "reps": 5})
    assert 110 <= max(each["weight_kg"] for each in reply.json()["sets"]) <= 130


async def test_imported_erg_bests_reach_the_prediction_and_the_plan(service):
    async def advice(seconds):
        athlete = await service.sign_up(gender="male", division="open")
        day = days_ago(athlete, 5)
        pieces = (
            f"1,{day} 07:04:00,1000m row,{seconds},,1000,,RowErg",
            f"2,{day} 08:04:00,1000m SkiErg,{seconds},,1000,,SkiErg",
        )
        await send(athlete, lines(CONCEPT2, *pieces))
        prediction = await athlete.post("/v1/races/prediction", json={})
        plan = await athlete.post("/v1/plans", json={"race_date": str(days_ago(athlete, -70))})
        assert prediction.is_success, prediction.text
        paces = re.findall(r'"pace_s_per_500m":(\d+)', plan.text)
        return prediction.json()["total_s"], min(map(int, paces))

    (fast_s, fast_pace_s), (slow_s, slow_pace_s) = await advice(195), await advice(270)
    assert fast_s < slow_s
    assert fast_pace_s < slow_pace_s
