"""Earlier proposals and where each stands, which the history's text does not say."""

from collections.abc import Sequence
from datetime import date

from hyrox_coach.chat.engine import EarlierProposal, is_stale
from hyrox_coach.chat.prompting.tokens import clip

_MOST, _TOKENS_EACH = 5, 60


def list_proposals(proposals: Sequence[EarlierProposal], today: date) -> str:
    live = [p for p in proposals if not (p.withheld or is_stale(p.proposed_on, today))]
    return "\n".join(
        f"- {each.state}, action_id {each.id}"
        f"{', in your last answer' if each.in_last_answer else ''}: "
        + clip(f"{each.shown['title']}: {'; '.join(each.shown['details'])}", _TOKENS_EACH)
        for each in live[-_MOST:]
    )
