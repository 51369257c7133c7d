from hyrox_cli.migrate import connect
from hyrox_coach.core import database as store
from hyrox_coach.core.database import Database


async def test_a_thawed_instance_does_not_use_the_connection_it_had(database, monkeypatch):
    pool = Database(database.app_url, pool_size=1, timeout_s=10)

    async def backend():
        return (await pool.as_service().one("select pg_backend_pid() as pid"))["pid"]

    try:
        before = await backend()
        assert await backend() == before
        with connect(database.owner_url) as owner:
            owner.execute("select pg_terminate_backend(%s, 5000)", (before,))
        monkeypatch.setattr(store, "STALE_AFTER_S", 0)
        assert await backend() != before
    finally:
        await pool.close()
