"""A deployment's settings by variable name: what is kept from last time, and who sees what."""

import secrets
from collections.abc import Mapping, Sequence
from typing import get_args
from urllib.parse import parse_qs, urlsplit

from pydantic import SecretStr
from rapidfuzz import process

from hyrox_cli.deployment.layout import (
    APP_DATABASE,
    NUDGE,
    OPENAI_KEY,
    STORAGE_KEY,
    WORKER_DATABASE,
    Function,
)
from hyrox_cli.errors import CommandError
from hyrox_cli.local.hosted import HostedProject, login_url
from hyrox_coach.core.settings import Settings, load_settings, variable_name

Values = dict[str, str]

ROLES = {APP_DATABASE: "hyrox_app", WORKER_DATABASE: "hyrox_worker"}
VARIABLES = {variable_name(name): field for name, field in Settings.model_fields.items()}
SECRET = {name for name, field in VARIABLES.items() if SecretStr in get_args(field.annotation)}
SET_BY_TEMPLATE = {
    "HYROX_EMBEDDING_TIMEOUT_S",
    "HYROX_EXPORT_URL",
    "HYROX_POOL_SIZE",
    "HYROX_QUEUE_URL",
}
# What still fits inside the functions' own timeouts.
LONGEST_S = {
    "HYROX_CHAT_TIMEOUT_S": 120,
    "HYROX_DATABASE_TIMEOUT_S": 10,
    "HYROX_QUERY_EMBEDDING_TIMEOUT_S": 10,
    "HYROX_RERANK_TIMEOUT_S": 30,
    "HYROX_STORAGE_TIMEOUT_S": 120,
    "HYROX_TURN_TIMEOUT_S": 240,
}
_GENERATED = {*ROLES, NUDGE}
_NEEDED = {
    STORAGE_KEY: "the project's secret key (sb_secret_…)",
    OPENAI_KEY: "an OpenAI key, since the local embedder does not run on Lambda",
}
_TRANSACTION_PORT = 6543


def settle(
    stored: Mapping[str, str],
    project: HostedProject,
    environment: Mapping[str, str],
    *,
    assignments: Sequence[str] = (),
    removals: Sequence[str] = (),
    rotate: bool = False,
) -> Values:
    """Only keys come from the environment, where a laptop's other settings would do harm."""
    if stored.get("SUPABASE_URL", project.url) != project.url:
        raise CommandError(
            f"This stack serves {stored['SUPABASE_URL']}, but SUPABASE_URL is {project.url}. "
            "Correct it, or choose another --stack."
        )
    keys = {name: key for name in SECRET - _GENERATED if (key := environment.get(name, "").strip())}
    values = {**stored, **keys, **dict(map(_assignment, assignments))}
    for name in removals:
        values.pop(_known(name), None)
    values["SUPABASE_URL"] = project.url
    values.setdefault("HYROX_JWT_ISSUER", f"{project.url}/auth/v1")
    pooler = pooler_url(project.owner_url)
    for name, role in ROLES.items():
        kept = None if rotate else password_of(values.get(name, ""))
        values[name] = login_url(pooler, role, kept or secrets.token_urlsafe(32))
    if rotate or NUDGE not in values:
        values[NUDGE] = secrets.token_urlsafe(32)
    _check(values)
    return values


def seen_by(function: Function, values: Mapping[str, str]) -> Values:
    """A name that is no setting any longer may have been a secret, so nobody sees it."""
    allowed = (VARIABLES.keys() - SECRET) | set(function.secrets)
    return {name: value for name, value in values.items() if name in allowed}


def password_of(url: str) -> str | None:
    return urlsplit(url).password


def pooler_url(owner_url: str) -> str:
    """Where Lambda should connect: in transaction mode, and never in the clear."""
    parts = urlsplit(owner_url)
    host = parts.hostname or ""
    if host.startswith("db.") and host.endswith(".supabase.co"):
        raise CommandError(
            "DATABASE_URL is the project's direct address, which is IPv6 and out of Lambda's "
            "reach. Use the session pooler's address, from Connect in the Supabase dashboard."
        )
    if not host.endswith(".pooler.supabase.com"):
        return owner_url
    query = parts.query
    if "sslmode" not in parse_qs(query):
        query = f"{query}&sslmode=require".lstrip("&")
    netloc = f"{parts.netloc.rpartition('@')[0]}@{host}:{_TRANSACTION_PORT}"
    return parts._replace(netloc=netloc, query=query).geturl()


def _known(name: str) -> str:
    if name not in VARIABLES:
        match = process.extractOne(name.upper(), sorted(VARIABLES))
        raise CommandError(f"{name} is not a setting. Did you mean {match and match[0]}?")
    return name


def _assignment(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not value:
        raise CommandError("--set takes NAME=VALUE. To go back to a default, use --unset NAME.")
    if _known(name) in _GENERATED:
        raise CommandError(f"{name} is generated. Use --rotate to have a new one.")
    if name in SECRET:
        raise CommandError(f"{name} is a secret. Put it in the environment, not after --set.")
    if name in SET_BY_TEMPLATE:
        raise CommandError(f"{name} differs between functions, and is set in template.yaml.")
    return name, value


def _check(values: Values) -> None:
    if missing := [f"{name} to {what}" for name, what in _NEEDED.items() if name not in values]:
        raise CommandError(f"Set {', and '.join(missing)}.")
    load_settings(values)
    if values.get("HYROX_RERANKER") == "local":
        raise CommandError("The local reranker does not run on Lambda. Use fireworks or none.")
    for name, longest_s in LONGEST_S.items():
        if float(values.get(name, 0)) > longest_s:
            raise CommandError(f"{name} may be at most {longest_s}, to end before Lambda does.")
