"""The buckets' policies and the trigger, on a database with none of the local stack's guards."""

from uuid import uuid4

import psycopg
import pytest
from psycopg.errors import InsufficientPrivilege

# The signatures of Supabase's pg_net and Vault.
STAND_INS = """
    create schema net;
    create table net.sent (url text, headers jsonb);
    create function net.http_post(
      url text, body jsonb default '{}', params jsonb default '{}',
      headers jsonb default '{"Content-Type": "application/json"}',
      timeout_milliseconds integer default 5000
    ) returns bigint language sql as 'insert into net.sent values (url, headers) returning 1';
    create schema vault;
    create table vault.decrypted_secrets (name text, decrypted_secret text);
"""
SECRETS = """
    insert into vault.decrypted_secrets
    values ('hyrox_nudge_url', 'https://ingest.example/v1/ingest/nudge'),
      ('hyrox_nudge_secret', 's')
"""
INSERT = "insert into storage.objects (bucket_id, name, version) values (%s, %s, 'a')"


class Project:
    def __init__(self, connection):
        self.run, self.transaction = connection.execute, connection.transaction
        self.me, self.other = uuid4(), uuid4()
        for user in (self.me, self.other):
            self.run("insert into auth.users (id, email) values (%s, %s)", (user, f"{user}@a.b"))

    def allows(self, statement, *params, role="authenticated"):
        try:
            with self.transaction(force_rollback=True):
                self.run("select set_config('request.jwt.claim.sub', %s, true)", [str(self.me)])
                self.run(f"set local role {role}")
                return self.run(statement, params).rowcount > 0
        except InsufficientPrivilege:
            return False

    def column(self, query):
        return [row[0] for row in self.run(query)]


@pytest.fixture
def project(uploads_database):
    with (
        psycopg.connect(uploads_database.owner_url) as connection,
        connection.transaction(force_rollback=True),
    ):
        yield Project(connection)


@pytest.mark.parametrize(
    ("bucket", "rights"),
    [
        ("athlete-documents", [True, True, True, True]),
        ("athlete-imports", [True, True, True, True]),
        ("athlete-exports", [False, True, False, True]),
        ("knowledge", [False, False, False, False]),
    ],
)
def test_an_athlete_reaches_only_their_own_folder(project, bucket, rights):
    def rights_in(folder, **options):
        return [
            project.allows(statement, bucket, f"{folder}/{name}", **options)
            for statement, name in (
                (INSERT, "new"),
                ("select from storage.objects where (bucket_id, name) = (%s, %s)", "old"),
                (
                    "update storage.objects set version = 'b' where (bucket_id, name) = (%s, %s)",
                    "old",
                ),
                ("delete from storage.objects where (bucket_id, name) = (%s, %s)", "old"),
            )
        ]

    for user in (project.me, project.other):
        project.run(INSERT, (bucket, f"{user}/old"))
    assert rights_in(project.me) == rights
    assert rights_in(project.other) == rights_in(project.me, role="anon") == [False] * 4
    assert not project.allows("update storage.objects set name = %s", f"{project.other}/gift")

    project.run("insert into public.admins values (%s)", [project.me])
    assert rights_in(project.other) == [bucket == "knowledge"] * 4


@pytest.mark.parametrize("bucket", ["athlete-documents", "athlete-imports", "knowledge"])
def test_a_deleted_athletes_token_uploads_nothing(project, bucket):
    project.run("insert into public.admins values (%s)", [project.me])
    assert project.allows(INSERT, bucket, f"{project.me}/a")
    project.run("delete from auth.users where id = %s", [project.me])
    assert not project.allows(INSERT, bucket, f"{project.me}/a")


def test_a_full_folder_takes_new_versions_but_no_new_file(project):
    project.run("update private.upload_limits set max_documents = 2")
    for number in range(12):
        assert project.allows(INSERT, "athlete-documents", f"{project.me}/{number}")
        project.run(INSERT, ("athlete-documents", f"{project.me}/{number}"))

    upsert = f"{INSERT} on conflict (bucket_id, name) do update set version = 'b'"
    assert not project.allows(upsert, "athlete-documents", f"{project.me}/new")
    assert project.allows(upsert, "athlete-documents", f"{project.me}/0")


def test_there_is_one_job_for_the_version_that_is_stored(project):
    def jobs():
        return project.column("select payload ->> 'version' from private.jobs")

    assert project.allows(INSERT, "athlete-documents", f"{project.me}/a")
    assert jobs() == []
    project.run(INSERT, ("athlete-documents", f"{project.me}/a"))
    project.run("update storage.objects set last_accessed_at = now(), metadata = '{}'")
    assert (jobs(), project.column("select revision from private.jobs")) == (["a"], [1])
    project.run("update storage.objects set version = 'b', user_metadata = '\"not JSON\"'")
    assert jobs() == ["b"]
    project.run("delete from storage.objects")
    assert jobs() == project.column("select id from document_uploads") == []


def test_the_trigger_nudges_where_it_can_and_a_failed_nudge_loses_nothing(project):
    project.run(STAND_INS)
    project.run(INSERT, ("knowledge", "before the secrets"))
    project.run(SECRETS)
    project.run(INSERT, ("knowledge", "nudged"))
    assert project.run("select url, headers ->> 'X-Nudge-Secret' from net.sent").fetchall() == [
        ("https://ingest.example/v1/ingest/nudge", "s")
    ]

    project.run("drop table net.sent")
    project.run(INSERT, ("knowledge", "lost nudge"))
    assert len(project.column("select id from private.jobs")) == 3
