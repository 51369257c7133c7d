"""Feedback on an answer."""

from typing import Self

from fastapi import APIRouter
from pydantic import ConfigDict, Field, model_validator

from hyrox_coach.core.inputs import Count, Input
from hyrox_coach.core.web.dependencies import SignedIn
from hyrox_coach.tuning.engine.signals import Signals
from hyrox_coach.tuning.service.feedback import give_feedback
from hyrox_functions.chat_stream.chat_routes import ChatId

router = APIRouter(prefix="/v1", tags=["chat"])


class Feedback(Input):
    """Replaces any earlier feedback on the answer. Two nulls withdraw it."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"rating": 5, "helpful": True}]})

    rating: Count | None = Field(None, ge=1, le=5)
    helpful: bool | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("send rating, helpful or both")
        return self


@router.put("/chat/{id}/messages/{message_id}/feedback")
async def rate_answer(
    caller: SignedIn, chat_id: ChatId, message_id: str, feedback: Feedback
) -> Signals:
    return await give_feedback(caller, chat_id, message_id, feedback.rating, feedback.helpful)
