"""The terminal's side of the chat stream, against canned replies."""

import io
import json

import httpx
import pytest
from rich.console import Console

from hyrox_cli.errors import CommandError
from hyrox_cli.terminal.answer import AnswerView
from hyrox_cli.terminal.conversation import Conversation
from hyrox_cli.terminal.text import plain_console
from hyrox_coach.core.files.text import decode

FINISH = {"type": "finish", "finishReason": "stop"}


def delta(text):
    return {"type": "text-delta", "id": "t", "delta": text}


def source(number, title, **details):
    metadata = {"hyrox": {"scope": "shared", **details}}
    event = {"type": "source-document", "sourceId": str(number), "title": title}
    return event | {"providerMetadata": metadata}


def talk(*events, then=None):
    """A conversation whose answer arrives a byte at a time, and the paths that it posts to."""
    paths = []

    def body():
        for event in events:
            frame = f": keep-alive\n\ndata: {json.dumps(event, ensure_ascii=False)}\n\n".encode()
            yield from (bytes([byte]) for byte in frame)
        if then:
            raise then
        yield b"data: [DONE]\n\n"

    def answer(request):
        if request.method == "GET":
            return httpx.Response(200, json={"messages": [{"parts": events}]})
        paths.append(request.url.path)
        return httpx.Response(200, content=body() if request.url.path == "/v1/chat" else b"{}")

    api = httpx.Client(base_url="http://coach.test", transport=httpx.MockTransport(answer))
    return Conversation(api, plain_console(), offer_commands=True), paths


def test_a_pipe_gets_the_text_as_written_and_only_the_cited_sources(capsys):
    conversation, _ = talk(
        source(1, "Unused"),
        source(2, "Sled push", section="Pacing"),
        source(10, "plan.pdf", scope="mine", page=3),
        delta("Push **152\u2028kg** [1"),
        delta("0][2]. [7]"),
        FINISH | {"messageMetadata": {"notice": "No model is set."}},
    )
    conversation.say("Sled?")
    assert capsys.readouterr().out == (
        "Push **152\u2028kg** [10][2]. [7]\n\nSources\n[2] Sled push: Pacing\n"
        "[10] plan.pdf, page 3 (your document)\n\nNo model is set.\n"
    )


def test_markup_and_escapes_stay_text(capsys):
    hostile = "[red]x[/] :smile: \x1b]0;title\x07\x9b2J\r\u202e"
    card = {"type": "data-race", "data": {"title": hostile}}
    talk(source(1, hostile), card, delta(f"{hostile} [1]"), FINISH)[0].say("Hi")
    assert capsys.readouterr().out.count("[red]x[/] :smile: ]0;title2J") == 3


def test_a_terminal_gets_rendered_markdown_however_the_text_is_split():
    text = (
        "Go **hard** <your time> &#x202e;[red]\n\n1. One\n\n   more\n2. Two\n\n"
        "```\na\n\nb\n```\n\n| Run | Pace |\n|---|---|\n| 1 | 4:30 |\n\nDone"
    )

    def printed(pieces):
        console = Console(file=io.StringIO(), force_terminal=True, force_interactive=True, width=60)
        blocks = []
        view = AnswerView(console)
        original = console.print

        def record(*things, **options):
            for thing in things:
                for line in getattr(thing, "lines", ()):
                    blocks.append("".join(part.text for part in line).strip())
            original(*things, **options)

        console.print = record
        for piece in pieces:
            view.show(delta(piece))
        view.close()
        return list(filter(None, blocks))

    whole = printed([text])
    assert whole[:4] == ["Go hard <your time> [red]", "1 One", "more", "2 Two"]
    assert whole[-2].split() == ["1", "4:30"]
    assert printed(text) == whole


@pytest.mark.parametrize(
    ("ending", "then", "message"),
    [
        ([], None, "cut off"),
        ([], httpx.ReadError("reset"), "cut off"),
        ([{"type": "error", "errorText": "The model is busy."}, FINISH], None, "model is busy"),
        ([{"type": "abort"}], None, "was stopped"),
        ([{"type": "finish", "finishReason": "length"}], None, "length limit"),
    ],
)
def test_half_an_answer_is_shown_and_reported(capsys, ending, then, message):
    conversation, _ = talk(delta("Start at"), *ending, then=then)
    with pytest.raises(CommandError, match=message):
        conversation.say("Pace?")
    assert capsys.readouterr().out == "Start at\n"


def test_ctrl_c_stops_the_answer_on_the_server():
    conversation, paths = talk(delta("Start at"), then=KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        conversation.say("Pace?")
    assert paths[1].endswith("/stop")


def test_undo_reverses_the_newest_card_once(capsys):
    card = {"type": "data-race", "data": {"title": "Race logged", "action_id": "a1"}}
    conversation, paths = talk(card, FINISH)
    conversation.say("I raced")
    conversation.actions.undo()
    assert paths[1] == "/v1/actions/a1/undo"
    assert "Undone: Race logged" in capsys.readouterr().out
    with pytest.raises(CommandError, match="nothing to undo"):
        conversation.actions.undo()


def test_a_refusal_is_given_in_the_servers_words():
    refuse = httpx.MockTransport(lambda _: httpx.Response(413, json={"detail": "Too long."}))
    api = httpx.Client(base_url="http://coach.test", transport=refuse)
    with pytest.raises(CommandError, match="Too long"):
        Conversation(api, plain_console()).say("x")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_question_is_read_as_it_was_saved(encoding):
    assert decode("Köln’s sled\r\n4×12".encode(encoding)) == "Köln’s sled\n4×12"
