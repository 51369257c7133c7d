"""Earlier proposals and the ids that tools gave, which the history's text does not say."""

from collections.abc import Sequence
from datetime import date

from hyrox_coach.chat.engine import EarlierProposal, Mention, is_stale
from hyrox_coach.chat.prompting.tokens import clip

_MOST, _TOKENS_EACH, _TITLE_TOKENS = 5, 60, 15


def list_proposals(proposals: Sequence[EarlierProposal], today: date) -> str:
    live = [p for p in proposals if not (p.withheld or is_stale(p.proposed_on, today))]
    return "\n".join(
        f"- {each.state}, action_id {each.id}"
        f"{', in your last answer' if each.in_last_answer else ''}: "
        + clip(f"{each.shown['title']}: {'; '.join(each.shown['details'])}", _TOKENS_EACH)
        for each in live[-_MOST:]
    )


def list_mentions(mentions: Sequence[Mention]) -> str:
    return "\n".join(
        f"- {each.name} {each.id}: {each.date or 'undated'}, {clip(each.title, _TITLE_TOKENS)}"
        for each in mentions
    )
