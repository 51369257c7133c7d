"""Questions that athletes ask of the coach's memory, and the facts that answer them."""

import re
from dataclasses import dataclass

from hyrox_coach.language.wording import Part, has, plain_words
from hyrox_coach.memory.engine.echoes import telling, words_of
from hyrox_coach.memory.engine.facts import Fact, fact_from
from hyrox_coach.memory.engine.topics import PROFILE_FIELDS

_EVERYTHING = (
    r"what (?:else |all )?(?:do|can) you (?:remember|know|recall) (?:about|of) me"
    r"|what (?:else )?do you remember(?: so far)?(?=\W*$)|do you remember (?:me|anything about me)"
    r"|what you (?:remember|know) about me"
    r"|(?:show|list)(?: me)?(?: all)? (?:my|your) memor(?:y|ies)"
    r"|what (?:have i told you|have you (?:learned|learnt|saved|stored|remembered))"
    r"(?: about (?:me|myself)| so far)?(?=\W*$)"
)
_ABOUT = re.compile(
    r"(?:what (?:did|have) i (?:say|said|tell you|told you|mention\w*)(?: about)?"
    r"|do you (?:remember|recall)(?: about)?|remind me what i said about"
    r"|what do you know about(?= my)|did i (?:ever )?(?:mention|tell you)(?: about)?) (.+)"
)
_USUALLY = r"(?:usually |normally |typically |like to )?"
_TRAIN = rf"(?:do )?i {_USUALLY}(?:train|work ?out|exercise|go to the gym)(?: again| now)?(?=\W*$)"
_TOPIC_QUESTIONS = {
    rf"(?:when|what time(?: of day)?) {_TRAIN}"
    r"|(?:^|is |are )my (?:usual )?training times?(?=\W*$)": (
        "training_time",
        "training_days",
    ),
    rf"(?:how often|how many (?:days|times) (?:a|per) week) {_TRAIN}": ("training_frequency",),
    rf"(?:what|which) days {_TRAIN}": ("training_days",),
    rf"where {_TRAIN}|(?:what|which) (?:is my gym|gym do i)": ("gym",),
    r"where (?:do )?i live": ("home",),
    r"what (?:is my job|do i do for (?:work|a living))": ("job", "shifts"),
    r"(?:^|^what (?:is|are) )my injur(?:y|ies)(?=\W*$)|what injuries do i have": ("injury",),
}
_OF_ONESELF = r"^(?:when|what|which|where|who)\b.*\b(?:do i|am i|is my|are my)\b"
_FILLERS = words_of("usually normally time again remember name called")


@dataclass(frozen=True)
class Subject:
    words: frozenset[str]
    topics: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Subject":
        plain = plain_words(text)
        topics = [t for cue, each in _TOPIC_QUESTIONS.items() if has(cue, plain) for t in each]
        return cls(words_of(text) - _FILLERS, tuple(topics))

    def covers(self, fact: Fact) -> bool:
        topic = fact.topic or ""
        if self.topics:
            return topic.partition(":")[0] in self.topics
        known = words_of(fact.text) | words_of(topic.replace("_", " "))
        needed = self.words - words_of("pain hurt sore problem") or self.words
        return bool(needed) and needed <= known


def asks_for_everything(part: Part) -> bool:
    return part.has(_EVERYTHING)


def asked_about(part: Part) -> str | None:
    """The subject of "what did I say about...?"."""
    found = _ABOUT.search(part.plain)
    return found[1] if found and part.is_question else None


def asked_of_oneself(part: Part) -> Subject | None:
    """Such as "when do I train?". Without a topic, it is for memory only if a fact answers it."""
    if not (
        part.is_question and re.search(rf"{_OF_ONESELF}|^how (?:often|many) .*do i", part.plain)
    ):
        return None
    return Subject.of(part.text)


def answers(subject: Subject, fact: Fact) -> bool:
    """The profile has the last word on its own fields, and one everyday word proves nothing."""
    sure = subject.topics or len(subject.words) > 1 or telling(subject.words)
    return (
        bool(sure)
        and subject.covers(fact)
        and (bool(subject.topics) or fact.topic not in PROFILE_FIELDS)
    )


def is_meant(words: str, fact: Fact) -> bool:
    """Whether "forget <words>" means this fact."""
    topic = fact_from(words).topic
    return Subject.of(words).covers(fact) or (topic is not None and topic == fact.topic)
