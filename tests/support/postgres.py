"""A real, throwaway Postgres with Supabase Lite's schemas, and cheap databases in it."""

import itertools
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from psycopg import sql

from hyrox_cli.local.home import Secrets
from hyrox_cli.local.lite import Lite
from hyrox_cli.local.postgres import OWNER, Cluster, allow_login
from hyrox_cli.local.processes import free_port
from hyrox_cli.migrate import apply_migrations, connect

FAST_AND_UNSAFE = {
    "fsync": "off",
    "synchronous_commit": "off",
    "full_page_writes": "off",
    "max_connections": "200",
}
GRANT_EVERYTHING = """
    grant all on all tables in schema public to anon, authenticated, service_role;
    grant all on all sequences in schema public to anon, authenticated, service_role;
    grant all on all functions in schema public to anon, authenticated, service_role;
"""


@dataclass(frozen=True)
class Db:
    name: str
    owner_url: str
    app_url: str
    worker_url: str


class TemporaryCluster:
    def __init__(self, cluster: Cluster, secrets: Secrets):
        self._cluster = cluster
        self._secrets = secrets
        self._numbers = itertools.count(1)
        self._template: str | None = None

    def create_database(
        self, name: str | None = None, *, migrated: bool = True, grant_everything: bool = False
    ) -> Db:
        """Without `migrated`, it has only the auth and storage schemas and the API roles."""
        template = self._migrated_template() if migrated else "postgres"
        db = self._clone(template, name or f"test_{next(self._numbers)}")
        if grant_everything:
            with connect(db.owner_url) as connection:
                connection.execute(GRANT_EVERYTHING)
        return db

    def copy_database(self, original: Db) -> Db:
        """Nothing may be connected to `original`."""
        return self._clone(original.name, f"test_{next(self._numbers)}")

    def _migrated_template(self) -> str:
        if self._template is None:
            db = self._clone("postgres", f"migrated_{next(self._numbers)}")
            apply_migrations(db.owner_url)
            with connect(db.owner_url) as connection:
                allow_login(connection, "hyrox_app", self._secrets.app_password)
                allow_login(connection, "hyrox_worker", self._secrets.worker_password)
            self._template = db.name
        return self._template

    def _clone(self, template: str, name: str) -> Db:
        url, secrets = self._cluster.url, self._secrets
        statement = sql.SQL("create database {} template {} strategy file_copy")
        with connect(url(OWNER, secrets.owner_password, "template1")) as connection:
            connection.execute(statement.format(sql.Identifier(name), sql.Identifier(template)))
        return Db(
            name,
            owner_url=url(OWNER, secrets.owner_password, name),
            app_url=url("hyrox_app", secrets.app_password, name),
            worker_url=url("hyrox_worker", secrets.worker_password, name),
        )


@contextmanager
def temporary_cluster() -> Iterator[TemporaryCluster]:
    secrets = Secrets()
    with tempfile.TemporaryDirectory(prefix="hyrox-postgres-") as name:
        folder = Path(name)
        cluster = Cluster(folder / "postgres", free_port(), secrets.owner_password)
        cluster.create(durable=False)
        server = cluster.program(folder / "postgres.log", FAST_AND_UNSAFE)
        try:
            server.start()
            server.wait_until_ready()
            Lite(folder / "lite", free_port(), cluster, secrets).create_schemas()
            yield TemporaryCluster(cluster, secrets)
        finally:
            server.stop()
