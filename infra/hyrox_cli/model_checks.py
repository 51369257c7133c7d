"""Whether the configured models are still served. No call here spends a token."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime
from typing import Any

import httpx
from pydantic import SecretStr

from hyrox_cli.findings import Finding
from hyrox_cli.http import client, reason
from hyrox_coach.core.providers.embedder import OPENAI_SMALL
from hyrox_coach.core.settings import Settings, variable_name

_FIREWORKS_API = "https://api.fireworks.ai"
_OPENAI_API = "https://api.openai.com/v1"
_REFUSED = (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN)
_BILLING = (httpx.codes.PAYMENT_REQUIRED, httpx.codes.PRECONDITION_FAILED)


def check_models(settings: Settings, arms: Mapping[str, str] | None = None) -> Iterator[Finding]:
    """`arms` adds models that experiments use, each with where to change it."""
    models = dict(arms or {})
    for field in ("analysis_model", "chat_model"):
        if model := getattr(settings, field):
            models[model] = variable_name(field)
    if settings.chat_base_url:
        yield from _own_server(settings.chat_base_url, settings.chat_api_key, models)
        models = {}
    elif not settings.fireworks_api_key:
        yield Finding("ok", "No chat model: answers come from the rules table and the guides.")
    if settings.reranker == "fireworks":
        models[settings.rerank_model] = variable_name("rerank_model")
    if key := settings.fireworks_api_key:
        url = settings.fireworks_base_url or _FIREWORKS_API
        yield from (_on_fireworks(url, key, model, setting) for model, setting in models.items())
    if key := settings.openai_api_key:
        yield _embedder(settings.openai_base_url or _OPENAI_API, key)


def _get(url: str, path: str, key: SecretStr | None) -> httpx.Response | None:
    headers = {"authorization": f"Bearer {key.get_secret_value()}"} if key else {}
    try:
        with client(url, timeout=10, headers=headers) as http:
            return http.get(path)
    except (httpx.HTTPError, httpx.InvalidURL):
        return None


def _body(reply: httpx.Response) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _own_server(url: str, key: SecretStr | None, models: Mapping[str, str]) -> Iterator[Finding]:
    if (reply := _get(url, "models", key)) is None:
        fix = "Check the connection and HYROX_CHAT_BASE_URL."
        yield Finding("problem", f"The chat server at {url} does not answer.", fix)
    elif reply.status_code in _REFUSED:
        fix = "Check HYROX_CHAT_API_KEY."
        yield Finding("problem", f"The chat server at {url} refuses the key.", fix)
    elif not reply.is_success:
        fix = "Check HYROX_CHAT_BASE_URL, which usually ends in /v1."
        yield Finding("warning", f"{url} does not list its models: {reason(reply)}", fix)
    else:
        entries = [entry for entry in _body(reply).get("data") or () if isinstance(entry, dict)]
        listed = {str(entry.get("id")).lower() for entry in entries}
        for model, setting in models.items():
            if listed & {model.lower(), f"{model.lower()}:latest"}:
                yield Finding("ok", f"The chat server answers. The model is {model}.")
            else:
                # A server with one model often takes any name.
                text = f"The chat server answers, but does not list {model}."
                yield Finding("warning", text, f"Check {setting}.")


def _on_fireworks(url: str, key: SecretStr, model: str, setting: str) -> Finding:
    """Asks the management API, since the inference API goes on listing retired models."""
    change = f"Choose another model in {setting}."
    deployment = model.partition("#")[2] or (model if "/deployments/" in model else "")
    if (reply := _get(url, f"v1/{deployment or model}", key)) is None:
        return Finding("problem", "Fireworks does not answer.", "Check the connection.")
    if reply.status_code in _REFUSED:
        return Finding(
            "problem", f"Fireworks refuses the key for {model}.", "Check FIREWORKS_API_KEY."
        )
    if reply.status_code in _BILLING:
        return Finding(
            "problem", "The Fireworks account is suspended or unpaid.", "See its billing."
        )
    if reply.status_code == httpx.codes.NOT_FOUND:
        return Finding("problem", f"Fireworks has no {deployment or model}.", change)
    if not (reply.is_success and (found := _body(reply))):
        return Finding("warning", f"Fireworks did not describe {model}: {reason(reply)}")
    if deployment:
        if found.get("state") == "READY":
            return Finding("ok", f"{model} is deployed.")
        return Finding("problem", f"{deployment} is {found.get('state')}, not READY.", change)
    ends = _date(found.get("deprecationDate"))
    if ends and ends <= datetime.now(UTC).date():
        return Finding("problem", f"Fireworks retired {model} on {ends}.", change)
    deployed = any(ref.get("state") == "DEPLOYED" for ref in found.get("deployedModelRefs") or ())
    if not (found.get("supportsServerless") or deployed):
        return Finding("problem", f"Fireworks does not serve {model}.", change)
    if ends:
        return Finding("warning", f"Fireworks retires {model} on {ends}.", change)
    return Finding("ok", f"Fireworks serves {model}.")


def _date(parts: Any) -> date | None:
    """A part that Fireworks leaves open is zero or absent."""
    try:
        return date(parts["year"], parts.get("month") or 1, parts.get("day") or 1)
    except (KeyError, TypeError, ValueError):
        return None


def _embedder(url: str, key: SecretStr) -> Finding:
    if (reply := _get(url, f"models/{OPENAI_SMALL}", key)) is None:
        return Finding("problem", f"{url} does not answer.", "Check the connection.")
    if reply.status_code == httpx.codes.UNAUTHORIZED:
        return Finding("problem", "OpenAI refuses the key.", "Check OPENAI_API_KEY.")
    if reply.is_success:
        return Finding("ok", f"OpenAI serves {OPENAI_SMALL}.")
    # A key that may only embed cannot look models up.
    return Finding("warning", f"Could not look up {OPENAI_SMALL}: {reason(reply)}")
