"""What `doctor --stack` looks at. Nothing here changes anything."""

from collections.abc import Iterator

import httpx
import psycopg

from hyrox_cli.checks import check_login, check_schema
from hyrox_cli.deployment import project as database
from hyrox_cli.deployment.aws import WHOLE, Aws, Stack
from hyrox_cli.deployment.configuration import ROLES, Values, seen_by
from hyrox_cli.deployment.layout import FUNCTIONS, NUDGE, STORAGE_KEY, WITH_URL, WORKER_DATABASE
from hyrox_cli.findings import Finding
from hyrox_cli.http import client, reason
from hyrox_cli.local.hosted import HostedProject
from hyrox_cli.migrate import connect
from hyrox_cli.model_checks import check_models
from hyrox_coach.core.providers.embedder import OPENAI_SMALL
from hyrox_coach.core.settings import load_settings
from hyrox_coach.experiments.engine import DEFAULT_MODEL

REDEPLOY = "Run `hyrox-coach deploy`."
_SETTLED = ("CREATE_COMPLETE", "UPDATE_COMPLETE")
_STATE = """
    select
      (select count(*) from public.knowledge_chunks where embedder = %(embedder)s),
      (select count(*) from public.knowledge_chunks where embedder <> %(embedder)s),
      (select count(*) from private.jobs where dead_at > now() - interval '1 day'),
      (select count(*) from private.jobs
       where dead_at is null and greatest(run_after, leased_until) < now() - interval '20 minutes')
"""
_MODEL_ARMS = """
    select name, arm ->> 'value' from private.experiments, jsonb_array_elements(arms) arm
    where subject = 'model' and stopped_at is null and planned_end > now()
"""


def examine_deployment(aws: Aws, project: HostedProject | None) -> Iterator[Finding]:
    stack, values = aws.stack(), aws.read_secret(WHOLE)
    if not (stack and values):
        text = f"Nothing is deployed as {aws.stack_name} in {aws.region}."
        yield Finding("problem", text, f"Check --stack and --region. {REDEPLOY}")
        return
    yield from _stack(aws, stack, values)
    yield from (_function(function.name, stack.urls.get(function.name)) for function in WITH_URL)
    yield from _supabase(values)
    yield from (check_login(name, values[name], REDEPLOY) for name in ROLES)
    arms: dict[str, str] = {}
    try:
        yield from _work(values[WORKER_DATABASE])
        arms = _model_arms(values[WORKER_DATABASE])
        if project and project.url == values["SUPABASE_URL"]:
            yield from _as_owner(project, stack, values)
        else:
            fix = f"Set SUPABASE_URL to {values['SUPABASE_URL']}, and DATABASE_URL."
            yield Finding("warning", "Migrations, Vault and Realtime were not checked.", fix)
    except psycopg.Error as error:
        yield Finding("problem", f"The database cannot be examined: {error}", REDEPLOY)
    yield from check_models(load_settings(values), arms)


def _stack(aws: Aws, stack: Stack, values: Values) -> Iterator[Finding]:
    if stack.status in _SETTLED:
        yield Finding("ok", f"The stack is {stack.status}.")
    else:
        fix = "See its events in CloudFormation."
        busy = stack.status.endswith("IN_PROGRESS")
        yield Finding("warning" if busy else "problem", f"The stack is {stack.status}.", fix)
    if stale := [f.name for f in FUNCTIONS if aws.read_secret(f.name) != seen_by(f, values)]:
        yield Finding("problem", f"Missing or edited secrets: {', '.join(stale)}.", REDEPLOY)
    elif stack.parameters.get("SettingsVersion") != aws.secret_version(WHOLE):
        yield Finding("problem", "Running instances may hold earlier settings.", REDEPLOY)
    else:
        yield Finding("ok", "Each function's secret is current.")
    if not stack.parameters.get("AlarmEmail"):
        fix = f"Deploy with --alarm-email, or subscribe to {stack.outputs.get('AlarmTopic')}."
        yield Finding("warning", "Alarms have no email address.", fix)


def _get(url: str, **headers: str) -> httpx.Response | str:
    """The reply, or why there is no good one."""
    try:
        with client(url, headers=headers) as http:
            reply = http.get(url)
    except httpx.HTTPError as error:
        return str(error) or "no answer"
    return reply if reply.is_success else reason(reply)


def _function(name: str, url: str | None) -> Finding:
    reply = _get(f"{url}/health") if url else "it has no URL"
    if isinstance(reply, str):
        return Finding("problem", f"{name}: {reply}", "See its log in CloudWatch.")
    return Finding("ok", f"{name} starts, and reads its secret.")


def _supabase(values: Values) -> Iterator[Finding]:
    url, key = values["SUPABASE_URL"], values[STORAGE_KEY]
    keys = _get(values.get("HYROX_JWKS_URL") or f"{url}/auth/v1/.well-known/jwks.json")
    if "SUPABASE_JWT_SECRET" in values or (not isinstance(keys, str) and '"kid"' in keys.text):
        yield Finding("ok", "Athletes' tokens can be checked.")
    else:
        fix = "Move the project to JWT signing keys, or deploy with SUPABASE_JWT_SECRET set."
        why = keys if isinstance(keys, str) else "the project publishes none"
        yield Finding("problem", f"No key to check tokens with: {why}.", fix)
    buckets = _get(f"{url}/storage/v1/bucket", apikey=key, authorization=f"Bearer {key}")
    if isinstance(buckets, str):
        yield Finding("problem", f"Storage: {buckets}", f"Check {STORAGE_KEY}. {REDEPLOY}")
    else:
        yield Finding("ok", "Storage takes the secret key.")


def _work(worker_url: str) -> Iterator[Finding]:
    with connect(worker_url) as worker:
        ((chunks, foreign, dead, late),) = worker.execute(_STATE, {"embedder": OPENAI_SMALL})
    if foreign:
        text = f"{foreign} shared chunks have another embedder's vectors."
        yield Finding("warning", text, "Run `hyrox-coach knowledge reindex` with OPENAI_API_KEY.")
    if chunks:
        yield Finding("ok", f"The shared knowledge has {chunks} chunks.")
    else:
        yield Finding("problem", "There is no shared knowledge to search.", REDEPLOY)
    if late:
        yield Finding("problem", f"Jobs waiting over 20 minutes: {late}.", "See the workers' logs.")
    if dead:
        fix = "See last_error in private.jobs."
        yield Finding("warning", f"Jobs given up in the last day: {dead}.", fix)


def _model_arms(worker_url: str) -> dict[str, str]:
    with connect(worker_url) as worker:
        rows = worker.execute(_MODEL_ARMS).fetchall()
    return {str(arm): f"the experiment {name}" for name, arm in rows if arm != DEFAULT_MODEL}


def _as_owner(project: HostedProject, stack: Stack, values: Values) -> Iterator[Finding]:
    entries = database.nudge_entries(stack.urls.get("ingest", ""), values[NUDGE])
    with connect(project.owner_url) as owner:
        yield from check_schema(owner, REDEPLOY)
        if not database.can_nudge(owner):
            text = "Without pg_net and Vault, an upload waits up to a minute."
            yield Finding("warning", text, f"Enable both in the dashboard. {REDEPLOY}")
        elif database.vault_holds(owner, entries):
            yield Finding("ok", "Vault holds the nudge's address and secret.")
        else:
            yield Finding(
                "problem", "Vault's nudge address or secret is not this stack's.", REDEPLOY
            )
        for table in database.unpublished_tables(owner):
            fix = f"alter publication supabase_realtime add table public.{table};"
            yield Finding("warning", f"Realtime does not publish {table}.", fix)
