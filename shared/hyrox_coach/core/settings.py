"""Every setting, read from the environment. `docs/settings.md` describes them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from hyrox_coach.core.errors import Misconfigured

FIREWORKS_URL = "https://api.fireworks.ai/inference/v1"
KIMI = "accounts/fireworks/models/kimi-k3p1-pro"
MEGABYTE = 1024 * 1024

T = TypeVar("T")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HYROX_",
        env_ignore_empty=True,
        validate_by_name=True,
        frozen=True,
        hide_input_in_errors=True,
    )

    # Supabase
    supabase_url: str | None = Field(None, validation_alias="SUPABASE_URL")
    supabase_secret_key: SecretStr | None = Field(None, validation_alias="SUPABASE_SECRET_KEY")
    jwt_secret: SecretStr | None = Field(None, validation_alias="SUPABASE_JWT_SECRET")
    jwt_issuer: str | None = None
    jwks_url: str | None = None
    app_database_url: SecretStr | None = None
    worker_database_url: SecretStr | None = None
    pool_size: int = Field(2, ge=1)
    database_timeout_s: float = Field(10, gt=0)

    # Chat
    fireworks_api_key: SecretStr | None = Field(None, validation_alias="FIREWORKS_API_KEY")
    chat_base_url: str | None = None
    chat_api_key: SecretStr | None = None
    chat_model: str = KIMI
    analysis_model: str | None = None
    chat_reasoning_effort: str = "low"
    analysis_reasoning_effort: str = "high"
    chat_temperature: float = Field(0.7, ge=0, le=2)
    answer_tokens: int = Field(4096, ge=1)
    reasoning_tokens: int = Field(8192, ge=0)
    chat_timeout_s: float = Field(60, gt=0)
    turn_timeout_s: float = Field(240, gt=0)

    # Prompt budget, in tokens
    prompt_tokens: int = Field(12_000, ge=1000)
    persona_tokens: int = Field(800, ge=0)
    profile_tokens: int = Field(300, ge=0)
    memory_tokens: int = Field(2000, ge=0)
    knowledge_tokens: int = Field(5000, ge=0)

    # Search
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str | None = Field(None, validation_alias="OPENAI_BASE_URL")
    minilm_dir: Path | None = None
    embedding_timeout_s: float = Field(60, gt=0)
    query_embedding_timeout_s: float = Field(5, gt=0)
    search_candidates: int = Field(50, ge=1, le=1000)
    # Unset, these two take the value calibrated for the embedder in use.
    search_vector_weight: float | None = Field(None, ge=0, le=1)
    search_min_score: float | None = Field(None, ge=0, le=1)
    search_fusion: Literal["score", "rrf"] = "score"
    reranker: Literal["none", "fireworks", "local"] = "none"
    rerank_url: str = f"{FIREWORKS_URL}/rerank"
    rerank_model: str = "accounts/fireworks/models/qwen3-reranker-8b"
    rerank_dir: Path | None = None
    rerank_depth: int = Field(20, ge=1, le=200)
    rerank_timeout_s: float = Field(8, gt=0)

    # Uploads and jobs
    storage_timeout_s: float = Field(60, gt=0)
    # The SQS queue that this function hands its due jobs to. Unset, a polling loop finds them.
    queue_url: str | None = None
    nudge_secret: SecretStr | None = None

    # Training
    # `s3://bucket/prefix`, or a folder.
    export_url: str | None = None
    export_min_examples: int = Field(3, ge=3)
    export_validation_share: float = Field(0.1, ge=0, le=0.5)
    fireworks_account_id: str | None = Field(None, validation_alias="FIREWORKS_ACCOUNT_ID")
    fireworks_base_url: str | None = Field(None, validation_alias="FIREWORKS_BASE_URL")
    tune_base_model: str = KIMI

    # Limits
    chat_per_minute: int = Field(20, ge=0)
    chat_per_day: int = Field(300, ge=0)
    requests_per_minute: int = Field(600, ge=0)
    max_message_chars: int = Field(16_000, ge=1)
    max_body_bytes: int = Field(4 * MEGABYTE, ge=1)
    max_tool_rounds: int = Field(6, ge=0)
    max_document_bytes: int = Field(50 * MEGABYTE, ge=1)
    max_document_pages: int = Field(2000, ge=1)
    max_unpacked_bytes: int = Field(200 * MEGABYTE, ge=1)
    max_documents: int = Field(500, ge=1)
    max_import_bytes: int = Field(50 * MEGABYTE, ge=1)

    # Operations
    cors_origins: str = "*"
    log_retention_days: int = Field(90, ge=1)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"


def variable_name(field: str) -> str:
    alias = Settings.model_fields[field].validation_alias
    return alias if isinstance(alias, str) else f"HYROX_{field.upper()}"


def load_settings(given: Mapping[str, Any] | None = None) -> Settings:
    """`given` is by variable name, and outranks the environment."""
    fields = {variable_name(field): field for field in Settings.model_fields}
    try:
        return Settings(**{fields[name]: v for name, v in (given or {}).items() if name in fields})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        variable = variable_name(name) if name in Settings.model_fields else name
        raise Misconfigured(f"{variable}: {problem['msg']}.") from None


def required(value: T | None, field: str) -> T:
    if value is None:
        raise Misconfigured(f"Set {variable_name(field)}.")
    return value
