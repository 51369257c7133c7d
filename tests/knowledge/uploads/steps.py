"""What the upload tests do, and look at."""

from hyrox_coach.core.errors import Unavailable

BUCKET = "athlete-documents"
GUIDE = "# Guide\n\n## Grip\n\nUse chalk.\n\n## Feet\n\nShort steps.\n"
PARTS = [f"Part {n}." for n in range(120)]
BOOK = "".join(f"## Heading\n\n{part}\n\n" for part in PARTS)


def upload(gym, athlete, content, name="guide.md", metadata=None, **options):
    gym.storage.put(BUCKET, f"{athlete.id}/{name}", content, metadata, **options)


async def documents(athlete, **params):
    return (await athlete.get("/v1/documents", params=params)).json()["items"]


async def state(athlete):
    (document,) = await documents(athlete)
    return document["status"], document["chunk_count"], document["error"]


async def texts(athlete):
    rows = await athlete.rows("user_knowledge_chunks")
    return [row["content"] for row in sorted(rows, key=lambda row: row["ordinal"])]


async def found(athlete, query):
    return (await athlete.post("/v1/search", json={"query": query})).json()["items"]


async def admin_of(gym):
    admin = await gym.sign_up()
    gym.as_owner("insert into admins values (%s)", (admin.id,))
    return admin


def let_time_pass(gym):
    gym.as_owner("update private.jobs set run_after = now(), leased_until = now()")


def before_embedding(gym, call, action):
    embed, calls = gym.runtime.embedder.embed, []

    async def embed_after(given):
        calls.append(given)
        if len(calls) == call:
            await action()
        return await embed(given)

    gym.runtime.embedder.embed = embed_after


async def outage():
    raise Unavailable("Down.", code="embedder_unavailable")
