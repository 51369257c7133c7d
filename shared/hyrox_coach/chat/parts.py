"""The parts of a message, as the AI SDK names them and as they are streamed and stored."""

from typing import Literal, NotRequired, TypeGuard

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from hyrox_coach.core.passage import Passage
from hyrox_coach.core.vocabulary import Json


class TextPart(TypedDict):
    type: Literal["text", "reasoning"]
    text: str


class StepStart(TypedDict):
    type: Literal["step-start"]


@with_config(ConfigDict(extra="allow"))
class SourceDetails(TypedDict, total=False):
    scope: Literal["shared", "mine"]
    source: str
    document_id: str
    section: str
    page: int
    text: str
    sources: object
    notice: object


class SourceMetadata(TypedDict):
    hyrox: SourceDetails


class SourcePart(TypedDict):
    type: Literal["source-document"]
    sourceId: str
    mediaType: str
    title: str
    filename: NotRequired[str]
    providerMetadata: SourceMetadata


class ToolPart(TypedDict):
    """A call, whose `type` is `tool-<name>`."""

    type: str
    toolCallId: str
    providerExecuted: bool
    input: Json
    state: Literal["output-available", "output-error"]
    output: NotRequired[Json]
    errorText: NotRequired[str]


@with_config(ConfigDict(extra="allow"))
class ProposalData(TypedDict):
    """Beside these it has the fields of the card that it would become."""

    action_id: str
    title: str
    kind: str
    details: list[str]
    why: NotRequired[str]
    confirmed: NotRequired[bool]
    undone: NotRequired[bool]


class ProposalPart(TypedDict):
    type: Literal["data-proposal"]
    id: str
    data: ProposalData


class CardPart(TypedDict):
    """Its `type` is `data-<kind>`. One that saved something has an `action_id` in its data."""

    type: str
    id: str
    data: Json


Part = TextPart | StepStart | SourcePart | ToolPart | ProposalPart | CardPart


def is_text(part: Part) -> TypeGuard[TextPart]:
    return part["type"] in ("text", "reasoning")


def is_source(part: Part) -> TypeGuard[SourcePart]:
    return part["type"] == "source-document"


def is_tool(part: Part) -> TypeGuard[ToolPart]:
    return part["type"].startswith("tool-")


def is_card(part: Part) -> TypeGuard[CardPart]:
    """True of a proposal too."""
    return part["type"].startswith("data-")


def text_of(parts: list[Part]) -> list[str]:
    return [part["text"] for part in parts if is_text(part) and part["type"] == "text"]


def source_part(number: int, passage: Passage) -> SourcePart:
    details = SourceDetails(scope=passage.scope, source=passage.source, text=passage.text)
    # The AI SDK fails on a null where it expects a value or nothing.
    if passage.section is not None:
        details["section"] = passage.section
    if passage.document_id is not None:
        details["document_id"] = passage.document_id
    if passage.page is not None:
        details["page"] = passage.page
    for key in ("sources", "notice"):
        if (value := passage.metadata.get(key)) is not None:
            details[key] = value
    return {
        "type": "source-document",
        "sourceId": str(number),
        "mediaType": "text/markdown",
        "title": passage.title or passage.source,
        "filename": passage.source,
        "providerMetadata": {"hyrox": details},
    }
