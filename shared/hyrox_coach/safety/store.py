"""The safety hold. It is read with the profile."""

from collections.abc import Sequence

from hyrox_coach.core.database import Sql


async def save_hold(sql: Sql, flags: Sequence[str]) -> None:
    await sql.run(
        """
        insert into public.safety_holds as hold (flags) values (%s)
        on conflict (user_id) do update
        set flags = array(select distinct unnest(hold.flags || excluded.flags) order by 1)
        """,
        (list(flags),),
    )


async def delete_hold(sql: Sql) -> None:
    await sql.run("delete from public.safety_holds")
