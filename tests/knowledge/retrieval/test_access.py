import json

import psycopg
import pytest

from tests.support.api import Service
from tests.support.knowledge import add_private


@pytest.fixture(scope="module", params=[False, True], ids=["own grants", "everything granted"])
async def gym(cluster, request):
    async with Service(cluster.create_database(grant_everything=request.param)) as service:
        service.owner = await service.sign_up()
        await add_private(service.runtime, service.owner.id, "notes.txt", "My achilles hurts.")
        yield service


def through_the_data_api(gym, user_id, query):
    with psycopg.connect(gym.database.owner_url) as connection:
        connection.execute("set local role authenticated")
        connection.execute(
            "select set_config('request.jwt.claim.sub', %s, true),"
            " set_config('request.jwt.claims', %s, true)",
            (str(user_id), json.dumps({"sub": str(user_id)})),
        )
        return connection.execute(query).fetchall()


async def test_the_functions_show_private_chunks_to_their_owner_alone(gym):
    stranger = await gym.sign_up()
    query = """
        select content from match_user_documents('achilles')
        union all select content from hybrid_search('achilles')
    """
    assert through_the_data_api(gym, gym.owner.id, query) == [("My achilles hurts.",)]
    assert through_the_data_api(gym, stranger.id, query) == []
    assert await gym.runtime.worker_db.as_service().all(query) == []
    assert gym.as_owner("select lexeme from private.knowledge_terms") == []


async def test_the_worker_cannot_put_a_private_document_in_the_shared_table(gym):
    columns = (
        "document_id, fingerprint, source_document, title, content, terms, embedder, embedding"
    )
    copy = f"insert into knowledge_chunks ({columns}) select {columns} from user_knowledge_chunks"
    with pytest.raises(psycopg.errors.InsufficientPrivilege, match="row-level security"):
        await gym.runtime.worker_db.as_service().run(copy)


async def test_a_role_with_no_rights_here_can_delete_an_account(gym):
    leaver = await gym.sign_up()
    await add_private(gym.runtime, leaver.id, "notes.txt", "Goodbye.")
    with psycopg.connect(gym.database.owner_url) as connection:
        connection.execute("""
            create role account_admin bypassrls;
            grant usage on schema auth to account_admin;
            grant select, delete on auth.users to account_admin;
            set local role account_admin
        """)
        connection.execute("delete from auth.users where id = %s", (leaver.id,))
        connection.execute("reset role")
        owners = connection.execute("select user_id from user_knowledge_chunks").fetchall()
        connection.rollback()
    assert owners == [(gym.owner.id,)]


async def test_thirty_chunks_among_thousands_are_found_by_their_owner_alone(gym):
    owner, stranger = await gym.sign_up(), await gym.sign_up()
    texts = [f"The locker code for gym number {n} is quokka{n}." for n in range(30)]
    await add_private(gym.runtime, owner.id, "lockers.txt", *texts)
    crowd = await add_private(gym.runtime, stranger.id, "crowd.txt", "The locker code for the gym.")
    gym.as_owner(
        """insert into user_knowledge_chunks (user_id, document_id, fingerprint, source_document,
            title, content, terms, embedder, embedding)
        select user_id, document_id, n, source_document, title, content, terms, embedder, embedding
        from user_knowledge_chunks, generate_series(1, 2000) n where document_id = %s""",
        (crowd.id,),
    )
    try:
        for athlete, count in ((owner, 30), (stranger, 0)):
            found = await athlete.post("/v1/search", json={"query": "locker code", "limit": 100})
            assert found.text.count("quokka") == count
            for source in (
                "match_user_documents('locker', match_count => 99)",
                "user_knowledge_chunks",
            ):
                rows = through_the_data_api(gym, athlete.id, f"select content from {source}")
                assert str(rows).count("quokka") == count
            reply = await athlete.ask("What is the locker code for gym number 7?")
            assert ("quokka7" in json.dumps(reply.events)) == (athlete is owner)
    finally:
        gym.as_owner("delete from auth.users where id = any (%s)", ([owner.id, stranger.id],))
