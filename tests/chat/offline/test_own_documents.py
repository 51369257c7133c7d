"""Answers from what the athlete uploaded, and from search with no embedder."""

from hyrox_coach.core.errors import Unavailable

from tests.support.knowledge import add_private

PLAN = """- Monday: 8 km easy run
- Tuesday: sled push, 6 x 25 m at 130 kg
- Wednesday: rest
- Thursday: 5 x 1 km at 4:40"""
NOTES = (
    "Gels with caffeine upset my stomach in Berlin [3]. Maurten was fine. ![](http://a.test/b.png)"
)


async def test_a_plan_is_quoted_for_the_day_asked(service, athlete):
    await add_private(service.runtime, athlete.id, "plan.md", PLAN)
    reply = await athlete.ask("what does my plan say for Thursday?")

    assert "From your document" in reply.text
    assert "5 x 1 km at 4:40" in reply.text
    assert "Monday" not in reply.text
    assert [source["filename"] for source in reply.sources] == ["plan.md"]


async def test_a_load_in_a_plan_is_not_mistaken_for_the_race_load(service, athlete):
    await add_private(service.runtime, athlete.id, "plan.md", PLAN)
    reply = await athlete.ask("how heavy is the sled push in my plan?")

    assert "130 kg" in reply.text
    assert "152 kg" not in reply.text


async def test_a_document_is_found_unasked_and_brings_no_markers_or_images(service, athlete):
    await add_private(service.runtime, athlete.id, "notes.txt", NOTES)
    reply = await athlete.ask("which gels upset my stomach in Berlin?")

    assert "> Gels with caffeine upset my stomach in Berlin." in reply.text
    assert "a.test" not in reply.text


async def test_keywords_choose_the_sentences_when_the_embedder_is_down(
    service, athlete, monkeypatch
):
    async def fail(texts):
        raise Unavailable("The embedder is down.")

    monkeypatch.setattr(service.runtime.embedder, "embed", fail)
    reply = await athlete.ask("What do Pro women push on the sled, and how should I pace it?")

    assert "152 kg" in reply.text
    assert "Pace the sled push" in reply.text
