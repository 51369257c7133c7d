"""What `doctor` looks at. Nothing here changes anything, or spends a paid token."""

import os
import shutil
from collections.abc import Iterator

import httpx
import psycopg
from rapidfuzz import process

from hyrox_cli.accounts import SignedIn
from hyrox_cli.findings import Finding
from hyrox_cli.http import client, reason
from hyrox_cli.local.home import Home, Running
from hyrox_cli.local.hosted import HostedProject
from hyrox_cli.migrate import Connection, connect, edited_migrations, pending_migrations
from hyrox_cli.model_checks import check_models
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.settings import Settings, load_settings, variable_name

RESTART = "Run `hyrox-coach down`, then `hyrox-coach up`."
_NOT_SETTINGS = {
    "HYROX_HOME",
    "HYROX_CACHE",
    "HYROX_DATA_DIR",
    "HYROX_CONTENT_DIR",
    "HYROX_API_URL",
}
_GIGABYTE = 1024**3
_UNPROTECTED = "select tablename from pg_tables where schemaname = 'public' and not rowsecurity"
_BYPASSES = "select rolsuper or rolbypassrls from pg_roles where rolname = current_user"


def examine(home: Home) -> Iterator[Finding]:
    yield from _misspelt_variables()
    yield _disk(home)
    try:
        settings = load_settings()
        project = HostedProject.from_environment()
    except CoachError as error:
        yield Finding("problem", error.detail, "Correct or unset it.")
        return
    yield Finding("ok", "The settings are valid.")
    if running := home.running():
        served = Settings(**running.settings)
        yield from _keys_set_too_late(settings, served)
        yield from _database(running.database_url, served, hosted=running.hosted)
        yield from _services(running, home)
        yield from check_models(served)
        return
    yield Finding("warning", "The coach is not running.", "Start it with `hyrox-coach up`.")
    if project:
        yield from _database(project.owner_url, settings, hosted=True)
    yield from check_models(settings)


def _misspelt_variables() -> Iterator[Finding]:
    known = {*map(variable_name, Settings.model_fields), *_NOT_SETTINGS}
    for name in sorted(os.environ.keys() - known):
        if name.startswith("HYROX_"):
            match = process.extractOne(name, sorted(known))
            fix = f"Did you mean {match[0]}?" if match else ""
            yield Finding("warning", f"{name} is not a setting.", fix)


def _disk(home: Home) -> Finding:
    folder = next(path for path in (home.path, *home.path.parents) if os.access(path, os.F_OK))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        return Finding("problem", f"Cannot write to {folder}.", "Set HYROX_HOME to another folder.")
    free_gb = shutil.disk_usage(folder).free / _GIGABYTE
    text = f"{home.path} has {free_gb:.1f} GB free."
    return Finding("ok", text) if free_gb >= 1 else Finding("warning", text, "Free at least 1 GB.")


def _keys_set_too_late(here: Settings, served: Settings) -> Iterator[Finding]:
    for field in ("fireworks_api_key", "openai_api_key", "chat_base_url"):
        if getattr(here, field) not in (None, getattr(served, field)):
            text = f"The coach was started without this shell's {variable_name(field)}."
            yield Finding("warning", text, RESTART)


def _database(owner_url: str, settings: Settings, *, hosted: bool) -> Iterator[Finding]:
    try:
        with connect(owner_url) as connection:
            yield from check_schema(connection, RESTART)
    except psycopg.Error as error:
        fix = "Check DATABASE_URL." if hosted else RESTART
        yield Finding("problem", f"The database does not answer: {error}", fix)
        return
    for field in ("app_database_url", "worker_database_url"):
        if url := getattr(settings, field):
            yield check_login(variable_name(field), url.get_secret_value(), RESTART)


def check_schema(owner: Connection, how_to_migrate: str) -> Iterator[Finding]:
    if pending := pending_migrations(owner):
        yield Finding("problem", f"Migrations not yet applied: {len(pending)}.", how_to_migrate)
    else:
        yield Finding("ok", "The database is migrated.")
    for migration in edited_migrations(owner):
        text = f"{migration.path.name} was edited after it was applied."
        yield Finding("warning", text, "Move the change to a new migration, or start afresh.")
    for (table,) in owner.execute(_UNPROTECTED):
        fix = f"alter table public.{table} enable row level security;"
        yield Finding("problem", f"Table {table} has no row security.", fix)


def check_login(variable: str, url: str, how_to_mend: str) -> Finding:
    try:
        with connect(url) as connection:
            bypasses = connection.execute(_BYPASSES).fetchone() == (True,)
    except psycopg.Error:
        return Finding("problem", f"{variable} cannot log in.", how_to_mend)
    if bypasses:
        fix = "Log in as hyrox_app or hyrox_worker, never as the owner."
        return Finding("problem", f"{variable} bypasses row security.", fix)
    return Finding("ok", f"{variable} logs in under row security.")


def _services(running: Running, home: Home) -> Iterator[Finding]:
    fix = f"See the logs in {home.path / 'logs'}. {RESTART}"
    supabase, key = running.supabase_url, {"apikey": running.demo.api_key}
    requests = {
        "Auth and the API": httpx.Request("GET", f"{running.api_url}/v1/profile"),
        "The Data API": httpx.Request("GET", f"{supabase}/rest/v1/admins?limit=0", headers=key),
        "Storage": httpx.Request("GET", f"{supabase}/storage/v1/bucket", headers=key),
        "Search": httpx.Request("POST", f"{running.api_url}/v1/search", json={"query": "sled"}),
    }
    auth = SignedIn(running.demo)
    for name, request in requests.items():
        try:
            with client(str(request.url), auth=auth) as http:
                request.extensions["timeout"] = http.timeout.as_dict()
                reply = http.send(request)
            failure = None if reply.is_success else reason(reply)
        except (httpx.TransportError, CoachError) as error:
            failure = str(error) or "no answer"
        if failure:
            yield Finding("problem", f"{name}: {failure}", fix)
        else:
            yield Finding("ok", f"{name}: working.")
