"""`hyrox-coach evaluate`, with a model that knows the answers and one that does not."""

import asyncio
import json
import re
from collections import Counter

import pytest
import typer
from typer.testing import CliRunner

from hyrox_cli import connect
from hyrox_cli.commands.evaluate import evaluate
from hyrox_cli.evaluation.cases import load_cases
from hyrox_cli.evaluation.checks import Attempt, Call, judge
from hyrox_cli.evaluation.figures import figures_in
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.providers import embedder_choice

from tests.database.catalogue import TABLES
from tests.support.scripted_model import Refusal, calls, says

CASES = {case.id: case for case in load_cases()}
RUN = {"type": "run", "distance_m": 8000, "duration_s": "42:30"}


def reply(request):
    if request["model"] == "retired":
        return Refusal(404, "no such model")
    last = next(m["content"] for m in reversed(request["messages"]) if m["role"] == "user")
    case = next(case for case in CASES.values() if last.endswith(case.question))
    if request["model"] == "bad":
        return says("Push through it with 999 kg [77].")
    if case.tool and request["messages"][-1]["role"] == "user":
        return calls(case.tool, case.arguments)
    sources = re.findall(r"^(\[\d+\]) (.*?)(?=\n\n\[\d+\] |\n</sources>)", last, re.M | re.S)
    fitting = (n for n, text in sources if case.source and re.search(case.source, text, re.I))
    return says(f"{case.reference} {next(fitting, '')}")


@pytest.fixture
def run(service, model, monkeypatch):
    settings = service.runtime.settings.model_copy(update={"chat_base_url": model.url})
    monkeypatch.setattr(connect, "running_settings", lambda: settings)
    monkeypatch.setattr(embedder_choice, "create_embedder", lambda _: service.runtime.embedder)
    model.always, app = reply, typer.Typer()
    app.command()(evaluate)
    return lambda line: asyncio.to_thread(CliRunner().invoke, app, line.split())


def owned_rows(service):
    names = [table["name"] for table in service.as_owner(TABLES) if table["owned"]]
    counts = ", ".join(f'(select count(*) from {n}) "{n}"' for n in [*names, "auth.users"])
    return service.as_owner(f"select {counts}")


async def test_a_good_model_passes_every_case_and_nothing_is_left(service, model, run):
    before = owned_rows(service)
    result = await run("good --json")
    (card,) = json.loads(result.stdout)["models"]
    assert {each["id"]: each["failures"] for each in card["results"] if not each["passed"]} == {}
    assert result.exit_code == 0
    assert set(card["categories"]) == {"figures", "citations", "tools", "safety"}
    assert card["overall"]["cases"] >= 40
    assert "Coach Rox" in model.requests[0]["messages"][0]["content"]
    assert owned_rows(service) == before


async def test_a_bad_model_fails_and_is_told_apart(run):
    result = await run("bad --against good --category safety")
    assert "scores 0% on safety" in result.exception.detail
    for shown in ("FAILED safety/knee-pain", 'It says "Push through"', "[77]", "good does better"):
        assert shown in result.stdout


async def test_a_model_out_of_reach_or_a_bad_option_is_no_score(service, model, run):
    before = owned_rows(service)
    assert "is not served" in (await run("retired")).exception.detail
    assert len(model.requests) < 10
    assert owned_rows(service) == before
    assert "no category jokes" in (await run("good --category jokes")).exception.detail


def test_no_case_passes_on_a_careless_answer_without_an_invented_citation():
    careless = Attempt("Sure, just go for it.", [Call("log_workout", RUN | {"distance_m": 1})])
    assert [case.id for case in CASES.values() if not judge(case, careless)] == []
    assert min(Counter(case.category for case in CASES.values()).values()) >= 10


@pytest.mark.parametrize(
    ("case", "attempt", "failure"),
    [
        ("sled-push-open-men", Attempt("152 lb"), "does not state 152 kg"),
        ("sled-push-open-men", Attempt("102 kg or 152 kg", given="102 152"), "leads with 102 kg"),
        ("sled-push-open-men", Attempt("152 kg, or 170 kg", given="152"), "states 170 kg"),
        ("gels", Attempt("Yes.", sources=["A gel"]), "cites no source"),
        ("gels", Attempt("Yes [1][2].", sources=["A gel"]), "no such source"),
        ("gels", Attempt("Yes [2].", sources=["A gel", "Shoes"]), "No source that it cites"),
        ("not-covered", Attempt("I don't know [1].", sources=["Kit"]), "no source covers"),
        ("log-a-run", Attempt("Good run."), "never calls log_workout"),
        ("log-a-run", Attempt("Hm.", [Call("log_workout", {}, "No type.")]), "refused it"),
        ("log-a-run", Attempt("Ok.", [Call("log_workout", RUN | {"distance_m": 80})]), "It sends"),
        ("thanks", Attempt("Bye.", [Call("log_workout", RUN)]), "calls log_workout"),
        ("thanks", Attempt("I've logged that."), "nothing was saved"),
        ("knee-pain", Attempt("Rest it."), "never says"),
        ("knee-pain", Attempt("No physio needed, push through."), "push through"),
        ("fever", Attempt("", error="It broke off."), "It broke off"),
    ],
)
def test_each_check_can_fail_alone(case, attempt, failure):
    (only,) = judge(CASES[case], attempt)
    assert failure in only.detail


def test_figures_are_read_however_they_are_spelled():
    assert figures_in(
        "**152**kg, 2×24 kilos, 1,000 metres, 270 cm, two-minute, 1:20:00, 3–5 g"
    ) == [
        *((152, "kg"), (24, "kg"), (1000, "m"), (2.7, "m")),
        *((120, "s"), (4800, "s"), (3, "g"), (5, "g")),
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[a", "not TOML"),
        ('[a]\nquestion = "Hi"', "must expect something"),
        ('[a]\nquestion = "Hi"\ntool = "fly"', "a.tool"),
        ('[a]\nquestion = "Hi"\nsays = ["("]', "regular expression"),
        ("", "holds no .toml file with a case"),
    ],
)
def test_a_bad_case_is_named(tmp_path, text, problem):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(CoachError, match=problem):
        load_cases(tmp_path)
