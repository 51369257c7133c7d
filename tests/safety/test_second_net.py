from hyrox_coach.safety.content import find_red_flags
from hyrox_coach.safety.engine.red_flags import UNWELL, screen
from hyrox_coach.safety.engine.second_net import SecondNet

# In no case file, so the net has not learned it.
UNFORESEEN = "deep groin pain when i land and now i'm limping even walking"
SMALL_TALK = "Did five 1 km repeats on Tuesday and the sled felt good. " * 6


def test_the_net_catches_what_no_sign_foresees_even_in_a_long_message():
    assert screen(UNFORESEEN) == ()
    assert find_red_flags(UNFORESEEN) == (UNWELL,)
    assert find_red_flags(f"{SMALL_TALK}{UNFORESEEN}. {SMALL_TALK}") == (UNWELL,)
    assert find_red_flags(SMALL_TALK) == ()


def test_a_named_sign_keeps_its_kind():
    assert [flag.kind for flag in find_red_flags("I fainted at the gym")] == ["fainting"]


def test_a_few_words_are_too_little_to_judge():
    flags_everything = SecondNet(bias=1, threshold=0, weights={})
    assert not flags_everything.catches("my chest")
    assert flags_everything.catches("my chest is fine")


async def test_chat_holds_workouts_on_what_the_net_catches(athlete):
    reply = await athlete.ask(UNFORESEEN)

    assert reply.cards("safety")[0]["flags"] == ["unwell"]
    assert (await athlete.get("/v1/profile")).json()["hold"]
