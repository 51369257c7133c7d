"""Greetings, thanks, what the coach can do, and owning up when it has nothing."""

import re
from collections.abc import Sequence

from hyrox_coach.chat.consent import is_no
from hyrox_coach.chat.offline.reading.enquiries import is_reaction
from hyrox_coach.chat.offline.skill import Reply
from hyrox_coach.chat.turn import Turn
from hyrox_coach.language.wording import Part

_ADDRESS = (
    r"(?:\W+(?:there|coach|rox|mate|men|again|a lot|so much|very much|for (?:that|the help"
    r"|your help)))*\W*"
)
_HELLO = (
    r"hi+|hello|hey+|hiya|yo|howdy|(?:good )?(?:morning|afternoon|evening)|how are you"
    r"|how is it going|what is up"
)
_THANKS = (
    r"thanks?(?: you)?|thx|ty|cheers|ta|great|cool|nice|perfect|awesome|ok(?:ay)?|got it"
    r"|that helps|makes sense|will do|sounds good|wow|lol|haha"
)
_BYE = r"(?:good)?bye|see (?:you|ya)(?: later)?|good night"
_COURTESY = re.compile(rf"(?:(?:{_HELLO}|{_THANKS}|{_BYE}){_ADDRESS})+")
_ABOUT = re.compile(
    rf"(?:(?:{_HELLO}){_ADDRESS})?(?:help(?: me)?|what (?:else )?(?:can|do) you (?:do|know"
    r"|help(?: me)? with)(?: for me)?"
    r"|how (?:can|do) you (?:help(?: me)?|work)|(?:who|what) are you|what can i ask(?: you)?"
    r"|are you (?:an? )?(?:ai|bot|human|real|real person|chatgpt))\W*"
)
_ABILITIES = """I'm Coach Rox, your HYROX coach. You can:

- ask about loads, distances and penalties in any division: "What do Pro men push?"
- ask about technique, pacing, training or fuelling: "How should I break up the wall balls?"
- check in: "Slept 6 hours, legs sore. How ready am I?"
- get a workout, a weight or a plan: "What's on today?", "What should I squat?", "Make me a plan"
- log training and see your progress: "Ran 8 km in 42 min", "How was my week?"
- paste a race result, or ask for a race plan: "Splits for 1:25", "What will I finish in?"
- ask about the documents you have uploaded
- tell me about yourself: "I'm racing Open men, and my goal is 1:25"
- take something back: "Undo that", "Forget what I said about my gym\""""
# Longer than any greeting, which keeps the patterns above quick.
_LONGEST_COURTESY = 60


def _next_step(turn: Turn) -> str:
    if turn.profile.division is None:
        return "Which division are you racing?"
    return "What would you like to work on?"


async def answer_courtesy(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    if not parts and turn.answer.text:
        return []
    short = [part for part in parts if len(part.plain) <= _LONGEST_COURTESY]
    about = [part for part in short if _ABOUT.fullmatch(part.plain)]
    polite = [part for part in short if _COURTESY.fullmatch(part.plain)]
    # A message with no words is a thumbs-up or the like, unless it opens the chat or asks.
    if about or (not parts and (not turn.history or "?" in turn.question)):
        return [Reply(_ABILITIES, [*about, *polite], _next_step(turn))]
    if len(polite) < len(parts):
        return [Reply("", polite)]
    if any(part.has(_BYE) for part in polite):
        return [Reply("Train well, and start slower than you want to.", polite)]
    if not any(part.has(_HELLO) for part in polite):
        return [Reply("Any time.", polite, _next_step(turn))]
    hello = f"Hi {turn.profile.display_name}!" if turn.profile.display_name else "Hi!"
    return [Reply(hello if turn.history else f"{hello} {_ABILITIES}", polite, _next_step(turn))]


async def answer_nothing_found(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    if not turn.answer.text and all(map(is_reaction, parts)):
        return [Reply("I hear you.", parts, _next_step(turn))]
    if not turn.answer.text and is_no(turn.question):
        return [Reply('All right. To take back something that I saved, say "undo".', parts)]
    if not turn.answer.text:
        return [
            Reply(
                "I have nothing on that in my sources, and I would rather not guess.",
                parts,
                "Ask me about HYROX rules, technique, pacing, training or fuelling, "
                'or say "What can you do?" for the rest.',
            )
        ]
    if any(part.is_question for part in parts):
        return [Reply("I have nothing on the rest of your message in my sources.", parts)]
    return []
