"""Taking the assessment, which also writes it into the athlete's private knowledge."""

from collections.abc import Mapping

from hyrox_coach.core.caller import Caller
from hyrox_coach.knowledge.engine.assessment import (
    AREA_NAMES,
    WEAK_AREA_KEY,
    WEAK_BELOW,
    Taken,
    describe_area,
    score_areas,
)
from hyrox_coach.knowledge.service.notes import index_note
from hyrox_coach.knowledge.store.assessments import load_assessment, save_assessment
from hyrox_coach.knowledge.store.chunks import Chunk
from hyrox_coach.knowledge.store.notes import save_note


async def take_assessment(caller: Caller, answers: Mapping[str, int]) -> Taken:
    title = "Assessment"
    chunks = [
        Chunk(
            source_document=title,
            title=title,
            section_title=AREA_NAMES[area],
            content=describe_area(area, answers),
            content_type="assessment",
            metadata={"area": area, "score": score, WEAK_AREA_KEY: score < WEAK_BELOW},
        )
        for area, score in score_areas(answers).items()
    ]
    note = await index_note(caller, "assessment", title, chunks)
    taken = Taken(answers, caller.runtime.now())
    async with caller.sql.transaction() as sql:
        await save_assessment(sql, taken)
        await save_note(sql, note)
    return taken


async def latest_assessment(caller: Caller) -> Taken | None:
    return await load_assessment(caller.sql)
