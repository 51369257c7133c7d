"""Which of a chat's answers are trained on, and which of its turns must not be shown at all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hyrox_coach.core.vocabulary import GROUNDED, SAFETY
from hyrox_coach.memory.engine.cycle import mentions_cycle
from hyrox_coach.tuning.store.chats import StoredChat, StoredMessage

MIN_MESSAGES = 4
GOOD_RATING = 4
_NOT_MODELS = (None, GROUNDED, SAFETY)


@dataclass(frozen=True)
class ChatTurn:
    question: StoredMessage
    answers: Sequence[StoredMessage]
    """Every version, oldest first."""

    @property
    def private_because(self) -> str | None:
        messages = (self.question, *self.answers)
        if any(message.withheld for message in messages):
            return "forgotten"
        if any(answer.uploaded for answer in self.answers):
            return "uploaded_documents"
        if any(message.used_cycle or mentions_cycle(message.text) for message in messages):
            return "cycle_data"
        return None


@dataclass(frozen=True)
class Candidate:
    chat: StoredChat
    question: StoredMessage
    answer: StoredMessage
    private_turns: Sequence[ChatTurn]
    """The earlier ones of its chat."""
    rejected: StoredMessage | None = None
    """Set for a preference pair."""


@dataclass
class Selection:
    left_out: Counter[str] = field(default_factory=Counter)
    """Answers and pairs that their signals would have let in, by what kept them out."""

    def candidates(self, chat: StoredChat) -> Iterator[Candidate]:
        turns = _turns(chat)
        wanted = [(turn, *choice) for turn in turns for choice in _choices(turn)]
        if not wanted:
            return
        shown = [m for m in chat.messages if m.text and not (m.superseded or m.withheld)]
        private = {turn.question.turn: why for turn in turns if (why := turn.private_because)}
        for turn, answer, rejected in wanted:
            number = turn.question.turn
            why = (
                ("short_chat" if len(shown) < MIN_MESSAGES else None)
                or private.get(number)
                or _unfit(answer)
                or (_unfit(rejected) if rejected else None)
            )
            if why:
                self.left_out[why] += 1
            else:
                earlier = [
                    t for t in turns if t.question.turn < number and t.question.turn in private
                ]
                yield Candidate(chat, turn.question, answer, earlier, rejected)


def _turns(chat: StoredChat) -> list[ChatTurn]:
    answers: dict[int, list[StoredMessage]] = {}
    for message in chat.messages:
        if message.role == "assistant":
            answers.setdefault(message.turn, []).append(message)
    return [ChatTurn(m, answers.get(m.turn, ())) for m in chat.messages if m.role == "user"]


def _choices(turn: ChatTurn) -> Iterator[tuple[StoredMessage, StoredMessage | None]]:
    """The answer that stands, if it is good, and the pair whose ratings differ most."""
    for answer in turn.answers:
        if not answer.superseded and _is_good(answer):
            yield answer, None
    rated = [(answer, answer.rating) for answer in turn.answers if answer.rating]
    gains = [
        (not (_unfit(later) or _unfit(earlier)), high - low, later.version, later, earlier)
        for later, high in rated
        for earlier, low in rated
        if later.version > earlier.version and high > low
    ]
    if gains:
        yield max(gains, key=lambda gain: gain[:3])[3:]


def _is_good(answer: StoredMessage) -> bool:
    if answer.rating is not None:
        return answer.rating >= GOOD_RATING
    return bool(answer.helpful or answer.followed)


def _unfit(answer: StoredMessage) -> str | None:
    if answer.model in _NOT_MODELS:
        return "no_model"
    if answer.status != "complete" or answer.cut_short:
        return "unfinished"
    return None if answer.has_prompt else "no_saved_prompt"
