import json

import pytest

from hyrox_coach.athletes.service.account_export import REMOVE_EXPORT
from hyrox_coach.core.jobs.service import Worker
from hyrox_coach.retention import service as retention
from hyrox_coach.retention.service import Cleared, apply_retention

from tests.knowledge.uploads.storage_server import service_with_storage

NOTHING = Cleared(0, 0, 0, 0, 0)


@pytest.fixture
async def gym(cluster):
    async with service_with_storage(cluster.create_database()) as service:
        yield service


async def test_what_is_old_goes_and_what_is_recent_stays(gym, monkeypatch, capsys):
    monkeypatch.setattr(retention, "KEYS_AT_ONCE", 2)
    monkeypatch.setenv("POWERTOOLS_METRICS_NAMESPACE", "HyroxCoach")
    me = (await gym.sign_up()).id
    gym.as_owner(f"""
        insert into private.idempotency_keys (user_id, key, fingerprint, created_at)
        select '{me}', days, '', now() - make_interval(days => days)
        from generate_series(29, 35, 2) days;
        insert into coach_logs (user_id, function, step, inputs, success, duration_ms, created_at)
        select '{me}', days, '', '{{}}', true, 1, now() - make_interval(days => days)
        from unnest(array[89, 91]) days;
        insert into private.jobs (kind, key, run_after, dead_at) values
          ('x', 'long dead', now() - interval '32 days', now() - interval '31 days'),
          ('x', 'dead', now() - interval '30 days', now() - interval '29 days'),
          ('x', 'waiting', now() - interval '1 hour', null);
        insert into conversation_sessions (user_id, id, title) values ('{me}', 'c', '');
        insert into conversation_messages
          (user_id, session_id, id, role, turn, status, content, heartbeat_at) values
          ('{me}', 'c', 'lost', 'assistant', 1, 'running', 'Half an', now() - interval '1 minute'),
          ('{me}', 'c', 'live', 'assistant', 2, 'running', '', now()),
          ('{me}', 'c', 'done', 'assistant', 3, 'complete', '', now() - interval '1 day');
    """)

    def left(query):
        return [tuple(row.values()) for row in gym.as_owner(query)]

    assert await apply_retention(gym.runtime) == Cleared(1, 0, 1, 3, 1)
    assert left("select key from private.idempotency_keys") == [("29",)]
    assert left("select function from coach_logs") == [("89",)]
    assert left("select key from private.jobs order by key") == [("dead",), ("waiting",)]
    assert left("select status, content from conversation_messages order by turn") == [
        ("failed", "Half an"),
        ("running", ""),
        ("complete", ""),
    ]
    (record,) = (
        json.loads(line) for line in capsys.readouterr().out.splitlines() if "_aws" in line
    )
    assert record["AbandonedAnswers"] == [1]
    assert 3600 <= record["LongestJobWaitSeconds"][0] < 7200
    assert await apply_retention(gym.runtime) == NOTHING


async def test_an_old_account_export_is_removed_unless_a_job_has_it_in_hand(gym, capsys):
    lost, dead, in_hand, fresh = [(await gym.sign_up()).id for _ in range(4)]
    for owner in (lost, dead, in_hand):
        gym.storage.put("athlete-exports", f"{owner}/account.zip", b"zip")
    gym.storage.put("athlete-imports", f"{lost}/log.csv", b"csv")
    gym.as_owner(f"""
        set session_replication_role = replica;
        update storage.objects set updated_at = now() - interval '2 days';
        insert into private.jobs (user_id, kind, key, run_after, dead_at) values
          ('{dead}', '{REMOVE_EXPORT.name}', 'account.zip', now(), now()),
          ('{in_hand}', '{REMOVE_EXPORT.name}', 'account.zip', now() + interval '2 hours', null)
    """)
    gym.storage.put("athlete-exports", f"{fresh}/account.zip", b"zip")

    assert (await apply_retention(gym.runtime)).account_exports == 2
    assert await Worker(gym.runtime, [REMOVE_EXPORT]).run_due() == {"done": 2}
    kept = {f"{in_hand}/account.zip", f"{fresh}/account.zip", f"{lost}/log.csv"}
    assert {path for _, path in gym.storage.files} == kept
    assert "_aws" not in capsys.readouterr().out
