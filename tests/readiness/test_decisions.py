from datetime import UTC, datetime, timedelta

import pytest

from hyrox_coach.core.decisions.service import purge, record_decision
from hyrox_coach.core.errors import Conflict


async def decide(athlete, inputs, error=None):
    async with record_decision(athlete, "engine", "step", inputs) as decision:
        if error:
            raise error
        decision.outputs = {"weight_kg": 60}


async def test_a_decision_is_logged_with_its_inputs_and_outputs(athlete):
    await decide(athlete.caller, {"reps": 5, "cycle_phase": "luteal"})
    (log,) = await athlete.rows("coach_logs")
    assert (log["function"], log["step"], log["success"]) == ("engine", "step", True)
    assert (log["inputs"], log["outputs"]) == ({"reps": 5}, {"weight_kg": 60})


async def test_a_failure_is_logged_by_its_code_and_outlives_its_transaction(athlete):
    with pytest.raises(Conflict):
        async with athlete.caller.transaction() as inside:
            await decide(inside, {}, Conflict("Private words", code="safety_hold"))
    logs = await athlete.rows("coach_logs")
    assert [(log["success"], log["error"]) for log in logs] == [(False, "safety_hold")]


async def test_a_log_that_cannot_be_written_fails_nothing(athlete):
    await decide(athlete.caller, {"unwritable": object()})
    assert await athlete.rows("coach_logs") == []


async def test_the_purge_deletes_only_what_is_past_retention(athlete, service, monkeypatch):
    retention = service.runtime.settings.log_retention_days
    for age in (retention + 1, retention - 1):
        then = datetime.now(UTC) - timedelta(age)
        with monkeypatch.context() as patch:
            patch.setattr(service.runtime, "now", lambda then=then: then)
            await decide(athlete.caller, {"age": age})
    assert await purge(service.runtime) >= 1
    assert [log["inputs"]["age"] for log in await athlete.rows("coach_logs")] == [retention - 1]
