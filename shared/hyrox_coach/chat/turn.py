"""One question being answered. The model and the grounded coach both work through this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.athletes.toolkit import ToolContext
from hyrox_coach.chat.answer import Answer, Part
from hyrox_coach.chat.engine import PastMessage
from hyrox_coach.chat.store.messages import AnswerRecord
from hyrox_coach.chat.tool_runner import ToolRunner, parse_arguments
from hyrox_coach.chat.toolbox import find_tool
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.errors import CoachError
from hyrox_coach.core.passage import Passage
from hyrox_coach.core.providers.embedder import Vector
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.experiments.engine import Experiment
from hyrox_coach.knowledge.content import Intent
from hyrox_coach.memory.engine.recalled import Recalled
from hyrox_coach.readiness.engine.result import Readiness


@dataclass
class Turn:
    caller: Caller
    chat_id: str
    question_id: str
    question: str
    answer: Answer
    profile: Profile
    history: Sequence[PastMessage] = ()
    """Earlier messages of this chat, oldest first."""
    summary: str | None = None
    recalled: Recalled = field(default_factory=Recalled)
    embedding: Vector | None = None
    """The question's own."""
    experiment: Experiment | None = None
    """The one that is varying the chat model, if any."""
    readiness: Readiness | None = None
    """As it stood when the question was asked."""
    passages: Sequence[Passage] = ()
    """What the search found, best first."""
    intent: Intent | None = None
    new_injuries: tuple[str, ...] = ()
    """Areas of pain that this question reported, already saved to the profile."""
    healed_injuries: tuple[str, ...] = ()
    """Areas that it said are fine again, already taken off the profile."""
    sources: list[Passage] = field(default_factory=list)
    """What the answer may cite. A source's number is its place here, from 1."""
    offered: Sequence[Passage] = ()
    """In the model's prompt, and sent as sources once it starts to answer."""
    record: AnswerRecord = field(default_factory=AnswerRecord)

    def __post_init__(self) -> None:
        self._tools = ToolRunner(self.chat_id, self.question_id)

    @property
    def runtime(self) -> Runtime:
        return self.caller.runtime

    @property
    def today(self) -> date:
        return self.profile.local_date(self.runtime.now())

    def write(self, text: str) -> None:
        self.answer.write(text)

    def cite(self, passage: Passage) -> str:
        """The passage's marker, such as `[2]`. The first call also sends it as a source."""
        for number, source in enumerate(self.sources, 1):
            if source.id == passage.id:
                return f"[{number}]"
        self.sources.append(passage)
        self.answer.add(_source_part(len(self.sources), passage))
        return f"[{len(self.sources)}]"

    def send_offered_sources(self) -> None:
        offered, self.offered = self.offered, ()
        for passage in offered:
            self.cite(passage)

    async def call_tool(self, name: str, arguments: Json | str) -> Json:
        """Run a tool, and show the call and its card. A refusal is shown, and then raised."""
        call_id = f"{self.answer.id}-{len(self.answer.parts)}"
        call: Part = {"toolCallId": call_id, "providerExecuted": True, "input": {}}
        try:
            tool = find_tool(name)
            call["type"] = f"tool-{tool.name}"
            call["input"] = parse_arguments(arguments)
            context = ToolContext(
                self.caller, self.profile, self.today, self.answer.id, self.question
            )
            result = await self._tools.run(tool, context, call["input"])
        except CoachError as error:
            refusal = {"state": "output-error", "errorText": error.detail}
            self.answer.add({"type": "tool-unknown"} | call | refusal)
            raise
        output = result.output | ({"cite": self.cite(result.source)} if result.source else {})
        self.answer.add(call | {"state": "output-available", "output": output})
        if result.card:
            card_id = result.card.get("action_id", call_id)
            if not any(part.get("id") == card_id for part in self.answer.parts):
                self.answer.add({"type": f"data-{tool.card}", "id": card_id, "data": result.card})
        if tool.undo:
            self.profile = await load_profile(self.caller.sql)
        return output


def _source_part(number: int, passage: Passage) -> Part:
    details: dict[str, Any] = {
        "scope": passage.scope,
        "source": passage.source,
        "document_id": passage.document_id,
        "section": passage.section,
        "page": passage.page,
        "text": passage.text,
        "sources": passage.metadata.get("sources"),
        "notice": passage.metadata.get("notice"),
    }
    return {
        "type": "source-document",
        "sourceId": str(number),
        "mediaType": "text/markdown",
        "title": passage.title or passage.source,
        "filename": passage.source,
        # The AI SDK fails on a null where it expects a value or nothing.
        "providerMetadata": {"hyrox": {key: v for key, v in details.items() if v is not None}},
    }
