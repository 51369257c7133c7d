"""Stands between the model's text and the athlete: passes, sends back or mends each sentence."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from hyrox_coach.chat.checks.checker import Checker
from hyrox_coach.chat.checks.grounds import StoredRecords, evidence_of
from hyrox_coach.chat.checks.hold import carry_hold
from hyrox_coach.chat.checks.reading.evidence import Evidence
from hyrox_coach.chat.checks.reading.fault import Fault, mended
from hyrox_coach.chat.checks.reading.sentences import LIST_MARK, Sentence, Sentences
from hyrox_coach.chat.turn import Turn
from hyrox_coach.content.files import read_content
from hyrox_coach.language.citations import CitationFilter
from hyrox_coach.safety.tools import RAISE_RED_FLAG

# Asks the model, given the text that it has written and a request. Empty if it cannot answer.
Ask = Callable[[str, str], Awaitable[str]]

# Each costs the athlete a wait, and the operator a whole prompt.
_MOST_SENT_BACK = 3


class Guard:
    """One for each answer. Its rounds run `begin`, `feed` and `end`."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._checker = Checker(turn.question, turn.profile, turn.today, StoredRecords(turn))
        self._sent_back = 0

    def begin(self, ask: Ask) -> None:
        self._ask = ask
        self._citations = CitationFilter(lambda: len(self._turn.sources))
        self._sentences = Sentences()
        self._evidence: Evidence | None = None
        self._shown: list[str] = []
        self.intervened = self._refused_workout = False

    @property
    def text(self) -> str:
        """What the athlete has seen of this round."""
        return "".join(self._shown)

    async def feed(self, delta: str) -> None:
        # Tools run between rounds, so within one the evidence stands still.
        evidence = self._evidence = self._evidence or evidence_of(self._turn)
        for sentence in self._sentences.feed(self._citations.feed(delta)):
            await self._pass(sentence, evidence)
        # A workout needs no figure, so under a hold every sentence waits until it is whole.
        if not evidence.no_training:
            self._show(self._sentences.release())

    async def end(self, tools: Sequence[str]) -> None:
        """`tools` are those that the model has asked to run next."""
        if not (evidence := self._evidence):
            return
        if RAISE_RED_FLAG.name in tools:
            evidence = replace(evidence, no_training=True)
        for sentence in (*self._sentences.feed(self._citations.flush()), self._sentences.close()):
            await self._pass(sentence, evidence, tools_follow=bool(tools))
        self._checker.advance("\n")

    async def _pass(
        self, sentence: Sentence, evidence: Evidence, *, tools_follow: bool = False
    ) -> None:
        text = sentence.text
        mark = LIST_MARK.match(text)
        start, end = mark.end() if mark else 0, len(text.rstrip())
        if start < end and (faults := await self._checker.faults(text[:end], evidence)):
            kind = faults[0].kind
            if (kind == "save" and tools_follow) or (kind == "workout" and self._refused_workout):
                # The model speaks again once its tools have run, and one refusal is enough.
                self._note(kind, "dropped")
                text = ""
            else:
                self._refused_workout |= kind == "workout"
                text = (
                    text[:start] + await self._put_right(text[:end], faults, evidence) + text[end:]
                )
        shown = sentence.text[: sentence.shown]
        if text.startswith(shown):
            self._show(text[len(shown) :])
        else:
            broken_off = ("… " if shown.endswith(" ") else " … ") if len(shown) > start else ""
            self._show(text[len(shown) : start] + broken_off + text[start:])
        self._checker.advance(text)

    async def _put_right(self, sentence: str, faults: Sequence[Fault], evidence: Evidence) -> str:
        rewritten = await self._send_back(sentence, faults)
        if rewritten and not await self._checker.faults(rewritten, evidence):
            self._note(faults[0].kind, "rewritten")
            return rewritten
        self._note(faults[0].kind, "mended")
        text = mended(sentence, faults)
        # A right figure may now stand beside the source that gave the wrong one.
        return _unlisted(mended(text, await self._checker.faults(text, evidence)))

    async def _send_back(self, sentence: str, faults: Sequence[Fault]) -> str:
        if self._sent_back == _MOST_SENT_BACK:
            return ""
        self._sent_back += 1
        reasons = " ".join(dict.fromkeys(fault.reason for fault in faults))
        request = read_content("prompts/rewrite.md").format(sentence=sentence, reasons=reasons)
        citations = CitationFilter(lambda: len(self._turn.sources))
        reply = citations.feed(await self._ask(self.text, request)) + citations.flush()
        # Some models send the whole answer again.
        offered = [_unlisted(each.text).strip() for each in Sentences().feed(f"{reply}\n")]
        return max(offered, key=lambda each: fuzz.ratio(each, sentence))

    def _note(self, kind: str, outcome: str) -> None:
        self.intervened = True
        noted = self._turn.answer.metadata.setdefault("checks", [])
        noted.append({"kind": kind, "outcome": outcome})

    def _show(self, text: str) -> None:
        if text:
            if not self._shown:
                carry_hold(self._turn)
            self._shown.append(text)
            self._turn.write(text)


def _unlisted(sentence: str) -> str:
    mark = LIST_MARK.match(sentence)
    return sentence[mark.end() if mark else 0 :]
