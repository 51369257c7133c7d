import pytest

from hyrox_coach.safety import content
from hyrox_coach.safety.content import safety_reply
from hyrox_coach.safety.engine.red_flags import RED_FLAGS, screen


@pytest.mark.parametrize("flag", RED_FLAGS, ids=lambda flag: flag.kind)
def test_every_kind_has_a_short_reply_that_leads_with_its_action(flag):
    reply = safety_reply([flag])
    assert reply.text.startswith(f"**{reply.action}**")
    assert reply.urgency == flag.urgency
    assert len(reply.text.split()) < 150
    if flag.urgency == "emergency":
        assert "now" in reply.action
        assert "emergency" in reply.text


def test_a_lesser_flag_is_named_without_softening_the_call():
    reply = safety_reply(screen("I'm dizzy and my chest hurts"))
    assert reply.title == "Chest pain or pressure"
    assert "dizziness" in reply.text
    assert "next few days" not in reply.text


def test_a_crisis_line_does_not_replace_the_call_for_a_physical_emergency():
    reply = safety_reply(screen("I feel suicidal and I have chest pain"))
    assert "988" in reply.text
    assert "call emergency services now" in reply.text


def test_a_reply_needs_a_flag():
    with pytest.raises(ValueError, match="at least one"):
        safety_reply(())


@pytest.mark.parametrize(
    ("wording", "cause"),
    [("closing = ", "cannot be read"), ('closing = "x"\n[kinds]', "no wording for: self_harm")],
)
def test_broken_wording_names_its_fault(monkeypatch, wording, cause):
    monkeypatch.setattr(content, "read_content", lambda name: wording)
    content._wording.cache_clear()
    with pytest.raises(ValueError, match=cause):
        safety_reply(RED_FLAGS[:1])
