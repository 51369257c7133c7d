"""`deploy` and `doctor` on moto, and on real Postgres as an owner who is no superuser."""

import asyncio
import json
from types import SimpleNamespace

import boto3
import pytest
import tiktoken
import typer
from psycopg import sql
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
from typer.testing import CliRunner

from hyrox_cli.commands.deploy import deploy
from hyrox_cli.commands.doctor import doctor
from hyrox_cli.deployment import sam
from hyrox_cli.deployment.aws import WHOLE, Aws
from hyrox_cli.deployment.layout import FUNCTIONS
from hyrox_cli.errors import CommandError
from hyrox_cli.local.hosted import login_url
from hyrox_cli.migrate import connect, find_migrations
from hyrox_coach.core.settings import KIMI
from hyrox_coach.knowledge.service import library

from tests.deploy.outside import FIREWORKS_KEY, OPENAI_KEY, REGION
from tests.deploy.template import TEMPLATE
from tests.support.loopback import serve

AS_HOSTED = """
    alter database {} owner to deployer;
    drop schema supabase_migrations cascade;
    create schema extensions authorization deployer;
    create extension vector with schema extensions;
    grant usage on schema auth, storage to deployer;
    grant all on all tables in schema auth, storage to deployer;
    alter table storage.objects owner to deployer;
"""
# With the signatures of Supabase's own, which no package of Postgres has.
EXTENSIONS = """
    create publication supabase_realtime;
    create schema vault;
    create table vault.decrypted_secrets (
      id uuid default gen_random_uuid(), name text unique, decrypted_secret text);
    create function vault.create_secret(new_secret text, new_name text default null,
      new_description text default '', new_key_id uuid default null) returns uuid language sql
      as 'insert into vault.decrypted_secrets values (default, $2, $1) returning id';
    create function vault.update_secret(secret_id uuid, new_secret text default null,
      new_name text default null, new_description text default null, new_key_id uuid default null)
      returns void language sql
      as 'update vault.decrypted_secrets set decrypted_secret = $2 where id = $1';
    create schema net;
    create table net.sent (url text, headers jsonb);
    create function net.http_post(url text, body jsonb default '{}', params jsonb default '{}',
      headers jsonb default '{}', timeout_milliseconds integer default 5000)
      returns bigint language sql as 'insert into net.sent values (url, headers) returning 1';
"""
PASSWORDS = (
    "select rolname, rolpassword from pg_authid where rolname in ('hyrox_app', 'hyrox_worker')"
)


class ScriptedSam:
    """moto cannot expand SAM's transform, so this stack has only the parameters and outputs."""

    def __init__(self, url):
        self.url, self.built, self.failure = url, [], None

    def build(self, architecture):
        self.built.append(architecture)
        return {"plan": 1}

    def deploy(self, stack, region, parameters, first):
        if self.failure:
            raise CommandError(self.failure)
        earlier = Aws(stack, region).stack()
        assert first == (earlier is None)
        values = {**(earlier.parameters if earlier else {}), **parameters}
        assert values.keys() <= TEMPLATE["Parameters"].keys()
        outputs = {name: {"Value": f"{self.url}/{name}/"} for name in TEMPLATE["Outputs"]}
        body = {"Parameters": TEMPLATE["Parameters"], "Resources": {}, "Outputs": outputs}
        stacks = boto3.client("cloudformation")
        if earlier:
            stacks.delete_stack(StackName=stack)
        stacks.create_stack(
            StackName=stack,
            TemplateBody=json.dumps(body),
            Parameters=[{"ParameterKey": k, "ParameterValue": v} for k, v in values.items()],
        )


@pytest.fixture
def hosted_database(cluster):
    """Roles belong to the cluster, so the other tests get their passwords back."""
    with connect(cluster.create_database().owner_url) as superuser:
        passwords = superuser.execute(PASSWORDS).fetchall()
        if superuser.execute("select to_regrole('deployer')").fetchone() == (None,):
            superuser.execute("""
                create role deployer login createrole bypassrls password 'owner';
                grant hyrox_app, hyrox_worker to deployer with admin true, inherit false""")
        database = cluster.create_database(migrated=False)
        with connect(database.owner_url) as connection:
            connection.execute(AS_HOSTED.format(database.name))
        yield login_url(database.owner_url, "deployer", "owner")
        for role, hashed in passwords:
            superuser.execute(
                sql.SQL("alter role {} password {}").format(sql.Identifier(role), hashed)
            )


@pytest.fixture
async def site(aws, providers, hosted_database, monkeypatch, tmp_path):
    broken = set()

    async def answer(request):
        status = 502 if any(part in request.url.path for part in broken) else 200
        return JSONResponse({"keys": [{"kid": "1"}]}, status)

    ranks = {bytes([n]): n for n in range(256)}
    by_byte = tiktoken.Encoding("bytes", pat_str=".", mergeable_ranks=ranks, special_tokens={})
    monkeypatch.setattr(tiktoken, "get_encoding", lambda name: by_byte)
    monkeypatch.setattr(library, "_starter_files", lambda: {"sled.md": b"# Sled\n\nKeep low."})
    monkeypatch.chdir(tmp_path)
    providers.models[KIMI] = {"supportsServerless": True}
    app, stack = typer.Typer(), tmp_path.name.replace("_", "-")
    app.command()(deploy)
    app.command()(doctor)

    async def run(command, *options):
        arguments = [command, "--stack", stack, *options]
        return await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)

    def query(text):
        with connect(hosted_database) as connection:
            cursor = connection.execute(text)
            return cursor.fetchall() if cursor.description else None

    async with serve(Starlette(routes=[Route("/{path:path}", answer)])) as url:
        scripted = ScriptedSam(url)
        monkeypatch.setattr(sam, "Sam", lambda: scripted)
        variables = {
            "SUPABASE_URL": url,
            "DATABASE_URL": hosted_database,
            "SUPABASE_SECRET_KEY": "sb_secret_1",
            "SUPABASE_PUBLISHABLE_KEY": "sb_publishable_1",
            "OPENAI_API_KEY": OPENAI_KEY,
            "OPENAI_BASE_URL": f"{providers.url}/v1",
            "FIREWORKS_API_KEY": FIREWORKS_KEY,
            "FIREWORKS_BASE_URL": providers.url,
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield SimpleNamespace(
            run=run, query=query, url=url, sam=scripted, broken=broken, aws=Aws(stack, REGION)
        )


def problems(result):
    return [
        line.removeprefix("PROBLEM  ") for line in result.stdout.splitlines() if "PROBLEM" in line
    ]


async def test_a_dry_run_changes_nothing_and_needs_no_aws_account(site, monkeypatch, tmp_path):
    planned = (await site.run("deploy", "--dry-run")).stdout
    assert f"Apply {len(find_migrations())} migrations" in planned
    assert "OPENAI_API_KEY" in planned
    assert OPENAI_KEY not in planned
    assert (site.sam.built, site.aws.read_secret(WHOLE), list(tmp_path.iterdir())) == ([], {}, [])
    assert site.query("select to_regclass('athlete_profiles')") == [(None,)]
    assert problems(await site.run("doctor"))[0].startswith("Nothing is deployed")

    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    assert "first deployment" in (await site.run("deploy", "--dry-run")).stdout
    with pytest.raises(CommandError, match="No AWS credentials"):
        await site.run("deploy")
    monkeypatch.setenv("SUPABASE_PUBLISHABLE_KEY", "sb_secret_1")
    with pytest.raises(CommandError, match="holds a secret key"):
        await site.run("deploy", "--dry-run")


async def test_a_deployment_is_whole_repeatable_and_can_rotate(site, providers, tmp_path):
    site.query(EXTENSIONS)
    await site.run("deploy", "--architecture", "x86_64", "--alarm-email", "ops@gym.test")
    addresses = json.loads((tmp_path / "hyrox-urls.json").read_text())
    assert addresses["publishable_key"] == "sb_publishable_1"
    assert addresses["routes"]["actions"] == f"{site.url}/ChatStreamUrl"
    assert addresses["routes"]["workouts"] == f"{site.url}/ProgressUrl"
    checked = await site.run("doctor")
    assert all(line.startswith("ok") for line in checked.stdout.splitlines()), checked.stdout
    assert "Vault holds" in checked.stdout

    def state():
        names = (WHOLE, *(function.name for function in FUNCTIONS))
        return [*map(site.aws.secret_version, names), site.aws.stack(), len(providers.embedded)]

    before = state()
    assert "Write 0 secrets" in (await site.run("deploy")).stdout
    assert (state(), site.sam.built) == (before, ["x86_64", "x86_64"])

    old = site.aws.read_secret("ingest")
    rotation = await site.run("deploy", "--rotate")
    new = site.aws.read_secret("ingest")
    assert new["HYROX_NUDGE_SECRET"] not in (old["HYROX_NUDGE_SECRET"], *rotation.stdout.split())
    with pytest.raises(Exception, match="password authentication failed"):
        connect(old["HYROX_APP_DATABASE_URL"])
    assert problems(await site.run("doctor")) == []
    site.query("insert into storage.objects (bucket_id, name) values ('knowledge', 'a.md')")
    assert site.query("select url, headers ->> 'X-Nudge-Secret' from net.sent") == [
        (f"{site.url}/IngestUrl/v1/ingest/nudge", new["HYROX_NUDGE_SECRET"])
    ]


async def test_a_failed_deployment_resumes_and_doctor_names_each_fault(site, providers):
    site.sam.failure = "The stack rolled back."
    with pytest.raises(CommandError, match="rolled back"):
        await site.run("deploy")
    site.sam.failure, stored = None, site.aws.read_secret(WHOLE)
    assert "without pg_net and Vault" in (await site.run("deploy")).stdout
    assert site.aws.read_secret(WHOLE) == stored
    healthy = await site.run("doctor")
    assert healthy.exit_code == 0
    assert "Realtime does not publish training_plans" in healthy.stdout

    providers.models.clear()
    site.broken |= {"PlanUrl", "jwks"}
    site.aws.write_secret("athlete", {})
    site.query("""
        alter role hyrox_app password 'changed';
        insert into private.jobs (kind, key, run_after) values ('x', 'y', '2020-01-01');
        insert into private.experiments
        values ('trial', 'model', '[{"value": "gone", "weight": 1}]', now(), '2999-01-01')
    """)
    sick = await site.run("doctor")
    assert sick.exit_code == 1
    expected = ("secrets: athlete", "plan: ", "tokens", "APP_DATABASE_URL", "Jobs", "gone", KIMI)
    for problem, words in zip(problems(sick), expected, strict=True):
        assert words in problem
    await site.run("deploy")
    assert len(problems(await site.run("doctor"))) == len(expected) - 2
