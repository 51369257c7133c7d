"""What the coach remembers: telling it, adding to it and forgetting it."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from hyrox_coach.chat.offline.own_details import profile_in_words
from hyrox_coach.chat.offline.reading import memory_questions
from hyrox_coach.chat.offline.reading.memory_questions import Subject
from hyrox_coach.chat.offline.saving import ask_about
from hyrox_coach.chat.offline.skill import Reply, Skill
from hyrox_coach.chat.own_tools.forget import FORGET
from hyrox_coach.chat.remembering import exchange_of
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.core.text import counted, join_words, shorten
from hyrox_coach.knowledge.retrieval.search import searcher_of
from hyrox_coach.language.wording import Part
from hyrox_coach.memory.engine import statements
from hyrox_coach.memory.engine.cycle import mentions_cycle
from hyrox_coach.memory.engine.echoes import words_of
from hyrox_coach.memory.engine.facts import LONGEST_FACT, Memory, facts_in_part
from hyrox_coach.memory.engine.requests import EVERYTHING, to_forget, to_remember
from hyrox_coach.memory.service.learning import learn_facts
from hyrox_coach.memory.service.recall import recall
from hyrox_coach.memory.store.memories import list_current
from hyrox_coach.rules.content import load_rulebook
from hyrox_coach.rules.reading.figures import read_figure_question

_READ, _LISTED = 500, 15
_HOW_TO_ADD = 'Tell me something to keep, such as "Remember that I train at 6 am".'
_NO_MEMORY = 'I hold no memory of that. Ask "What do you remember about me?" to see what I have.'
_HOW_TO_CHANGE = 'If any of it is wrong, correct me, or say "Forget what I said about…".'


async def answer_forget(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    replies = []
    for part in parts:
        if words := to_forget(part):
            request = {"everything": True} if words == EVERYTHING else {"about": words}
            result = await turn.save(FORGET, request)
            if isinstance(result, Unconfirmed):
                replies.append(ask_about(result, [part]))
            elif result["forgotten"]:
                replies.append(Reply("That is already forgotten.", [part]))
            else:
                # Before a question, it only changes the subject.
                aside = any(each.is_question for each in parts if each is not part)
                replies.append(Reply("" if aside else _NO_MEMORY, [part]))
    return replies


async def answer_memory(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    replies = []
    for part in parts:
        if to_remember(part):
            replies.append(await _remember(turn, part))
        elif memory_questions.asks_for_everything(part):
            replies.append(await _everything(turn, part))
        elif (about := memory_questions.asked_about(part)) and not _asks_a_rule(part):
            replies.append(Reply(await _about(turn, about), [part]))
        elif (subject := memory_questions.asked_of_oneself(part)) and (
            text := await _told(turn, subject)
        ):
            replies.append(Reply(text, [part]))
    return replies


async def answer_statement(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    """After the skills that save to the profile and the log, which say so themselves."""
    stating = {part: list(facts_in_part(part)) for part in parts}
    alone = len(parts) == 1 and parts[0].is_last and not parts[0].before
    alone = alone and not turn.answer.text
    if not (any(stating.values()) or (alone and not parts[0].is_question)):
        return []
    learned = await learn_facts(turn.caller, exchange_of(turn))
    facts = [f for f in learned if any(f in each for each in stating.values()) or alone]
    if not facts:
        return []
    # A statement gives a question its context, and one with no topic may want advice itself.
    settled = all(fact.topic for fact in facts) and not any(part.is_question for part in parts)
    text = f"Noted: {_quoted(fact.text for fact in facts)}. I will keep that in mind."
    return [Reply(text, [part for part in parts if stating[part] or alone] if settled else ())]


def _asks_a_rule(part: Part) -> bool:
    """Such as "do you remember the Pro sled weight?", which is not about anything said."""
    return not part.has("i|my|me") and read_figure_question(part, load_rulebook()) is not None


async def _remember(turn: Turn, part: Part) -> Reply:
    if mentions_cycle(turn.question):
        text = (
            "I do not keep cycle details as memories. With cycle tracking on, check-ins hold them."
        )
        return Reply(text, [part])
    learned = await learn_facts(turn.caller, exchange_of(turn))
    if not (facts := [fact.text for fact in facts_in_part(part) if fact in learned]):
        return Reply(f"I have not kept that. Say it in under {LONGEST_FACT} characters.", [part])
    also_for_profile = statements.facts_in(part, turn.profile, turn.today)
    return Reply(f"I will remember: {_quoted(facts)}.", () if also_for_profile else [part])


async def _everything(turn: Turn, part: Part) -> Reply:
    held = await list_current(turn.caller.sql, _READ)
    profile = f"{words}\n\n" if (words := profile_in_words(turn)) else ""
    if not held:
        text = f"{profile}I have kept nothing from our chats yet, beyond your profile."
        return Reply(text, [part], _HOW_TO_ADD)
    more = f"\n\nAnd {len(held) - _LISTED} older ones." if len(held) > _LISTED else ""
    text = f"{profile}Besides your profile, I remember:\n\n{_listed(turn, held[:_LISTED])}{more}"
    return Reply(text, [part], _HOW_TO_CHANGE)


async def _told(turn: Turn, subject: Subject) -> str | None:
    if "injury" in subject.topics:
        areas = [injury.area.replace("_", " ") for injury in turn.profile.injuries]
        return f"Your profile lists {f'your {join_words(areas)}' if areas else 'no injuries'}."
    held = await list_current(turn.caller.sql, _READ)
    if found := [memory for memory in held if memory_questions.answers(subject, memory.fact)]:
        return _you_said(turn, found)
    if "training_frequency" in subject.topics and (days := turn.profile.training_days_per_week):
        return f"Your profile says {counted(days, 'day')} a week."
    if subject.topics:
        return "You have not told me that yet. Tell me, and I will remember it."
    return None


async def _about(turn: Turn, about: str) -> str:
    subject, held = Subject.of(about), await list_current(turn.caller.sql, _READ)
    if found := [memory for memory in held if subject.covers(memory.fact)]:
        return _you_said(turn, found)
    embedding = await searcher_of(turn.runtime).embed_query(about)
    past = (await recall(turn.caller, "", "", about, embedding)).turns
    said = [t for t in past if t.role == "user" and subject.words & words_of(t.text)]
    if lines := [_line(turn, t.text, t.said_at) for t in said if t.text != turn.question]:
        return "The closest that I find in our chats:\n\n" + "\n".join(lines)
    return "I find nothing on that in our chats."


def _you_said(turn: Turn, held: Sequence[Memory]) -> str:
    if len(held) > 1:
        return f"You told me:\n\n{_listed(turn, held[:_LISTED])}"
    return f'On {_day(turn, held[0].edited_at or held[0].said_at)} you told me: "{held[0].text}".'


def _listed(turn: Turn, held: Sequence[Memory]) -> str:
    return "\n".join(_line(turn, m.text, m.edited_at or m.said_at) for m in held)


def _line(turn: Turn, text: str, when: datetime) -> str:
    return f'- "{shorten(text, LONGEST_FACT)}" ({_day(turn, when)})'


def _day(turn: Turn, when: datetime) -> str:
    day = turn.profile.local_date(when)
    return f"{day.day} {day:%B %Y}"


def _quoted(texts: Iterable[str]) -> str:
    return join_words(f'"{text}"' for text in texts)


SKILLS: tuple[Skill, ...] = (answer_memory,)
