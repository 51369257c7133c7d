"""The body that the AI SDK's `useChat` posts."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from hyrox_coach.chat.engine import Question
from hyrox_coach.core.errors import APP_FAULT, Invalid, TooLarge
from hyrox_coach.core.inputs import refuse_unstorable


def _addressable(client_id: str) -> str:
    if "/" in client_id or client_id in (".", "..") or not client_id.isprintable():
        raise ValueError("must be usable in a URL path: no slash and no control character")
    return client_id


ClientId = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_addressable)]


class UIPart(BaseModel):
    type: str
    text: str | None = None


class UIMessage(BaseModel):
    id: ClientId
    role: Literal["user", "assistant", "system"]
    parts: list[UIPart]


class ChatRequest(BaseModel):
    """Only the newest user message is read. The history comes from storage."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "id": "chat-1",
                    "messages": [
                        {
                            "id": "message-1",
                            "role": "user",
                            "parts": [{"type": "text", "text": "How do I pace the sled push?"}],
                        }
                    ],
                }
            ]
        }
    )

    id: ClientId
    messages: list[UIMessage] = Field(min_length=1)
    trigger: Literal["submit-message", "regenerate-message"] = "submit-message"
    message_id: str | None = Field(None, alias="messageId")
    """With `submit-message`, the id of the user message that this one edits."""

    def question(self, max_chars: int) -> Question:
        newest = next((m for m in reversed(self.messages) if m.role == "user"), None)
        if newest is None:
            raise Invalid(
                "messages: there is no message with the role user.",
                field="messages",
                message=APP_FAULT,
            )
        text = "\n".join(part.text or "" for part in newest.parts if part.type == "text").strip()
        if not text:
            raise Invalid(
                "messages: the newest user message has no text. Send a part of type text; "
                "files go to Storage.",
                field="messages",
                code="empty_message",
                message="Type a message first.",
            )
        if len(text) > max_chars:
            raise TooLarge(
                f"The message has {len(text):,} characters, and the limit is {max_chars:,} "
                "(HYROX_MAX_MESSAGE_CHARS). Shorten it, or upload it as a document.",
                code="message_too_long",
            )
        try:
            refuse_unstorable(text)
        except ValueError as error:
            raise Invalid(f"messages: the text {error}.", field="messages") from None
        regenerate = self.trigger == "regenerate-message"
        return Question(self.id, newest.id, text, regenerate, edit=self.message_id == newest.id)
