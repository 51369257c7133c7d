"""Validates and runs tool calls, so that no write happens twice for one question."""

import json
import math
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from hyrox_coach.athletes.store.profiles import load_profile
from hyrox_coach.athletes.toolkit import Tool, ToolContext, ToolResult
from hyrox_coach.chat.store import actions, messages
from hyrox_coach.chat.store.actions import Action
from hyrox_coach.core.errors import Conflict, Invalid
from hyrox_coach.core.inputs import Input, explain_errors, refuse_unstorable
from hyrox_coach.core.vocabulary import Json


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number[:20]} is not a finite number")
    return value


def parse_arguments(arguments: Json | str) -> Json:
    try:
        if isinstance(arguments, str):
            parsed = json.loads(
                arguments.strip() or "{}", parse_constant=_finite, parse_float=_finite
            )
        else:
            parsed = to_jsonable_python(arguments)
        refuse_unstorable(parsed)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"The arguments are not valid JSON: {error}. Send them again.") from None
    if not isinstance(parsed, dict):
        raise Invalid("The arguments must be one JSON object. Send them again.")
    return parsed


def _validate(tool: Tool[Any], arguments: Json) -> Input:
    # Models send null for what they do not know, which must not clear a stored value.
    given = {name: value for name, value in arguments.items() if value is not None}
    try:
        validated: Input = tool.arguments.model_validate(given)
    except ValidationError as error:
        found = explain_errors(error.errors())
        detail = " ".join(f"{field}: {why}" if field else why for field, why in found)
        raise Invalid(detail, field=found[0][0]) from None
    return validated


def _as_json(result: ToolResult) -> ToolResult:
    output, card, undo = to_jsonable_python([result.output, result.card, result.undo])
    return replace(result, output=output, card=card, undo=undo)


def _repeat(action: Action) -> ToolResult:
    if action.undone:
        raise Conflict("This was saved before, and the athlete undid it. It stays undone.")
    return ToolResult(action.output, action.card)


class ToolRunner:
    def __init__(self, chat_id: str, question_id: str) -> None:
        self._chat_id = chat_id
        self._question_id = question_id
        self._used_by_this_answer: set[UUID] = set()

    async def run(self, tool: Tool[Any], context: ToolContext, arguments: Json) -> ToolResult:
        validated = _validate(tool, arguments)
        if tool.undo is None:
            return _as_json(await tool.run(context, validated))
        async with context.caller.transaction() as caller:
            if not await messages.lock_running(caller.sql, self._chat_id, context.answer_id):
                raise Conflict("The answer was stopped, so nothing was saved.")
            return await self._write_once(tool, replace(context, caller=caller), validated)

    async def _write_once(
        self, tool: Tool[Any], context: ToolContext, arguments: Input
    ) -> ToolResult:
        assert tool.undo is not None
        sql = context.caller.sql
        key = arguments.model_dump(mode="json", exclude_defaults=True)
        earlier = await actions.for_question(sql, self._chat_id, self._question_id, tool.name)
        if same := next((action for action in earlier if action.arguments == key), None):
            self._used_by_this_answer.add(same.id)
            return _repeat(same)

        # A regenerated answer words the same write differently: it takes the old one's place.
        outdated = [a for a in earlier if not a.undone and a.id not in self._used_by_this_answer]
        if tool.creates and outdated:
            try:
                await tool.undo(context.caller, outdated[0].undo)
            except Conflict:
                self._used_by_this_answer.add(outdated[0].id)
                return _repeat(outdated[0])
            await actions.delete_action(sql, outdated[0].id)
            context = replace(context, profile=await load_profile(sql))

        result = _as_json(await tool.run(context, arguments))
        if result.undo is None:
            return result
        action_id = uuid4()
        card = (result.card or {}) | {"action_id": str(action_id)}
        action = Action(action_id, tool.name, key, result.output, card, result.undo)
        await actions.save_action(sql, self._chat_id, self._question_id, action)
        self._used_by_this_answer.add(action_id)
        return replace(result, card=card)
