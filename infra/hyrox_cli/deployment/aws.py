"""What the commands ask of AWS themselves. SAM does the rest."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from hyrox_cli.deployment.configuration import Values
from hyrox_cli.deployment.layout import WITH_URL
from hyrox_cli.errors import CommandError
from hyrox_coach.core.providers.secrets import parse_secret

# Holds every value, for the next deployment. No function can read it.
WHOLE = "deployment"

_STACK_NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9-]{0,39}")
_CONFIG = Config(connect_timeout=10, read_timeout=30, retries={"mode": "standard"})


class NoAwsAccess(CommandError):
    default_code = "no_aws_access"


@dataclass(frozen=True)
class Stack:
    status: str
    parameters: Mapping[str, str]
    outputs: Mapping[str, str]

    @property
    def urls(self) -> dict[str, str]:
        """By function name, without the trailing slash."""
        found = {f.name: self.outputs.get(f"{f.logical_id}Url") for f in WITH_URL}
        return {name: url.rstrip("/") for name, url in found.items() if url}


def checked_stack_name(name: str) -> str:
    if not _STACK_NAME.fullmatch(name):
        raise CommandError("--stack takes up to 40 letters, digits and hyphens, a letter first.")
    return name


class Aws:
    def __init__(self, stack_name: str, region: str | None) -> None:
        # Away from EC2, looking for an instance's role only waits for a timeout.
        os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
        self.stack_name = checked_stack_name(stack_name)
        with _explained():
            session = boto3.Session(region_name=region or os.environ.get("AWS_REGION") or None)
            if session.get_credentials() is None:
                raise NoAwsAccess(
                    "No AWS credentials were found. Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and "
                    "AWS_SECRET_ACCESS_KEY."
                )
            if not session.region_name:
                raise NoAwsAccess("Give --region: the one that the Supabase project is in.")
            self.region = session.region_name
            self._secrets = session.client("secretsmanager", config=_CONFIG)
            self._stacks = session.client("cloudformation", config=_CONFIG)

    def read_secret(self, name: str) -> Values:
        """Empty if there is none."""
        secret_id = f"{self.stack_name}/{name}"
        with _explained():
            try:
                text = self._secrets.get_secret_value(SecretId=secret_id)["SecretString"]
            except self._secrets.exceptions.ResourceNotFoundException:
                return {}
        return {key: str(value) for key, value in parse_secret(secret_id, text).items()}

    def write_secret(self, name: str, values: Values) -> None:
        secret_id, text = f"{self.stack_name}/{name}", json.dumps(values, sort_keys=True)
        with _explained():
            try:
                self._secrets.put_secret_value(SecretId=secret_id, SecretString=text)
            except self._secrets.exceptions.ResourceNotFoundException:
                note = "Written by `hyrox-coach deploy`, which overwrites edits."
                self._secrets.create_secret(Name=secret_id, SecretString=text, Description=note)

    def secret_version(self, name: str) -> str:
        with _explained():
            return self._secrets.get_secret_value(SecretId=f"{self.stack_name}/{name}")["VersionId"]

    def stack(self) -> Stack | None:
        with _explained():
            try:
                (found,) = self._stacks.describe_stacks(StackName=self.stack_name)["Stacks"]
            except ClientError as error:
                if "does not exist" in str(error):
                    return None
                raise
        if found["StackStatus"] == "REVIEW_IN_PROGRESS":
            # A first change set that failed leaves this empty shell, and SAM creates over it.
            return None
        return Stack(
            found["StackStatus"],
            {p["ParameterKey"]: p["ParameterValue"] for p in found.get("Parameters", [])},
            {o["OutputKey"]: o["OutputValue"] for o in found.get("Outputs", [])},
        )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise CommandError(f"AWS: {error}") from error
