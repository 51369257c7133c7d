"""Rules that cfn-lint cannot know."""

import json
import re
import tomllib
from pathlib import Path

import pytest

import hyrox_coach
from hyrox_cli.deployment.addresses import segment_owners
from hyrox_cli.deployment.configuration import LONGEST_S, SECRET, SET_BY_TEMPLATE, VARIABLES
from hyrox_cli.deployment.layout import (
    APP_DATABASE,
    FUNCTIONS,
    OPENAI_KEY,
    STORAGE_KEY,
    WITH_URL,
    WORKER_DATABASE,
    project_root,
)
from hyrox_cli.functions import ROUTERS
from hyrox_coach.core.metrics import Metric
from hyrox_coach.core.providers.secrets import SECRET_VARIABLE

from tests.deploy.template import RESOURCES, TEMPLATE, of_type, properties, resolve

each_function = pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
POOLER_CLIENTS = {"small": 200, "large": 1000}
SDK_ATTEMPTS = 3


def connections(function):
    pools = len({APP_DATABASE, WORKER_DATABASE} & set(function.secrets))
    return pools * int(properties(function)["Variables"]["HYROX_POOL_SIZE"])


def instances(value, capacity):
    return resolve(value, {"Capacity": capacity})


def test_the_template_the_folders_and_the_dependency_groups_name_the_same_functions():
    root = project_root()
    groups = tomllib.loads((root / "pyproject.toml").read_text())["dependency-groups"]
    folders = {path.parent.name for path in root.glob("functions/hyrox_functions/*/handler.py")}
    assert set(of_type("AWS::Serverless::Function")) == {f.logical_id for f in FUNCTIONS}
    assert {function.package for function in FUNCTIONS} == folders
    assert {function.name for function in FUNCTIONS} <= set(groups)


@pytest.mark.parametrize("capacity", POOLER_CLIENTS)
def test_every_instance_at_once_leaves_the_pooler_room(capacity):
    assert max(map(connections, FUNCTIONS)) == 2
    limits = {f: properties(f)["ReservedConcurrentExecutions"] for f in FUNCTIONS}
    most = sum(connections(f) * instances(limit, capacity) for f, limit in limits.items())
    assert most <= 0.95 * POOLER_CLIENTS[capacity]


@each_function
def test_a_role_reaches_only_its_own_secret_and_queue(function):
    declared, role = properties(function), f"{function.logical_id}Role"
    variables = declared["Variables"]
    assert declared["Role"] == {"Fn::GetAtt": [role, "Arn"]}
    assert variables[SECRET_VARIABLE] == {"Fn::Sub": f"${{AWS::StackName}}/{function.name}"}
    (policy,) = RESOURCES[role]["Properties"]["Policies"]
    secret, *others = policy["PolicyDocument"]["Statement"]
    assert secret["Resource"]["Fn::Sub"].endswith(f":${{AWS::StackName}}/{function.name}-??????")
    queues = [s["Resource"]["Fn::GetAtt"][0] for s in others if "sqs:SendMessage" in s["Action"]]
    assert [{"Ref": q} for q in queues] == [v for n, v in variables.items() if "QUEUE" in n]
    assert not any("*" in json.dumps(s["Action"]) or s["Resource"] == "*" for s in others)


def test_no_secret_is_in_the_template_and_deploy_knows_what_is():
    assert "resolve:" not in json.dumps(TEMPLATE)
    declared = {name for function in FUNCTIONS for name in properties(function)["Variables"]}
    assert {n for n in declared if n.startswith("HYROX_")} == {*SET_BY_TEMPLATE, SECRET_VARIABLE}
    assert not declared & SECRET
    assert {name for function in FUNCTIONS for name in function.secrets} == SECRET


@each_function
def test_an_outside_call_ends_before_its_function(function):
    declared = properties(function)
    calls_s = [LONGEST_S["HYROX_DATABASE_TIMEOUT_S"] * 2]
    if OPENAI_KEY in function.secrets:
        calls_s += [SDK_ATTEMPTS * float(declared["Variables"]["HYROX_EMBEDDING_TIMEOUT_S"])]
    if STORAGE_KEY in function.secrets:
        calls_s += [LONGEST_S["HYROX_STORAGE_TIMEOUT_S"]]
    if "FIREWORKS_API_KEY" in function.secrets:
        calls_s += [LONGEST_S["HYROX_TURN_TIMEOUT_S"]]
    assert max(calls_s) + 5 <= declared["Timeout"]
    assert all(VARIABLES[name].default <= longest for name, longest in LONGEST_S.items())


@pytest.mark.parametrize("capacity", POOLER_CLIENTS)
def test_a_queue_outwaits_its_worker_and_has_dead_letters(capacity):
    sources = [
        (properties(function), event["Properties"])
        for function in FUNCTIONS
        for event in properties(function).get("Events", {}).values()
        if event["Type"] == "SQS"
    ]
    assert len(sources) == 2
    for worker, source in sources:
        queue = RESOURCES[source["Queue"]["Fn::GetAtt"][0]]["Properties"]
        assert queue["VisibilityTimeout"] >= 6 * worker["Timeout"]
        assert queue["RedrivePolicy"]["deadLetterTargetArn"]
        assert source["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
        by_queue = instances(source["ScalingConfig"]["MaximumConcurrency"], capacity)
        assert by_queue < instances(worker["ReservedConcurrentExecutions"], capacity)


@each_function
def test_a_function_has_a_url_without_cors_or_else_a_schedule(function):
    declared = properties(function)
    kinds = {event["Type"] for event in declared.get("Events", {}).values()}
    assert ("FunctionUrlConfig" in declared) == (function in WITH_URL) != ("ScheduleV2" in kinds)
    assert "Cors" not in declared.get("FunctionUrlConfig", {})


def test_each_first_segment_has_one_function():
    owners = segment_owners()
    for route in (route for router in ROUTERS for route in router.routes):
        assert route.endpoint.__module__.split(".")[1] == owners[route.path.split("/")[2]]


def test_the_alarms_and_the_dashboard_show_just_what_the_code_emits():
    source = "".join(path.read_text() for path in Path(hyrox_coach.__file__).parent.rglob("*.py"))
    emitted = {Metric[name].value for name in re.findall(r"\bMetric\.([A-Z_]+):", source)}
    body = json.loads(RESOURCES["Dashboard"]["Properties"]["DashboardBody"]["Fn::Sub"])
    lines = [line for widget in body["widgets"] for line in widget["properties"]["metrics"]]
    assert {line[1] for line in lines if line[0] == "HyroxCoach"} == emitted == set(Metric)

    alarms = of_type("AWS::CloudWatch::Alarm")
    assert {a["MetricName"] for a in alarms.values() if "MetricName" in a} <= emitted
    manual = (project_root() / "docs/operations.md").read_text()
    assert [name for name in alarms if f"`{name.removesuffix('Alarm')}`" not in manual] == []
