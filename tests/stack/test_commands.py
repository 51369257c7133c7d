"""The commands against a running stack."""

import os
import socket
import subprocess

import pytest

from hyrox_cli.connect import demo_client, running_settings
from hyrox_cli.local.home import Home
from hyrox_cli.migrate import connect
from hyrox_cli.terminal.summary import FIRST_QUESTION

from tests.support.stack import COMMAND, Stack, running_stack


def test_the_start_ends_with_a_question_that_gets_a_cited_answer(stack):
    assert f'ask "{FIRST_QUESTION}"' in stack.start_output
    answer = stack.run("ask", FIRST_QUESTION).stdout
    assert "152 kg" in answer
    assert "\nSources\n[" in answer


def test_the_printed_token_opens_the_demo_athletes_plan(stack):
    headers = {"authorization": f"Bearer {stack.run('token').stdout.strip()}"}
    plan = stack.anonymous().get("/v1/plans/current", headers=headers).raise_for_status().json()
    assert plan["weeks"][-1]["workouts"][-1]["type"] == "race"


def test_chat_in_a_pipe_keeps_one_conversation(stack):
    lines = "How heavy is the Pro men's wall ball?\nHow far is the row?\n"
    answers = stack.run("chat", input=lines).stdout
    assert "9 kg" in answers
    with_both = "select 1 from conversation_messages group by session_id having count(*) = 4"
    assert stack.sql(with_both)


def test_chat_in_a_pipe_takes_a_pasted_result_whole(stack):
    paste = "Division\tHYROX\nWorkout summary\nRunning 1\t00:04:20\nSkiErg\t00:04:31\n"
    paste += "Running 2\t00:04:50\nSled Push\t00:03:01\n"
    answers = stack.run("chat", input=f"{paste}How far is the row?\n").stdout
    assert answers.count("No language model") == 2


def test_chat_lifts_a_safety_hold(stack):
    holds = "select 1 from safety_holds natural join athlete_profiles where display_name = %s"
    assert "/cleared" in stack.run("ask", "I have chest pain").stdout
    assert stack.sql(holds, ("Demo athlete",))
    stack.run("chat", input="/cleared\n")
    assert not stack.sql(holds, ("Demo athlete",))


def test_other_commands_get_the_servers_settings_and_the_demo_athlete(stack, monkeypatch):
    monkeypatch.setitem(os.environ, "HYROX_HOME", str(stack.home))
    monkeypatch.setitem(os.environ, "OPENAI_API_KEY", "set after the start")
    settings = running_settings()
    assert settings.openai_api_key is None
    assert "//hyrox_app:" in settings.app_database_url.get_secret_value()
    with demo_client() as api:
        profile = api.get("/v1/profile").json()
    assert (profile["display_name"], profile["division"]) == ("Demo athlete", "open")


def test_a_second_up_says_that_it_is_running(stack):
    assert "already running" in stack.run("up").stdout
    other_options = stack.run("up", "--detach", "--port", "1", check=False)
    assert other_options.returncode == 1
    assert f"already running at {stack.status['api_url']}" in other_options.stderr


def test_up_outlives_the_reader_of_its_output(stack):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [COMMAND, "up", "--detach"], env=stack.environment, stdout=writing, check=False
    )
    os.close(writing)
    assert result.returncode == 0


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = Stack(tmp_path).run("up", "--port", str(port), check=False)
    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr


def test_doctor_finds_only_what_is_wrong(stack):
    stack.sql("create table public.forgotten (id int)")
    try:
        result = stack.run("doctor", check=False)
    finally:
        stack.sql("drop table public.forgotten")
    problems = [line for line in result.stdout.splitlines() if line.startswith("PROBLEM")]
    assert problems == ["PROBLEM  Table forgotten has no row security."]
    assert "Search: working." in result.stdout
    assert result.returncode == 1


def as_a_project(stack):
    secrets = Home(stack.home).secrets()
    return {
        "SUPABASE_URL": stack.status["supabase_url"],
        "DATABASE_URL": stack.status["database_url"],
        "SUPABASE_SECRET_KEY": secrets.secret_key,
        "SUPABASE_JWT_SECRET": secrets.jwt_secret,
    }


@pytest.mark.parametrize("command", ["up --port 0", "knowledge add README.md", "invoke summarize"])
def test_no_command_changes_the_embedder_of_an_existing_project(stack, tmp_path, command):
    openai = {"OPENAI_API_KEY": "unused", "OPENAI_BASE_URL": stack.status["api_url"]}
    second = Stack(tmp_path, as_a_project(stack) | openai)
    result = second.run(*command.split(), check=False)
    assert result.returncode == 1
    assert "unset OPENAI_API_KEY" in result.stderr


def test_up_uses_an_existing_project_and_leaves_its_passwords_alone(stack, tmp_path):
    passwords = "select rolpassword from pg_authid where rolname in ('hyrox_app', 'hyrox_worker')"
    before = stack.sql(passwords)
    with running_stack(tmp_path, **as_a_project(stack)) as second:
        assert "202 kg" in second.run("ask", "-", input="Pro men\nsled push weight?").stdout
        with connect(Home(tmp_path).running().settings["app_database_url"]) as connection:
            assert connection.execute("show statement_timeout").fetchone() == ("8s",)
            assert connection.execute("select user_id from athlete_profiles").fetchall() == []
    assert not (tmp_path / "postgres").exists()
    assert stack.sql(passwords) == before
