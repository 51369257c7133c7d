"""Says where the last answer came from, when the athlete doubts it."""

from collections.abc import Sequence

from hyrox_coach.chat.engine import ChatMessage
from hyrox_coach.chat.exchanges import exchanges_before
from hyrox_coach.chat.offline.reading.own_records import asks_for_source
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.parts import SourcePart, is_source
from hyrox_coach.chat.turn import Turn
from hyrox_coach.language.wording import Part

_NO_SOURCE = "My last answer cited no source."


async def answer_source(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    asking = [part for part in parts if asks_for_source(part)]
    if not (asking and turn.history) or len(asking) < len(parts):
        return []
    answers = (
        exchange.answer
        for exchange in await exchanges_before(turn.caller.sql, turn.chat_id, turn.question_id)
        if not any(map(asks_for_source, exchange.asked))
    )
    lines = "\n".join(dict.fromkeys(map(_line, _cited(next(answers, None)))))
    return [Reply(f"That came from:\n\n{lines}" if lines else _NO_SOURCE, asking)]


def _cited(answer: ChatMessage | None) -> list[SourcePart]:
    if answer is None:
        return []
    numbers = {str(number) for number in answer.metadata.get("cited", ())}
    return [part for part in answer.parts if is_source(part) and part["sourceId"] in numbers]


def _line(source: SourcePart) -> str:
    details = source["providerMetadata"]["hyrox"]
    named = details.get("sources") or ""
    basis = "; ".join(map(str, named)) if isinstance(named, list) else str(named)
    notes = (basis and f"It rests on: {basis.rstrip('.')}.", str(details.get("notice", "")))
    return " ".join(filter(None, (f"- **{source['title']}**.", *notes)))
