"""The writes that the coach made for an athlete, each with what undoes it."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from hyrox_coach.core.database import Sql, jsonb

_COLUMNS = "id, tool, arguments, output, card, undo, undone_at is not null as undone"


@dataclass(frozen=True)
class Action:
    id: UUID
    tool: str
    arguments: dict[str, Any]
    output: dict[str, Any]
    card: dict[str, Any]
    undo: dict[str, Any]
    undone: bool = False


async def for_question(sql: Sql, chat_id: str, question_id: str, tool: str) -> list[Action]:
    rows = await sql.all(
        f"""
        select {_COLUMNS} from public.coach_actions
        where session_id = %s and question_id = %s and tool = %s order by created_at for update
        """,
        (chat_id, question_id, tool),
    )
    return [Action(**row) for row in rows]


async def lock_action(sql: Sql, action_id: UUID) -> Action | None:
    query = f"select {_COLUMNS} from public.coach_actions where id = %s for update"
    row = await sql.first(query, (action_id,))
    return Action(**row) if row else None


async def save_action(sql: Sql, chat_id: str, question_id: str, action: Action) -> None:
    documents = map(jsonb, (action.arguments, action.output, action.card, action.undo))
    await sql.run(
        """
        insert into public.coach_actions
          (id, session_id, question_id, tool, arguments, output, card, undo)
        values (%s, %s, %s, %s, %s, %s, %s, %s)
        """,
        (action.id, chat_id, question_id, action.tool, *documents),
    )


async def mark_undone(sql: Sql, action_id: UUID) -> None:
    await sql.run("update public.coach_actions set undone_at = now() where id = %s", (action_id,))


async def delete_action(sql: Sql, action_id: UUID) -> None:
    await sql.run("delete from public.coach_actions where id = %s", (action_id,))


async def tools_that_wrote(sql: Sql) -> set[str]:
    """In any of the athlete's chats. A write that was taken back counts as an `undo`."""
    rows = await sql.all(
        "select distinct case when undone_at is null then tool else 'undo' end as tool "
        "from public.coach_actions"
    )
    return {row["tool"] for row in rows}
