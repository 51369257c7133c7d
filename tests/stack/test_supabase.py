"""Supabase as an app meets it on the local stack."""

import http.client
import json
import stat
from datetime import datetime
from urllib.parse import urlsplit
from uuid import uuid4

import psutil
import pytest

from hyrox_cli.http import client
from hyrox_cli.local.home import Home
from hyrox_cli.migrate import apply_migrations, connect

GRANTS = """
    select c.relname, r.name, p.name
    from pg_class c,
      unnest(array['anon', 'authenticated', 'service_role']) r(name),
      unnest(array['select', 'insert', 'update', 'delete']) p(name)
    where c.relnamespace::regnamespace::text in ('public', 'private') and c.relkind in ('r', 'v')
      and has_table_privilege(r.name, c.oid, p.name)
"""


@pytest.fixture(scope="module")
def bucket(stack):
    """Open to every signed-in user, so that only the stack's own guards can refuse an upload."""
    stack.sql("""
        insert into storage.buckets (id, name) values ('scratch', 'scratch');
        create policy scratch on storage.objects to authenticated using (bucket_id = 'scratch')
    """)
    return "scratch"


@pytest.fixture
def lite(stack):
    with client(Home(stack.home).running().demo.supabase_url) as direct:
        yield direct


def test_a_new_athletes_token_opens_our_api_and_only_their_own_rows(stack):
    owner, stranger = stack.sign_up(), stack.sign_up()
    owner.http.patch("/v1/profile", json={"display_name": "Owner"}).raise_for_status()

    profiles = "/rest/v1/athlete_profiles?select=user_id,display_name"
    assert owner.http.get(profiles).json() == [{"user_id": owner.id, "display_name": "Owner"}]
    assert stranger.http.get(profiles).json() == []
    assert stack.anonymous().get(profiles).status_code == 401
    assert stack.anonymous().get("/v1/profile").status_code == 401


def test_the_data_api_counts_versions_and_cannot_bring_a_deleted_workout_back(stack):
    http, workout_id = stack.sign_up().http, str(uuid4())
    workout = {"id": workout_id, "started_at": "2026-08-26T18:30:00Z", "type": "run"}
    http.post("/rest/v1/workout_logs", json=workout).raise_for_status()
    done = {"workout_id": workout_id, "exercise": "Run"}
    http.post("/rest/v1/workout_sets", json=done).raise_for_status()
    assert http.get(f"/v1/workouts/{workout_id}").headers["etag"] == '"2"'

    http.delete(f"/rest/v1/workout_logs?id=eq.{workout_id}").raise_for_status()
    again = http.post("/rest/v1/workout_logs", json=workout)
    assert (again.status_code, again.json()["code"]) == (410, "PT410")
    assert http.put(f"/v1/workouts/{workout_id}", json=workout).status_code == 410


@pytest.mark.parametrize("table", ["admins", "conversation_messages", "user_knowledge_chunks"])
def test_an_athlete_cannot_write_the_servers_tables(stack, table):
    athlete = stack.sign_up()
    reply = athlete.http.post(f"/rest/v1/{table}", json={"user_id": athlete.id})
    assert (reply.status_code, reply.json()["code"]) == (403, "42501")


def test_lite_adds_no_grant_to_those_of_the_migrations(stack, cluster):
    stack.sign_up().http.get("/rest/v1/athlete_profiles").raise_for_status()
    untouched = cluster.create_database(migrated=False)
    apply_migrations(untouched.owner_url)
    with connect(untouched.owner_url) as connection:
        expected = set(connection.execute(GRANTS))
    assert expected
    assert set(stack.sql(GRANTS)) == expected


def test_lites_system_page_holds_no_secret(stack, lite):
    page = lite.get("/_system/info").raise_for_status().text
    secrets = Home(stack.home).secrets()
    for secret in secrets.owner_password, secrets.lite_password, secrets.jwt_secret:
        assert secret not in page
    assert secrets.secret_key not in page


@pytest.mark.parametrize(
    "path",
    [
        "/_system/info",
        "/rest/v1/../../_system/info",
        "/auth/v1/%2e%2e/%2E%2e/_system/info",
        "/storage/v1/..\\..\\_system/info",
    ],
)
def test_the_system_page_is_never_proxied(stack, path):
    # httpx would tidy the path before sending it.
    connection = http.client.HTTPConnection(urlsplit(stack.status["api_url"]).netloc)
    connection.request("GET", path)
    assert connection.getresponse().status == 404
    connection.close()


def test_a_request_without_a_key_is_nobody(lite):
    assert lite.get("/rest/v1/athlete_profiles").status_code == 401
    assert lite.post("/storage/v1/bucket", json={"name": "mine"}).is_client_error


def test_a_deleted_athletes_token_uploads_nothing(stack, bucket):
    athlete = stack.sign_up()
    folder = f"/storage/v1/object/{bucket}/{athlete.id}"
    athlete.http.post(f"{folder}/before", content=b"splits").raise_for_status()
    assert athlete.http.get(f"{folder}/before").content == b"splits"

    stack.sql("delete from auth.users where id = %s", [athlete.id])
    assert athlete.http.post(f"{folder}/after", content=b"splits").is_client_error
    assert not stack.sql(
        "select name from storage.objects where name = %s", [f"{athlete.id}/after"]
    )


def test_a_streamed_upload_cannot_pass_the_size_limit(stack, bucket):
    megabytes = (bytes(1024 * 1024) for _ in range(51))
    reply = stack.sign_up().http.post(f"/storage/v1/object/{bucket}/big", content=megabytes)
    assert reply.status_code == 413
    assert not stack.sql("select name from storage.objects where name = 'big'")


def test_a_signed_link_works_as_the_clients_build_it(stack, bucket):
    http = stack.sign_up().http
    http.post(f"/storage/v1/object/{bucket}/signed", content=b"plan").raise_for_status()
    signed = http.post(f"/storage/v1/object/sign/{bucket}/signed", json={"expiresIn": 60}).json()
    with client(stack.status["supabase_url"]) as anyone:
        assert anyone.get(f"/storage/v1{signed['signedURL']}").content == b"plan"


def test_auth_replies_have_iso_times(stack):
    created = stack.sign_up().http.get("/auth/v1/user").json()["created_at"]
    assert created[10] == "T"
    assert datetime.fromisoformat(created).tzinfo


def test_a_page_on_another_origin_may_call_auth(stack):
    asked = {
        "origin": "http://localhost:5173",
        "access-control-request-method": "POST",
        "access-control-request-headers": "apikey,content-type",
    }
    reply = stack.anonymous().options("/auth/v1/signup", headers=asked)
    assert reply.headers["access-control-allow-headers"] == "apikey,content-type"


def test_secrets_are_private(stack):
    for name in ("secrets.json", "running.json", "logs", "lite", "postgres"):
        assert stat.S_IMODE((stack.home / name).stat().st_mode) & 0o077 == 0, name


def test_everything_listens_on_loopback_only(stack):
    ports = set(json.loads((stack.home / "ports.json").read_text()).values())
    supervisor = psutil.Process(stack.status["pid"])
    listening = {
        tuple(connection.laddr)
        for process in (supervisor, *supervisor.children())
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", port) for port in ports}
