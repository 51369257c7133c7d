import json

import pytest

from hyrox_coach.core.jobs.service import Worker
from hyrox_functions.summarize.runs import KINDS

from tests.support.api import Service
from tests.support.scripted_model import says


@pytest.fixture(scope="session")
def memory_database(cluster):
    """A run takes on every athlete's chats, so these tests do not share a database with others."""
    return cluster.create_database()


class Coach:
    """The API with a scripted model, which answers each kind of call as the test sets it."""

    def __init__(self, service, model):
        self.service, self.model, self.runtime = service, model, service.runtime
        self.replies = {"chat": "Sounds good.", "summary": "", "facts": "", "review": ""}
        model.always = self._reply

    @staticmethod
    def kind(request):
        task = request["messages"][-1]["content"]
        first_keys = {"summary_so_far": "summary", "known": "facts", "findings": "review"}
        return next(
            (kind for key, kind in first_keys.items() if task.startswith(f'{{"{key}"')), "chat"
        )

    def _reply(self, request):
        reply = self.replies[self.kind(request)]
        reply = reply(request) if callable(reply) else reply
        return says(reply) if isinstance(reply, str) else reply

    def calls(self, kind):
        return [request for request in self.model.requests if self.kind(request) == kind]

    async def prompt(self, athlete, text, chat):
        await athlete.ask(text, chat=chat)
        return json.dumps(self.calls("chat")[-1]["messages"], ensure_ascii=False)

    async def run_due(self):
        return await Worker(self.runtime, KINDS).run_due()

    def add_turns(self, athlete, chat, turns, age="0"):
        """Straight into the tables, as if memory had never seen them."""
        self.service.as_owner(
            "insert into conversation_sessions (user_id, id, title) values (%s, %s, 'Title')",
            (athlete.id, chat),
        )
        self.service.as_owner(
            """insert into conversation_messages
                 (user_id, session_id, id, role, turn, status, content, created_at)
               select %s, %s, 'm' || n, case n %% 2 when 1 then 'user' else 'assistant' end,
                 (n + 1) / 2, 'complete', text, now() - %s::interval
               from unnest(%s::text[]) with ordinality said (text, n)""",
            (athlete.id, chat, age, [text for turn in turns for text in turn]),
        )


@pytest.fixture
async def coach(memory_database, model):
    async with Service(memory_database, chat_base_url=model.url) as service:
        yield Coach(service, model)
        service.as_owner("delete from auth.users")


@pytest.fixture
async def runner(coach):
    return await coach.service.sign_up(training_consent=True)
