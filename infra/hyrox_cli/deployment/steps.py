"""A deployment as a list of steps. Listing them changes nothing, and each can be repeated."""

import asyncio
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import psycopg

from hyrox_cli.deployment import project as database
from hyrox_cli.deployment.addresses import app_addresses
from hyrox_cli.deployment.aws import WHOLE, Aws, Stack
from hyrox_cli.deployment.configuration import ROLES, Values, password_of, seen_by, settle
from hyrox_cli.deployment.layout import FUNCTIONS, NUDGE, Architecture
from hyrox_cli.deployment.sam import Sam
from hyrox_cli.errors import CommandError
from hyrox_cli.local.hosted import HostedProject
from hyrox_cli.migrate import apply_migrations, pending_migrations
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.settings import load_settings
from hyrox_coach.knowledge.service.library import load_starter_knowledge


@dataclass(frozen=True)
class Choices:
    """What is left out stays as the last deployment had it."""

    urls_file: Path
    capacity: str | None = None
    architecture: Architecture | None = None
    alarm_email: str | None = None
    assignments: Sequence[str] = ()
    removals: Sequence[str] = ()
    rotate: bool = False


@dataclass(frozen=True)
class Step:
    text: str
    run: Callable[[], str | None]
    """Returns anything that the operator should know."""


class Deployment:
    """Without `aws` it takes this for the first deployment, and its steps cannot be run."""

    def __init__(self, project: HostedProject, aws: Aws | None, sam: Sam, choices: Choices) -> None:
        self._project, self._aws, self._sam, self._choices = project, aws, sam, choices
        self._stack = aws.stack() if aws else None
        self._stored = aws.read_secret(WHOLE) if aws else {}
        self._values = settle(
            self._stored,
            project,
            os.environ,
            assignments=choices.assignments,
            removals=choices.removals,
            rotate=choices.rotate,
        )
        self._publishable_key = os.environ.get("SUPABASE_PUBLISHABLE_KEY") or None
        key = self._publishable_key or ""
        if key.startswith("sb_secret_") or key == self._values["SUPABASE_SECRET_KEY"]:
            raise CommandError("SUPABASE_PUBLISHABLE_KEY holds a secret key. Apps would get it.")
        if choices.urls_file.is_dir() or not os.access(choices.urls_file.parent, os.W_OK):
            raise CommandError(f"Cannot write {choices.urls_file}. Choose another --urls-file.")
        earlier = self._stack.parameters if self._stack else {}
        self._capacity = choices.capacity or earlier.get("Capacity", "small")
        self._architecture = choices.architecture or cast(
            Architecture, earlier.get("Architecture", "arm64")
        )

    def steps(self) -> list[Step]:
        """A failed build changes nothing, and a password is stored before it is set."""
        with self._project.connect() as owner:
            pending = len(pending_migrations(owner))
        stale = self._stale_secrets()
        names = sorted({*self._stored, *self._values})
        changed = [name for name in names if self._stored.get(name) != self._values.get(name)]
        secrets = f"Write {len(stale)} secrets" + (f": {', '.join(changed)}" if changed else "")
        passwords = "Set" if self._has_new_passwords else "Confirm"
        verb = "Update" if self._stack else "Create"
        return [
            Step(f"Build the layer and the functions for {self._architecture}", self._build),
            Step(f"Apply {pending} migrations to {self._project.url}", self._migrate),
            Step(secrets, lambda: self._write_secrets(stale)),
            Step(f"{passwords} the passwords of hyrox_app and hyrox_worker", self._set_passwords),
            Step(f"{verb} the stack, with {self._capacity} capacity", self._deploy_stack),
            Step("Put the upload trigger's address and secret in Vault", self._fill_vault),
            Step("Bring the starter knowledge up to date", self._load_knowledge),
            Step(f"Write the app's URLs to {self._choices.urls_file}", self._write_urls),
        ]

    @property
    def _cloud(self) -> Aws:
        assert self._aws, "only a dry run goes without AWS"
        return self._aws

    @property
    def _has_new_passwords(self) -> bool:
        before, after = self._stored, self._values
        return any(password_of(before.get(name, "")) != password_of(after[name]) for name in ROLES)

    def _stale_secrets(self) -> dict[str, Values]:
        wanted = {WHOLE: self._values} | {f.name: seen_by(f, self._values) for f in FUNCTIONS}
        aws = self._aws
        return {name: v for name, v in wanted.items() if not aws or aws.read_secret(name) != v}

    def _deployed(self) -> Stack:
        if not (self._stack and self._stack.urls):
            raise CommandError("The stack has no URLs. See its events in CloudFormation.")
        return self._stack

    def _build(self) -> str:
        largest = max(self._sam.build(self._architecture).values())
        return f"The largest is {largest // 2**20} MB with the layer."

    def _migrate(self) -> None:
        apply_migrations(self._project.owner_url)

    def _write_secrets(self, stale: dict[str, Values]) -> None:
        for name, values in stale.items():
            self._cloud.write_secret(name, values)

    def _set_passwords(self) -> None:
        with self._project.connect() as owner:
            try:
                database.set_passwords(owner, self._values, changed=self._has_new_passwords)
            except psycopg.Error as error:
                raise CommandError(f"DATABASE_URL must log in as postgres: {error}") from error

    def _deploy_stack(self) -> None:
        aws, email = self._cloud, self._choices.alarm_email
        parameters = {
            "Capacity": self._capacity,
            "Architecture": self._architecture,
            "SettingsVersion": aws.secret_version(WHOLE),
            **({} if email is None else {"AlarmEmail": email}),
        }
        self._sam.deploy(aws.stack_name, aws.region, parameters, first=self._stack is None)
        self._stack = aws.stack()

    def _fill_vault(self) -> str | None:
        entries = database.nudge_entries(self._deployed().urls["ingest"], self._values[NUDGE])
        with self._project.connect() as owner:
            if not database.can_nudge(owner):
                return "Skipped: without pg_net and Vault, an upload waits up to a minute."
            try:
                database.write_vault(owner, entries)
            except psycopg.Error as error:
                raise CommandError(f"Vault refused: {error.diag.message_primary}") from error
        return None

    def _load_knowledge(self) -> None:
        async def load(runtime: Runtime) -> None:
            try:
                await load_starter_knowledge(runtime)
            finally:
                await runtime.close()

        asyncio.run(load(Runtime(load_settings(self._values))))

    def _write_urls(self) -> str:
        stack = self._deployed()
        addresses = app_addresses(self._project.url, self._publishable_key, stack.urls)
        self._choices.urls_file.write_text(json.dumps(addresses, indent=2) + "\n")
        return f"Training exports go to HYROX_EXPORT_URL={stack.outputs.get('ExportUrl')}"
