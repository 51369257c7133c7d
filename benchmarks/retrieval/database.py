"""A Postgres of the benchmark's own, with the local stack's settings and the product's schema."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from hyrox_cli.local.home import Secrets
from hyrox_cli.local.lite import Lite
from hyrox_cli.local.postgres import Cluster, allow_login
from hyrox_cli.local.processes import free_port
from hyrox_cli.migrate import apply_migrations, connect
from hyrox_coach.core.settings import Settings

# These shorten loading, and change nothing for a query.
_NOT_DURABLE = {"fsync": "off", "full_page_writes": "off", "max_wal_size": "8GB"}


@dataclass(frozen=True)
class Scratch:
    owner_url: str
    app_url: str
    worker_url: str

    def settings(self, **changes: Any) -> Settings:
        urls = SecretStr(self.app_url), SecretStr(self.worker_url)
        return Settings(
            app_database_url=urls[0], worker_database_url=urls[1], log_level="ERROR", **changes
        )


@contextmanager
def scratch_database(keep: Path | None) -> Iterator[Scratch]:
    """In the folder `keep`, a later run finds it as this one left it."""
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hyrox-")))
        folder.mkdir(parents=True, exist_ok=True)
        saved = folder / "secrets.json"
        secrets = Secrets(**json.loads(saved.read_text())) if saved.exists() else Secrets()
        cluster = Cluster(folder / "postgres", free_port(), secrets.owner_password)
        cluster.create(durable=False)
        server = cluster.program(folder / "postgres.log", _NOT_DURABLE)
        stack.callback(server.stop)
        server.start()
        server.wait_until_ready()
        if not saved.exists():
            Lite(folder / "lite", free_port(), cluster, secrets).create_schemas()
            apply_migrations(cluster.owner_url)
            with connect(cluster.owner_url) as owner:
                allow_login(owner, "hyrox_app", secrets.app_password)
                allow_login(owner, "hyrox_worker", secrets.worker_password)
            saved.touch(0o600)
            saved.write_text(json.dumps(asdict(secrets)))
        yield Scratch(
            cluster.owner_url,
            cluster.url("hyrox_app", secrets.app_password),
            cluster.url("hyrox_worker", secrets.worker_password),
        )
