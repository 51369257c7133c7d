import pytest

from hyrox_coach.content.files import BUILT_IN, read_content
from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.safety import content
from hyrox_coach.safety.content import safety_card, safety_check, safety_reply, screen
from hyrox_coach.safety.engine.red_flags import BY_KIND, RED_FLAGS


@pytest.mark.parametrize("flag", RED_FLAGS, ids=lambda flag: flag.kind)
def test_every_kind_has_a_short_reply_that_leads_with_its_action(flag):
    reply, card = safety_reply([flag]), safety_card([flag])
    assert reply.startswith(f"**{card['action']}**")
    assert card["urgency"] == flag.urgency
    assert len(reply.split()) < 150
    assert "/v1/" not in reply
    assert flag.kind == "unwell" or card["action"] in safety_check([flag])
    if flag.urgency == "emergency":
        assert "now" in card["action"]
        assert "emergency" in reply


def test_a_lesser_flag_is_named_without_softening_the_call():
    flags = screen("I'm dizzy and my chest hurts").sure
    assert safety_card(flags)["title"] == "Chest pain or pressure"
    assert "dizziness" in safety_reply(flags)
    assert "next few days" not in safety_reply(flags)


def test_a_crisis_line_does_not_replace_the_call_for_a_physical_emergency():
    reply = safety_reply(screen("I feel suicidal and I have chest pain").sure)
    assert "988" in reply
    assert "call emergency services now" in reply


def test_a_reply_needs_a_flag():
    with pytest.raises(ValueError, match="at least one"):
        safety_reply(())


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    """Writes a file of a gym's own content folder."""
    caches = (read_content, content._wording, content._signs, screen)
    monkeypatch.setenv("HYROX_CONTENT_DIR", str(tmp_path))
    for each in caches:
        each.cache_clear()
    yield lambda name, text: (tmp_path / name).write_text(text)
    for each in caches:
        each.cache_clear()


def test_a_gyms_wording_stands_and_the_kinds_that_it_lacks_keep_ours(own_file):
    own = '[kinds.chest_pain]\ntitle = "Chest"\naction = "Call 000."\ndetail = "Sit down."'
    own_file("safety.toml", f'closing = "Ask at the desk."\n{own}')

    assert safety_reply([BY_KIND["chest_pain"]]) == "**Call 000.**\n\nSit down.\n\nAsk at the desk."
    assert "paracetamol" in safety_reply([BY_KIND["overdose"]])


def test_a_line_added_to_the_signs_is_screened_for(own_file):
    signs = (BUILT_IN / "signs.toml").read_text()
    opening = '[signs.fever]\nplain = """\n'
    own_file("signs.toml", signs.replace(opening, f"{opening}caught THEN dengue/malaria\n"))

    assert screen("I think I've caught malaria").sure == (BY_KIND["fever"],)
    assert screen("my brother caught malaria years ago").sure == ()


@pytest.mark.parametrize(
    ("name", "fault", "cause"),
    [
        ("safety.toml", ("closing = ", "closing = = "), "safety.toml cannot be read"),
        ("signs.toml", ("{heart company}", "{hart company}"), "hart company"),
        ("signs.toml", (" THEN ", " THAN "), "THAN"),
        ("signs.toml", ("[signs.fever]", "[signs.feever]"), "no reply to feever"),
    ],
)
def test_a_broken_file_names_its_fault(own_file, name, fault, cause):
    own_file(name, (BUILT_IN / name).read_text().replace(*fault))
    with pytest.raises(Misconfigured, match=cause):
        screen("hello")
