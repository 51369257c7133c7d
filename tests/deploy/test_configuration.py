import json
import os

import boto3
import pytest

from hyrox_cli.deployment import artifacts
from hyrox_cli.deployment.configuration import password_of, pooler_url, seen_by, settle
from hyrox_cli.deployment.layout import FUNCTIONS
from hyrox_cli.deployment.sam import MAX_UNZIPPED_BYTES, checked_sizes
from hyrox_cli.local.hosted import HostedProject
from hyrox_cli.local.processes import free_port
from hyrox_coach.core.errors import CoachError, Misconfigured, Unavailable
from hyrox_coach.core.providers import secrets
from hyrox_coach.core.providers.secrets import instance_settings

POOLER = "aws-0-eu-west-1.pooler.supabase.com"
PROJECT = HostedProject(
    "https://abc.supabase.co", f"postgresql://postgres.abc:p%40@{POOLER}:5432/postgres"
)
KEYS = {"SUPABASE_SECRET_KEY": "sb_secret_1", "OPENAI_API_KEY": "sk-1", "FIREWORKS_API_KEY": "fw-1"}


def test_functions_log_in_as_their_own_roles_through_the_transaction_pooler():
    url = settle({}, PROJECT, KEYS)["HYROX_APP_DATABASE_URL"]
    assert (
        url
        == f"postgresql://hyrox_app.abc:{password_of(url)}@{POOLER}:6543/postgres?sslmode=require"
    )
    assert pooler_url(f"{PROJECT.owner_url}?sslmode=verify-full").endswith("?sslmode=verify-full")
    with pytest.raises(CoachError, match="IPv6"):
        pooler_url("postgresql://postgres:p@db.abc.supabase.co:5432/postgres")


def test_a_later_deployment_keeps_what_it_is_not_told_to_change():
    laptop = KEYS | {"HYROX_CHAT_BASE_URL": "http://localhost:11434", "HYROX_NUDGE_SECRET": "weak"}
    first = settle({}, PROJECT, laptop, assignments=["HYROX_CORS_ORIGINS=https://a.test/?b=c"])
    assert "HYROX_CHAT_BASE_URL" not in first
    assert len(first["HYROX_NUDGE_SECRET"]) > 40
    assert settle(first, PROJECT, {}) == first

    later = settle(first, PROJECT, {"OPENAI_API_KEY": "sk-2\n"}, removals=["FIREWORKS_API_KEY"])
    assert later | {"FIREWORKS_API_KEY": "fw-1"} == first | {"OPENAI_API_KEY": "sk-2"}
    assert "FIREWORKS_API_KEY" not in later
    rotated = settle(first, PROJECT, {}, rotate=True)
    changed = {name.removeprefix("HYROX_") for name in first if first[name] != rotated[name]}
    assert changed == {"APP_DATABASE_URL", "WORKER_DATABASE_URL", "NUDGE_SECRET"}


def test_a_function_sees_only_its_own_keys():
    values = settle({"HYROX_RETIRED_KEY": "old"}, PROJECT, KEYS)

    def who_sees(name):
        return {function.name for function in FUNCTIONS if name in seen_by(function, values)}

    assert who_sees("FIREWORKS_API_KEY") == {"chat_stream", "summarize"}
    assert who_sees("HYROX_NUDGE_SECRET") == {"ingest"}
    assert "chat_stream" not in who_sees("SUPABASE_SECRET_KEY") | who_sees(
        "HYROX_WORKER_DATABASE_URL"
    )
    assert who_sees("HYROX_RETIRED_KEY") == set()
    assert len(who_sees("SUPABASE_URL")) == len(FUNCTIONS)
    assert "p%40" not in json.dumps(values)


@pytest.mark.parametrize(
    ("assignment", "reason"),
    [
        ("HYROX_CHAT_MODLE=x", "Did you mean HYROX_CHAT_MODEL"),
        ("HYROX_CHAT_MODEL", "NAME=VALUE"),
        ("OPENAI_API_KEY=sk-3", "in the environment"),
        ("HYROX_NUDGE_SECRET=x", "--rotate"),
        ("HYROX_POOL_SIZE=9", "template.yaml"),
        ("HYROX_CHAT_PER_DAY=many", "HYROX_CHAT_PER_DAY: "),
        ("HYROX_TURN_TIMEOUT_S=600", "at most 240"),
        ("HYROX_RERANKER=local", "does not run on Lambda"),
    ],
)
def test_a_setting_that_would_break_the_deployment_is_refused(assignment, reason):
    with pytest.raises(CoachError, match=reason):
        settle({}, PROJECT, KEYS, assignments=[assignment])


def test_missing_keys_and_another_project_are_refused():
    with pytest.raises(CoachError, match=r"SUPABASE_SECRET_KEY .* OPENAI_API_KEY"):
        settle({}, PROJECT, {})
    with pytest.raises(CoachError, match="This stack serves"):
        settle({"SUPABASE_URL": "https://other.supabase.co"}, PROJECT, KEYS)


def test_an_instance_reads_its_secret_and_keeps_it_out_of_the_environment(aws, monkeypatch):
    stored = {
        "OPENAI_API_KEY": "sk-1",
        "HYROX_POOL_SIZE": "9",
        "HYROX_CHAT_PER_DAY": 7,
        "NEWER": "x",
    }
    manager = boto3.client("secretsmanager")
    manager.create_secret(Name="s/plan", SecretString=json.dumps(stored))
    monkeypatch.setenv("HYROX_SECRET_ID", "s/plan")
    monkeypatch.setenv("HYROX_POOL_SIZE", "1")
    settings = instance_settings()
    assert (settings.openai_api_key.get_secret_value(), settings.chat_per_day) == ("sk-1", 7)
    assert settings.pool_size == 1
    assert "sk-1" not in os.environ.values()

    manager.put_secret_value(SecretId="s/plan", SecretString="sk-1")
    with pytest.raises(Misconfigured, match="s/plan must be a JSON object"):
        instance_settings()
    monkeypatch.setenv("HYROX_SECRET_ID", "s/none")
    with pytest.raises(Misconfigured, match="cannot read s/none"):
        instance_settings()
    monkeypatch.setattr(secrets, "ATTEMPTS", 1)
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(Unavailable, match="Secrets Manager"):
        instance_settings()


def test_the_build_refuses_a_wrong_vocabulary_and_an_artifact_over_the_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))
    (tmp_path / artifacts.VOCABULARY_FILE).write_text("cut short")
    with pytest.raises(CoachError, match="Correct TIKTOKEN_CACHE_DIR"):
        artifacts.vocabulary()
    for folder in ("CommonLayer", "Plan"):
        (tmp_path / folder).mkdir()
        with (tmp_path / folder / "half").open("wb") as file:
            file.truncate(MAX_UNZIPPED_BYTES // 2)
    with pytest.raises(CoachError, match="plan and the layer take 250 MB"):
        checked_sizes(tmp_path)
