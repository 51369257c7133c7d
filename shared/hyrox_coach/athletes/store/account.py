"""Everything that an athlete owns, whichever tables there are."""

from collections.abc import AsyncIterator

from psycopg.sql import SQL, Identifier

from hyrox_coach.core.database import Sql, Transaction

# A row with a saved prompt can be 100 kB.
_ROWS_AT_ONCE = 200


async def open_own_tables(sql: Transaction) -> dict[str, str]:
    """Each table's name, and a cursor on the athlete's rows that lasts for the transaction."""
    rows = await sql.all("select * from private.open_own_tables()")
    return {row["name"]: row["rows_cursor"] for row in rows}


async def json_lines(sql: Transaction, cursor: str) -> AsyncIterator[list[str]]:
    fetch = SQL("fetch {} from {}").format(_ROWS_AT_ONCE, Identifier(cursor))
    while rows := await sql.all(fetch):
        yield [row["line"] for row in rows]
        if len(rows) < _ROWS_AT_ONCE:
            return


async def document_names(sql: Sql) -> dict[str, str]:
    """By their paths in Storage, which an app may have generated."""
    rows = await sql.all("select path, name from public.document_uploads where user_id is not null")
    return {row["path"]: row["name"] for row in rows}


async def delete_account(sql: Sql) -> list[str]:
    """Also asks for the job that removes the files. Returns the athlete's training exports."""
    exports, _ = await sql.batch(
        ("select export_id from private.training_export_members order by 1", None),
        ("select private.delete_own_account()", None),
    )
    return [row["export_id"] for row in exports]


async def clear_sign_in_log(sql: Sql) -> None:
    await sql.run("select private.clear_own_sign_in_log()")


async def note_files_removed(sql: Sql) -> None:
    await sql.run("select private.own_files_removed()")
