"""What to work on: the assessment's scores, and a first piece of advice for each weak area."""

from collections.abc import Sequence

from hyrox_coach.chat.offline.skill import Reply, cited, table
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.text import join_words
from hyrox_coach.knowledge.content import load_intents
from hyrox_coach.knowledge.engine.assessment import (
    AREA_NAMES,
    focus_themes,
    score_areas,
    weak_areas,
)
from hyrox_coach.knowledge.retrieval.query import SearchQuery, is_general
from hyrox_coach.knowledge.service.search import search_knowledge
from hyrox_coach.knowledge.store.assessments import load_assessment
from hyrox_coach.language.excerpts import split_units
from hyrox_coach.language.wording import Part

_ABOUT_WEAKNESS = (
    r"weak\w*|(?:work|working|focus|focusing) on|priorit\w+|assessment|holding me back"
)
_ABOUT_GAINS = r"improv\w+|better|faster|fitter|quicker"
_NOT_TAKEN = (
    "I don't know your weak areas yet. Take the six-question assessment, tell me your weakest "
    "station, or paste a race result, and I will say where to start."
)


async def answer_weak_areas(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    general = [part for part in parts if is_general(part.text, load_intents())]
    asked = [part for part in general if part.has(f"{_ABOUT_WEAKNESS}|{_ABOUT_GAINS}")]
    if not asked:
        return []
    taken = await load_assessment(turn.caller.sql)
    scores = score_areas(taken.answers) if taken else {}
    themes = focus_themes(weak_areas(scores), turn.profile.weak_stations)
    if not themes and not any(part.has(_ABOUT_WEAKNESS) for part in asked):
        # The knowledge base has general advice on getting faster.
        return []
    if not themes and not scores:
        return [Reply(_NOT_TAKEN, asked)]

    rows = [(AREA_NAMES[area], f"{score} / 100") for area, score in scores.items()]
    blocks = [table(("Your assessment", "Score"), rows)] if rows else []
    if not themes:
        lowest = AREA_NAMES[min(scores, key=lambda area: scores[area])].lower()
        blocks.append(f"No area is weak, so keep your training balanced, and watch your {lowest}.")
        return [Reply("\n\n".join(blocks), asked)]
    blocks.append(f"Work on {join_words(f'**{name}**' for name in themes)} first.")
    advice = [await _advice(turn, name, theme) for name, theme in themes.items()]
    blocks.append("\n".join(filter(None, advice)))
    next_step = "Ask me about any of these, or for a workout."
    return [Reply("\n\n".join(filter(None, blocks)), asked, next_step)]


async def _advice(turn: Turn, name: str, theme: str) -> str | None:
    """The opening of the best passage on the theme, which usually states its point."""
    found = await search_knowledge(turn.caller, SearchQuery(theme, scope="shared", limit=6))
    # One day of a plan is no advice on its own.
    for passage in (each for each in found if each.content_type != "training_plan"):
        opening = [unit for unit in split_units(passage.text)[:2] if unit.block == 0]
        sentences = [u.text for u in opening if u.kind == "sentence" and u.text.endswith(".")]
        if sentences:
            return f"- **{name}:** {cited(' '.join(sentences), turn.cite(passage))}"
    return None
