"""Each function at work, from its artifact. `make artifacts` builds them and runs this."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import docx
import pytest

from hyrox_coach.core.vocabulary import STATIONS
from hyrox_coach.knowledge.engine.assessment import QUESTIONS
from hyrox_coach.races.engine.segments import RUNS

from tests.deploy.artifacts.stage import BUCKET, NUDGE_SECRET, STACK, Stage
from tests.knowledge.ingestion.samples import pdf, saved, workbook
from tests.support.api import Reply, chat_body
from tests.support.loopback import eventually
from tests.support.scripted_model import Refusal, calls, delta, says

TODAY = datetime.now(UTC).date()
RACE = {
    "division": "open",
    "gender": "male",
    "runs_s": [330] * len(RUNS),
    "stations_s": dict.fromkeys(STATIONS, 280),
    "roxzone_s": 420,
}
GPX = """<?xml version="1.0"?><gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">
<trk><type>running</type><trkseg>
<trkpt lat="52.000" lon="4"><time>2026-03-01T08:00:00Z</time></trkpt>
<trkpt lat="52.009" lon="4"><time>2026-03-01T08:05:00Z</time></trkpt></trkseg></trk></gpx>"""


@pytest.fixture(scope="module")
async def stage(cluster):
    async with Stage(cluster.create_database()) as running:
        yield running


@pytest.fixture
def athlete(stage):
    user_id, token = stage.sign_up()

    async def client_of(name):
        return (await stage.instance(name)).client(token)

    client_of.id = user_id
    return client_of


@pytest.fixture(autouse=True)
def keeps_its_limits(stage):
    """A missing package can hide behind a fallback, which only the log shows."""
    yield
    expected = "job_message_failed"
    for instance in stage.running.values():
        log, errors = "\n".join(instance.log), instance.errors()
        instance.log.clear()
        assert [line for line in errors if expected not in line] == []
        assert not any(v in log for n, v in stage.values.items() if "KEY" in n or "DATABASE" in n)
    query = "select count(*) from pg_stat_activity where application_name = %s"
    assert all(stage.sql(query, name)[0][0] <= 2 for name in stage.running)


def ok(response):
    assert response.is_success, response.text
    return response.json()


def notes_of(stage, user_id):
    query = (
        "select count(*) from user_knowledge_chunks where user_id = %s and embedding is not null"
    )
    return stage.sql(query, user_id)[0][0]


async def test_athlete_saves_an_assessment_and_deletes_an_account(stage, athlete):
    http = await athlete("athlete")
    profile = ok(await http.patch("/v1/profile", json={"timezone": "Europe/Oslo", "weight_kg": 70}))
    assert profile["timezone"] == "Europe/Oslo"
    ok(await http.put("/v1/assessment", json={"answers": {q.id: 2 for q in QUESTIONS}}))
    assert notes_of(stage, athlete.id)

    stage.storage.put("athlete-imports", f"{athlete.id}/log.csv", "a,b")
    assert ok(await http.delete("/v1/account"))["files"] == "removed"
    assert not stage.storage.files


async def test_readiness_scores_a_check_in_and_prescribes(athlete):
    http = await athlete("readiness")
    ok(await http.put(f"/v1/checkins/{TODAY}", json={"sleep_hours": 4, "fatigue": 5}))
    assert ok(await http.get("/v1/readiness", params={"date": str(TODAY)}))["multiplier"] < 1
    assert ok(await http.post("/v1/prescriptions", json={"exercise": "squat", "reps": 5}))["sets"]
    assert ok(await http.get("/v1/today"))["readiness"]


async def test_progress_logs_a_workout_and_reviews_a_race(stage, athlete):
    http = await athlete("progress")
    sets = [{"exercise": "Back squat", "weight_kg": 100, "reps": 5}]
    workout = {"started_at": datetime.now(UTC).isoformat(), "type": "strength", "sets": sets}
    ok(await http.put(f"/v1/workouts/{uuid4()}", json=workout))
    assert "100" in json.dumps(ok(await http.get("/v1/progress/exercises/Back squat")))
    assert ok(await http.post("/v1/races/analysis", json=RACE))["total_s"] == 5300
    ok(await http.post("/v1/races", json=RACE))
    assert notes_of(stage, athlete.id)


async def test_plan_serves_its_calendar_at_its_own_url(stage, athlete):
    http = await athlete("plan")
    plan = ok(await http.post("/v1/plans", json={"race_date": str(TODAY + timedelta(weeks=8))}))
    assert plan["calendar_url"].startswith(str(http.base_url))
    calendar = await stage.running["plan"].client().get(plan["calendar_url"])
    assert "BEGIN:VEVENT" in calendar.text


@pytest.mark.parametrize("name", ["athlete", "readiness", "progress", "plan", "ingest"])
async def test_a_url_answers_cors_once_and_refuses_a_stranger(stage, name):
    http = (await stage.instance(name)).client()
    paths = ok(await http.get("/openapi.json"))["paths"]
    path = next(p for p, methods in paths.items() if methods.get("get", {}).get("security"))
    refusal = await http.get(path, headers={"origin": "https://app.test"})
    assert refusal.status_code == 401
    assert refusal.headers.get_list("access-control-allow-origin") == ["*"]


async def test_ingest_imports_history_in_each_kind_of_file(stage, athlete):
    http = await athlete("ingest")
    header = ["Date", "Exercise", "Weight (kg)", "Reps"]
    files = [
        f"{';'.join(header)}\n3 März 2026;Kniebeuge für Anfänger;82,5;5\n".encode("cp1252"),
        workbook(Log=[header, ["2026-03-04", "Back squat", 100, 5]]),
        GPX.encode(),
    ]
    for content in files:
        reply = await http.post(
            "/v1/imports", content=content, headers={"idempotency-key": uuid4().hex}
        )
        assert ok(reply)["new_workouts"] == 1
    stage.storage.put("athlete-imports", path := f"{athlete.id}/run.gpx", GPX)
    assert ok(await http.post("/v1/imports", params={"object": path}))["new_workouts"] == 0


async def test_an_upload_goes_from_the_nudge_through_sqs_to_search(stage, athlete):
    word = docx.Document()
    word.add_paragraph("Tape the left ankle before lunges.")
    uploads = {
        "physio.pdf": pdf(["# Achilles", "Do heel drops from a step, three sets of fifteen."]),
        "tape.docx": saved(word),
        "loads.xlsx": workbook(Loads=[["Station", "Load"], ["Sled push", 152]]),
        "page.html": "<html><body><h1>Grip</h1><p>Chalk helps on the carry.</p></body></html>",
    }
    for name, content in uploads.items():
        stage.storage.put("athlete-documents", f"{athlete.id}/{name}", content)
    http = await athlete("ingest")
    nudge = await http.post("/v1/ingest/nudge", json={}, headers={"x-nudge-secret": NUDGE_SECRET})
    assert ok(nudge) == {"queued": len(uploads)}

    stage.sqs.send_message(QueueUrl=stage.references["IngestQueue"], MessageBody="not a job")
    event = stage.receive("IngestQueue")
    (bad,) = (r["messageId"] for r in event["Records"] if r["body"] == "not a job")
    reply = await (await stage.instance("ingest_worker")).invoke(event)
    assert reply == {"batchItemFailures": [{"itemIdentifier": bad}]}
    documents = ok(await http.get("/v1/documents"))["items"]
    assert {d["name"]: d["error"] or d["status"] for d in documents} == dict.fromkeys(
        uploads, "completed"
    )

    found = ok(
        await (await athlete("chat_stream")).post("/v1/search", json={"query": "heel drops"})
    )
    assert found["items"][0]["source"] == "physio.pdf"
    assert (await http.delete(f"/v1/documents/{documents[0]['id']}")).is_success


async def test_the_sweep_queues_an_upload_whose_nudge_was_lost_and_a_dead_job_is_counted(
    stage, athlete
):
    stage.storage.put("athlete-documents", f"{athlete.id}/late.txt", b"Never read.")
    assert (await stage.run_schedule("ingest_worker"))["queued"] == 1
    stage.sql("update private.jobs set attempts = 1000 where user_id = %s", athlete.id)
    worker = stage.running["ingest_worker"]
    assert await worker.invoke(stage.receive("IngestQueue")) == {"batchItemFailures": []}
    assert [record["DeadJobs"] for record in worker.metrics()] == [[1.0]]


async def test_chat_streams_its_first_token_before_the_model_has_finished(stage, athlete):
    http, rest = await athlete("chat_stream"), asyncio.Event()
    stage.model.script([delta(content="Keep low. "), rest, *says("Take short steps.")])
    body = ""
    async with http.stream("POST", "/v1/chat", json=chat_body("How do I push the sled?")) as stream:
        async for text in stream.aiter_text():
            body += text
            if "Keep low." in body:
                rest.set()
    assert Reply.parse(body).text == "Keep low. Take short steps."
    assert stage.model.headers[-1]["authorization"] == "Bearer the-chat-key"

    async def emitted():
        return stage.running["chat_stream"].metrics()

    (record,) = await eventually(emitted)
    assert (record["Turns"], record["FailedTurns"], record["service"]) == ([1], [0], STACK)
    assert record["FirstTokenMilliseconds"][0] > 0
    assert record["_aws"]["CloudWatchMetrics"][0]["Namespace"] == "HyroxCoach"


async def test_chat_saves_a_race_and_falls_back_when_the_model_is_gone(stage, athlete):
    http = await athlete("chat_stream")
    race = {"overall_time": "1:28:20", "division": "open", "gender": "male"}
    stage.model.script(calls("log_race_result", race), says("Saved."))
    reply = Reply.parse((await http.post("/v1/chat", json=chat_body("I raced 1:28:20"))).text)
    assert reply.of("tool-output-available"), reply.events
    assert notes_of(stage, athlete.id)

    stage.model.script(Refusal(404, "Model not found", "NOT_FOUND"))
    question = chat_body("How heavy is the sled push for open men?")
    assert "152" in Reply.parse((await http.post("/v1/chat", json=question)).text).text
    assert [1] in [r.get("ModelFallbacks") for r in stage.running["chat_stream"].metrics()]


async def test_summarize_hands_quiet_chats_to_its_queue_and_works_them_off(stage, athlete):
    stage.sql("delete from conversation_sessions; delete from private.jobs")
    stage.model.script(says("Good luck."))
    await (await athlete("chat_stream")).post("/v1/chat", json=chat_body("I race in Oslo in May"))
    stage.sql("update private.jobs set run_after = now()")
    stage.model.always = lambda request: says(
        '{"facts": []}' if "response_format" in request else "The athlete races in Oslo."
    )
    assert (await stage.run_schedule("summarize"))["queued"] >= 1
    reply = await stage.running["summarize"].invoke(stage.receive("SummaryQueue"))
    assert reply == {"batchItemFailures": []}
    assert "Oslo" in stage.sql("select summary from conversation_sessions")[0][0]


async def test_maintenance_ends_an_abandoned_answer_on_each_run(stage, athlete):
    stage.model.script(says("Hello."))
    await (await athlete("chat_stream")).post("/v1/chat", json=chat_body("How do I pace a row?"))
    abandon = """
        update conversation_messages set status = 'running', heartbeat_at = '2020-01-01'
        where user_id = %s and role = 'assistant'
    """
    for _ in range(2):
        stage.sql(abandon, athlete.id)
        assert (await stage.run_schedule("maintenance"))["abandoned_answers"] == 1
    assert stage.running["maintenance"].metrics()[-1]["AbandonedAnswers"] == [1]


async def test_export_training_writes_to_its_bucket(stage, athlete):
    ok(await (await athlete("athlete")).patch("/v1/profile", json={"training_consent": True}))
    http = await athlete("chat_stream")
    for topic in ("wall balls", "lunges", "the rower", "burpees"):
        chat = uuid4().hex
        for question in (f"How should I pace {topic}?", f"And how do I breathe on {topic}?"):
            stage.model.script(says(f"On {topic}, start slower than feels right, and stay even."))
            answer = Reply.parse((await http.post("/v1/chat", json=chat_body(question, chat))).text)
        path = f"/v1/chat/{chat}/messages/{answer.id}/feedback"
        ok(await http.put(path, json={"rating": 5, "helpful": True}))
    result = await stage.run_schedule("export_training")
    keys = [item["Key"] for item in stage.s3.list_objects_v2(Bucket=BUCKET).get("Contents", [])]
    assert result["examples"] == 4, result
    assert keys
    assert all(key.startswith("training/") for key in keys)
