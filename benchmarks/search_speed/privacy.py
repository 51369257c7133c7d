"""One athlete owns 30 of the private chunks. Who finds them, and by which way in?"""

import json
from uuid import UUID, uuid4

from hyrox_cli.migrate import Connection
from hyrox_coach.chat.engine import Question
from hyrox_coach.chat.service.conversation import ask
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.knowledge.retrieval.query import SearchQuery
from hyrox_coach.knowledge.service.search import search_knowledge

OWNER, STRANGER = UUID(int=0), UUID(int=1)

# Athlete 0 gets a copy of the first 30 shared chunks, and 1,000 others share the rest.
_DEAL = """
    insert into auth.users (id, email)
    select lpad(to_hex(n), 32, '0')::uuid, n || '@example.com' from generate_series(0, 1000) n;
    insert into public.document_uploads (id, user_id, path, name)
    select id, id, 'notes', 'notes' from auth.users;
    insert into public.user_knowledge_chunks (user_id, document_id, fingerprint, source_document,
        title, content, terms, embedder, embedding)
    select athlete, athlete, fingerprint, 'notes', 'notes', content, terms, embedder, embedding
    from public.knowledge_chunks, cast(fingerprint as integer) n,
        cast(lpad(to_hex(case when n < 30 then 0 else 1 + n % 1000 end), 32, '0') as uuid) athlete;
"""


def deal_private_chunks(owner: Connection) -> None:
    if not owner.execute("select from public.user_knowledge_chunks limit 1").rowcount:
        owner.execute(_DEAL)
        owner.execute("vacuum analyze public.user_knowledge_chunks")


async def report_privacy(owner: Connection, runtime: Runtime) -> None:
    query = "select 'mine-' || id, content from public.user_knowledge_chunks where user_id = %s"
    chunks = {str(key): str(text) for key, text in owner.execute(query, (OWNER,))}
    print(f"\n| Of {len(chunks)} chunks, found by | Their owner | A stranger |\n|---|---|---|")
    found = [
        await _reached(owner, Caller.signed_in(who, runtime), list(chunks.values()))
        for who in (OWNER, STRANGER)
    ]
    for way in found[0]:
        print(f"| {way} |", " | ".join(str(len(each[way] & chunks.keys())) for each in found), "|")


async def _reached(owner: Connection, athlete: Caller, texts: list[str]) -> dict[str, set[str]]:
    """The ids that an athlete gets by asking for each text's last words."""
    reached: dict[str, set[str]] = {"Search": set(), "Chat": set(), "SQL function": set()}
    for words in (" ".join(text.split()[-25:]) for text in texts):
        passages = await search_knowledge(athlete, SearchQuery(words, scope="mine"))
        reached["Search"] |= {passage.id for passage in passages}
        function = "select 'mine-' || id from public.match_user_documents(%s)"
        reached["SQL function"] |= _as_the_data_api(owner, athlete.id, function, words)
        question = Question(uuid4().hex, "question", f"What do my notes say about: {words}")
        async for _ in await ask(athlete, question):
            pass
    cited = "select unnest(chunk_ids) as id from public.conversation_messages"
    reached["Chat"] = {row["id"] for row in await athlete.sql.all(cited)}
    await athlete.sql.run("delete from public.conversation_sessions")
    table = "select 'mine-' || id from public.user_knowledge_chunks"
    return reached | {"The table, as the Data API": _as_the_data_api(owner, athlete.id, table)}


def _as_the_data_api(owner: Connection, user_id: UUID, query: str, *params: str) -> set[str]:
    with owner.transaction():
        owner.execute(
            """select set_config('role', 'authenticated', true),
                set_config('request.jwt.claim.sub', %s, true),
                set_config('request.jwt.claims', %s, true)""",
            (str(user_id), json.dumps({"sub": str(user_id)})),
        )
        return {str(key) for (key,) in owner.execute(query, params)}
