"""Settings from Secrets Manager, which keeps them out of a function's environment."""

import json
import os

from hyrox_coach.core.errors import Misconfigured, Unavailable
from hyrox_coach.core.settings import Settings, load_settings

SECRET_VARIABLE = "HYROX_SECRET_ID"
TIMEOUT_S = 2
ATTEMPTS = 2


def instance_settings() -> Settings:
    """The environment, and for what it leaves unset, the secret that HYROX_SECRET_ID names."""
    secret_id = os.environ.get(SECRET_VARIABLE)
    stored = _read(secret_id) if secret_id else {}
    return load_settings({name: v for name, v in stored.items() if not os.environ.get(name)})


def _read(secret_id: str) -> dict[str, object]:
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError, ClientError
    from botocore.session import Session

    config = Config(
        connect_timeout=TIMEOUT_S,
        read_timeout=TIMEOUT_S,
        retries={"mode": "standard", "total_max_attempts": ATTEMPTS},
    )
    try:
        client = Session().create_client("secretsmanager", config=config)
        text = client.get_secret_value(SecretId=secret_id).get("SecretString", "")  # type: ignore[attr-defined]
    except (BotoCoreError, ClientError) as error:
        code = error.response["Error"].get("Code") if isinstance(error, ClientError) else None
        if code in ("ResourceNotFoundException", "AccessDeniedException"):
            raise Misconfigured(
                f"{SECRET_VARIABLE}: cannot read {secret_id} ({code}). Run `hyrox-coach deploy`."
            ) from error
        raise Unavailable(
            "Secrets Manager did not answer. Try again in a moment.", code="secrets_unavailable"
        ) from error
    return parse_secret(secret_id, text)


def parse_secret(secret_id: str, text: str) -> dict[str, object]:
    try:
        stored = json.loads(text)
    except ValueError:
        # The error would carry the text.
        stored = None
    if not isinstance(stored, dict):
        raise Misconfigured(f"The secret {secret_id} must be a JSON object of settings by name.")
    return stored
