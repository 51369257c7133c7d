"""Confirming a proposal from `ask` and `chat`, against a running stack."""

import os
import pty
import subprocess

import pytest

from hyrox_cli.connect import demo_client

from tests.support.stack import COMMAND

INJURY = "I have injured my knee"


@pytest.fixture
def injuries(stack, monkeypatch):
    """Reads the demo athlete's injured areas, and leaves none behind."""
    monkeypatch.setitem(os.environ, "HYROX_HOME", str(stack.home))
    with demo_client() as api:
        yield lambda: [each["area"] for each in api.get("/v1/profile").json()["injuries"]]
        api.patch("/v1/profile", json={"injuries": []}).raise_for_status()


def test_ask_in_a_pipe_prints_a_command_that_confirms(stack, injuries):
    answer = stack.run("ask", INJURY).stdout
    assert "(nothing is saved yet)" in answer
    assert injuries() == []
    subprocess.run(["/bin/sh", "-c", answer.splitlines()[-1]], env=stack.environment, check=True)
    assert injuries() == ["knee"]


def test_ask_with_yes_confirms(stack, injuries):
    assert "Confirmed: " in stack.run("ask", "--yes", INJURY).stdout
    assert injuries() == ["knee"]


@pytest.mark.parametrize(("typed", "saved"), [(b"y\n", ["knee"]), (b"\n", [])])
def test_ask_on_a_terminal_asks(stack, injuries, typed, saved):
    ours, theirs = pty.openpty()
    command = [COMMAND, "ask", INJURY]
    with subprocess.Popen(command, env=stack.environment, stdin=theirs, stdout=theirs) as process:
        os.close(theirs)
        shown = b""
        while b"[y/N]" not in shown:
            shown += os.read(ours, 4096) or pytest.fail(shown.decode())
        assert injuries() == []
        os.write(ours, typed)
    os.close(ours)
    assert (process.returncode, injuries()) == (0, saved)


@pytest.mark.parametrize(
    ("typed", "status", "saved"),
    [
        ("/confirm", 0, ["knee"]),
        ("/confirm\n/undo", 0, []),
        ("/decline\n/confirm", 1, []),
        ("/undo\n/confirm", 1, ["knee"]),
        ("yes\n/decline", 1, ["knee"]),
        ("yes\n/undo", 0, []),
    ],
)
def test_chat_settles_a_proposal(stack, injuries, typed, status, saved):
    result = stack.run("chat", input=f"{INJURY}\n{typed}\n", check=False)
    assert (result.returncode, injuries()) == (status, saved), result.stdout + result.stderr
