"""The writes that wait for the athlete's word."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from hyrox_coach.chat.engine import EarlierProposal, ProposalState
from hyrox_coach.chat.parts import ProposalData
from hyrox_coach.core.database import Sql, jsonb
from hyrox_coach.core.vocabulary import Json

_SELECT = """
    select p.id, p.session_id as chat_id, p.question_id, p.answer_id, p.tool, p.arguments, p.shown,
      p.proposed_on, p.state, q.content as question, a.superseded
    from public.coach_proposals p
    join public.conversation_messages q on (q.session_id, q.id) = (p.session_id, p.question_id)
    join public.conversation_messages a on (a.session_id, a.id) = (p.session_id, p.answer_id)
"""
# What a question can be a reply to: shown in an earlier turn, before the question was first sent.
SELECT_EARLIER = """
    select p.id, p.shown, p.proposed_on, p.state, a.turn = q.turn - 1 as in_last_answer, a.withheld
    from public.coach_proposals p
    join public.conversation_messages a on (a.session_id, a.id) = (p.session_id, p.answer_id)
    join public.conversation_messages q on (q.session_id, q.id) = (p.session_id, %(id)s)
    where p.session_id = %(chat_id)s and not a.superseded
      and a.turn < q.turn and p.created_at < q.created_at
      and (p.state = 'pending' or a.turn = q.turn - 1)
    order by p.created_at desc limit 12
"""


@dataclass(frozen=True)
class Proposal:
    id: UUID
    chat_id: str
    question_id: str
    answer_id: str
    tool: str
    arguments: Json
    shown: ProposalData
    proposed_on: date
    question: str
    state: ProposalState = "pending"
    superseded: bool = False
    """The answer that showed it has been replaced."""


async def for_question(sql: Sql, chat_id: str, question_id: str, tool: str) -> list[Proposal]:
    query = f"""
        {_SELECT} where p.session_id = %s and p.question_id = %s and p.tool = %s
        order by p.created_at desc for update of p
    """
    return [Proposal(**row) for row in await sql.all(query, (chat_id, question_id, tool))]


async def earlier_proposals(sql: Sql, chat_id: str, question_id: str) -> list[EarlierProposal]:
    rows = await sql.all(SELECT_EARLIER, {"chat_id": chat_id, "id": question_id})
    return [EarlierProposal(**row) for row in reversed(rows)]


async def lock_proposal(sql: Sql, proposal_id: UUID) -> Proposal | None:
    row = await sql.first(f"{_SELECT} where p.id = %s for update of p", (proposal_id,))
    return Proposal(**row) if row else None


async def save_proposal(sql: Sql, proposal: Proposal) -> None:
    """Saving one again moves it to the answer that now shows it."""
    query = """
        insert into public.coach_proposals
          (id, session_id, question_id, answer_id, tool, arguments, shown, proposed_on)
        values (%(id)s, %(chat_id)s, %(question_id)s, %(answer_id)s, %(tool)s, %(arguments)s,
          %(shown)s, %(proposed_on)s)
        on conflict (id) do update set answer_id = excluded.answer_id
    """
    documents = {"arguments": jsonb(proposal.arguments), "shown": jsonb(proposal.shown)}
    await sql.run(query, vars(proposal) | documents)


async def settle(sql: Sql, proposal_id: UUID, state: ProposalState) -> None:
    query = "update public.coach_proposals set state = %s where id = %s"
    await sql.run(query, (state, proposal_id))
