"""Proposals and safety checks in the terminal, against a stand-in for the API."""

import json

import httpx
import pytest

from hyrox_cli.errors import CommandError
from hyrox_cli.terminal.conversation import Conversation
from hyrox_cli.terminal.text import plain_console


def card(part, action_id, **data):
    return {"type": f"data-{part}", "data": {"title": action_id, "action_id": action_id, **data}}


def proposal(action_id, *details):
    return card("proposal", action_id, kind="workout-log", details=details)


CHECK = card("safety-check", "Chest pain", flags=["chest_pain"], action="Call an ambulance.")


class Coach:
    def __init__(self):
        self.parts, self.answer, self.posted, self.marks, self.refusal = [], [], [], {}, None
        api = httpx.Client(base_url="http://coach.test", transport=httpx.MockTransport(self._reply))
        self._conversation = Conversation(api, plain_console(), offer_commands=True)
        self.actions = self._conversation.actions

    def shows(self, *parts):
        self.answer = [*parts, {"type": "finish"}]
        self.parts += parts
        self._conversation.say("Hello")

    def _reply(self, request):
        if request.url.path == "/v1/chat":
            return httpx.Response(
                200, text="".join(f"data: {json.dumps(e)}\n" for e in self.answer)
            )
        if request.method == "GET":
            cards = [p["data"] | self.marks.get(p["data"]["action_id"], {}) for p in self.parts]
            return httpx.Response(200, json={"messages": [{"parts": [{"data": c} for c in cards]}]})
        if self.refusal:
            return httpx.Response(409, json={"detail": self.refusal})
        action_id, verb = request.url.path.split("/")[-2:]
        self.posted.append(f"{verb} {action_id}")
        return httpx.Response(200, json={"kind": "any", "card": {"title": action_id}})


@pytest.fixture
def coach():
    return Coach()


def test_a_proposal_shows_what_it_would_save_as_text(coach, capsys):
    coach.shows(proposal("Log this", "Run, 5 km", "[red]x\x1b[2J\n▸ Saved"))
    assert capsys.readouterr().out == (
        "\n? Log this  (nothing is saved yet)\n    Run, 5 km\n    [red]x[2J ▸ Saved\n"
        "Type /confirm to save or /decline to drop it.\n"
    )


def test_undo_takes_neither_a_waiting_proposal_nor_the_save_before_it(coach):
    coach.shows(card("race", "saved"))
    coach.shows(proposal("run"))
    with pytest.raises(CommandError, match="not saved"):
        coach.actions.undo()
    assert coach.posted == []
    coach.actions.settle(None, confirm=False)
    coach.actions.undo()
    assert coach.posted == ["decline run", "undo saved"]


def test_undo_goes_by_when_a_thing_was_saved(coach):
    coach.shows(proposal("run"))
    coach.shows(card("race", "race"))
    coach.actions.settle(None, confirm=True)
    coach.actions.undo()
    assert coach.posted == ["confirm run", "undo run"]


def test_a_number_picks_the_proposal_that_was_shown_with_it(coach, capsys):
    coach.shows(proposal("corrected since"))
    coach.shows(proposal("a"), proposal("b"), proposal("c"))
    assert "? 2. b" in capsys.readouterr().out
    coach.actions.settle(1, confirm=False)
    coach.actions.settle(3, confirm=True)
    coach.actions.settle(None, confirm=True)
    with pytest.raises(CommandError, match="No proposal is waiting"):
        coach.actions.settle(None, confirm=True)
    assert coach.posted == ["decline a", "confirm c", "confirm b"]


@pytest.mark.parametrize("mark", ["confirmed", "undone"])
def test_what_was_settled_in_words_cannot_be_declined(coach, mark):
    coach.shows(proposal("run"))
    coach.marks["run"] = {mark: True}
    with pytest.raises(CommandError, match="No proposal is waiting"):
        coach.actions.settle(None, confirm=False)
    assert coach.posted == []


def test_a_refused_proposal_gives_the_cause_and_is_not_a_save(coach):
    coach.shows(proposal("run"))
    coach.refusal = "Things have changed."
    with pytest.raises(CommandError, match="have changed"):
        coach.actions.settle(None, confirm=True)
    with pytest.raises(CommandError, match="not saved"):
        coach.actions.undo()


@pytest.mark.parametrize("in_words", [False, True])
def test_a_confirmed_check_is_a_hold_that_undo_does_not_lift(coach, capsys, in_words):
    coach.shows(CHECK)
    shown = capsys.readouterr().out
    assert "put training on hold  (nothing is saved yet)" in shown
    assert "If this is happening now: Call an ambulance." in shown
    assert "/cleared" not in shown
    if in_words:
        coach.marks["Chest pain"] = {"confirmed": True}
    else:
        coach.actions.settle(None, confirm=True)
        assert "Training is on hold" in capsys.readouterr().out
    with pytest.raises(CommandError, match="/cleared"):
        coach.actions.undo()
    assert "undo Chest pain" not in coach.posted
