"""Schemathesis, seeded: no 5xx, and no reply that breaks the OpenAPI document."""

import os
from datetime import UTC, datetime, timedelta

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from hyrox_cli.functions import ROUTERS
from hyrox_coach.core.web.app import create_app

SCHEMA = schemathesis.openapi.from_dict(create_app(ROUTERS).openapi())
OPERATIONS = [found.ok() for found in SCHEMA.get_all_operations()]
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", "8"))


def athlete_with_a_plan(stack):
    athlete = stack.sign_up()
    race_date = str(datetime.now(UTC).date() + timedelta(weeks=6))
    athlete.http.patch("/v1/profile", json={"division": "open", "gender": "female"})
    athlete.http.post("/v1/plans", json={"race_date": race_date}).raise_for_status()
    return athlete


@pytest.fixture(scope="module")
def fuzzed_athlete(stack):
    """Shared, so that what one operation stores is read by the next."""
    return athlete_with_a_plan(stack)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_an_operation_keeps_to_its_schema(stack, fuzzed_athlete, operation):
    ends_the_account = operation.label == "DELETE /v1/account"
    athlete = athlete_with_a_plan(stack) if ends_the_account else fuzzed_athlete
    headers = {"authorization": athlete.http.headers["authorization"]}

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def call(case):
        case.call_and_validate(base_url=stack.status["api_url"], headers=headers, checks=CHECKS)

    call()
