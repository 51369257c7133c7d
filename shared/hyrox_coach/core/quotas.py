"""Quotas per athlete. A spent one raises RateLimited, and takes back its whole batch."""

from dataclasses import dataclass

from hyrox_coach.core.database import Statement
from hyrox_coach.core.settings import Settings, variable_name

_USE = "select private.use_quota(%s, %s, %s, %s)"
_ANSWER = "select 1 from public.conversation_messages where session_id = %s and id = %s"


@dataclass(frozen=True)
class _Quota:
    setting: str
    window_s: int
    wording: str

    def use(self, settings: Settings, only_if: str = "true", *params: str) -> list[Statement]:
        if not (allowed := getattr(settings, self.setting)):
            return []
        refusal = f"The limit is {allowed:,} {self.wording} ({variable_name(self.setting)})."
        arguments = (self.setting, allowed, self.window_s, refusal, *params)
        return [(f"{_USE} where {only_if}", arguments)]


_CHAT_A_DAY = _Quota("chat_per_day", 86_400, "chat messages a day")
_CHAT_A_MINUTE = _Quota("chat_per_minute", 60, "chat messages a minute")
_REQUESTS = _Quota("requests_per_minute", 60, "requests a minute")


def count_request(settings: Settings) -> list[Statement]:
    return _REQUESTS.use(settings)


def count_turn(settings: Settings, chat_id: str, new_answer_id: str) -> list[Statement]:
    """Runs after the turn has begun. A retry that replays an answer is an ordinary request."""
    is_new = (f"exists ({_ANSWER})", chat_id, new_answer_id)
    return [
        *_CHAT_A_DAY.use(settings, *is_new),
        *_CHAT_A_MINUTE.use(settings, *is_new),
        *_REQUESTS.use(settings, f"not exists ({_ANSWER})", chat_id, new_answer_id),
    ]
