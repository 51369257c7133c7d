"""Runs an answer to its end, saving it as it grows, whether or not anybody is listening."""

import asyncio
import time
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from hyrox_coach.chat.engine import Status
from hyrox_coach.chat.remembering import keep
from hyrox_coach.chat.store import messages
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.errors import CoachError, Unavailable
from hyrox_coach.core.metrics import Metric, emit
from hyrox_coach.core.observability import log_failure, logger
from hyrox_coach.language.citations import cited_numbers

SAVE_EVERY_S = 0.5
_TOO_SLOW = "The answer took too long. Ask again."
_YIELD, _LONGEST_PAUSE_S = 10, 5
# Long enough to ride out a database restart.
_FINAL_SAVE_PAUSES_S = (0.5, 1, 2, 4, 8)

Ending = tuple[Status, CoachError | None]


class AnswerWriter:
    def __init__(self, turn: Turn, asked_at: float) -> None:
        self.turn = turn
        self._asked_at = asked_at
        self._saved_revision = -1

    async def run(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        ending: Ending = ("failed", Unavailable("The server restarted during the answer."))
        try:
            ending = await self._supervise(task)
        finally:
            task.cancel()
            await asyncio.wait([task])
            await self._finish(*ending)

    async def _supervise(self, task: asyncio.Task[None]) -> Ending:
        timeout_s = self.turn.runtime.settings.turn_timeout_s
        pause_s = SAVE_EVERY_S
        while not (await asyncio.wait([task], timeout=pause_s))[0]:
            began = time.monotonic()
            if not await self._save_progress():
                return "stopped", None
            # Under load, these saves give way to the requests that athletes are waiting for.
            pause_s = min(SAVE_EVERY_S + _YIELD * (time.monotonic() - began), _LONGEST_PAUSE_S)
            if time.monotonic() - self._asked_at > timeout_s:
                detail = f"The answer took over {timeout_s:g} s (HYROX_TURN_TIMEOUT_S)."
                return "failed", Unavailable(detail, code="turn_timeout", message=_TOO_SLOW)
        if (error := task.exception()) is None:
            return "complete", None
        log_failure("answer failed", error, answer_id=self.turn.answer.id)
        if isinstance(error, CoachError):
            return "failed", error
        return "failed", CoachError("Something went wrong on our side.")

    async def _save_progress(self) -> bool:
        """Also how a stop reaches this instance from another: Lambda signals no disconnect."""
        turn, answer = self.turn, self.turn.answer
        sql, revision = turn.caller.sql, answer.revision
        try:
            if revision == self._saved_revision:
                return await messages.save_heartbeat(sql, turn.chat_id, answer.id)
            running = await messages.save_progress(
                sql, turn.chat_id, answer.snapshot(), answer.text
            )
        except Unavailable:
            return True
        self._saved_revision = revision
        return running

    async def _finish(self, status: Status, error: CoachError | None) -> None:
        turn, answer = self.turn, self.turn.answer
        turn.record.chunk_ids = [source.id for source in turn.sources]
        turn.record.latency_ms = round((time.monotonic() - self._asked_at) * 1000)
        if answer.first_word_at:
            turn.record.first_token_ms = round((answer.first_word_at - self._asked_at) * 1000)
        answer.metadata["cited"] = [n for n in cited_numbers(answer.text) if n <= len(turn.sources)]
        if error:
            answer.note_failure(error)
        try:
            status = await self._save_final(status)
            await keep(turn)
        except Exception as unsaved:
            log_failure("answer not saved", unsaved, answer_id=answer.id)
            status = "failed"
            answer.note_failure(Unavailable("The answer could not be saved."))
        finally:
            # Readers send the last event only now: Lambda freezes once the response has ended.
            answer.status = status
            answer.touch()
        timings = {name: v for name, v in vars(turn.record).items() if isinstance(v, int)}
        logger.info("turn", extra={"status": status, "model": answer.metadata["model"], **timings})
        emit(
            {
                Metric.TURNS: 1,
                Metric.FAILED_TURNS: status == "failed",
                Metric.FIRST_TOKEN_MS: turn.record.first_token_ms,
                Metric.PROMPT_TOKENS: turn.record.prompt_tokens,
                Metric.COMPLETION_TOKENS: turn.record.completion_tokens,
            }
        )

    async def _save_final(self, status: Status) -> Status:
        turn = self.turn
        final = replace(turn.answer.snapshot(), status=status)
        arguments = (turn.caller.sql, turn.chat_id, final, turn.answer.text, turn.record)
        for pause_s in _FINAL_SAVE_PAUSES_S:
            try:
                return await messages.save_final(*arguments)
            except Unavailable:
                await asyncio.sleep(pause_s)
        return await messages.save_final(*arguments)
