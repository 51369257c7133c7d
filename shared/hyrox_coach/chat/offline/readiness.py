"""Saves a check-in told in a sentence, and answers "should I train today?"."""

from collections.abc import Sequence

from hyrox_coach.chat.offline.pain import listed_areas
from hyrox_coach.chat.offline.reading.checkin_reports import Told, read_checkin
from hyrox_coach.chat.offline.reading.understanding import is_all_checkin
from hyrox_coach.chat.offline.saving import ask_about, save
from hyrox_coach.chat.offline.skill import Reply, Skill
from hyrox_coach.chat.turn import Turn, Unconfirmed
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.text import join_words
from hyrox_coach.language.dates import date_in
from hyrox_coach.language.wording import Part, split_message
from hyrox_coach.readiness.engine.result import LOW_SCORE, NORMAL_SCORE, SUSTAINED_LOW_DAYS
from hyrox_coach.readiness.engine.wording import describe_answers
from hyrox_coach.readiness.tools import GET_READINESS, LOG_CHECKIN, ReadinessInBrief
from hyrox_coach.safety.engine.pain import reported_pain

_TRAIN = (
    r"(?:still )?(?:train|work ?out|exercise|run|lift|rest|go (?:hard|heavy|easy|to the gym)|"
    r"push(?: it| hard)?|take (?:it easy|(?:a|the) (?:rest )?day(?: off)?|today off)|back off|"
    r"skip (?:it|training|(?:the|my|today'?s) (?:gym|workout|session|run)))"
)
_NOW = r"today|tonight|this (?:morning|afternoon|evening)|(?:right )?now"
_MAY_I = r"(?:(?:should|can|shall|do) i(?: need to)?|(?:ok|okay|good|safe|fit|fine|ready|wise) to)"
_ASKS_READINESS = (
    r"how (?:ready|recovered|fresh|rested) am i(?! (?:for|to race))|"
    r"am i (?:ready|recovered|rested|fresh)(?: enough)?(?=\W*$| (?:today|yet|to train|for today|"
    r"for (?:a )?(?:hard|heavy)))|"
    r"(?<!improve )(?<!raise )(?<!boost )(?<!increase )(?<!affects )(?<!affect )(?:my|today'?s|"
    r"yesterday'?s) (?:readiness|recovery score)(?! (?:score )?(?:calculated|worked out|"
    r"for (?:the|my) race))|"
    r"^(?:(?:check|show|get) )?readiness(?: (?:score|check|today|please))*(?=\W*$)|"
    r"how is my (?:recovery|body)(?=\W*$| (?:today|looking|doing))|do i need (?:a rest day|"
    r"a day off|to rest)(?=\W*$| today)|"
    rf"^(?!.*\b(?:how|what|where|when|why|which)\b).*{_MAY_I} {_TRAIN}(?: (?:hard|heavy))?"
    rf"(?: or {_TRAIN})?(?: (?:{_NOW})|(?=\W*$))|"
    r"^train or rest|is today a (?:good day to (?:train|go hard)|rest day)"
)
_ASKS_IF_TOO_MUCH = (
    r"^(?!.*\b(?:how|what|when|why|which)\b).*(?:am i (?:over.?(?:training|trained|reaching|"
    r"doing it)|(?:training|doing) too (?:much|hard))|(?:do i need|should i(?: take| do)?|am i due"
    r"(?: for)?|is it time (?:for|to)) (?:an? |to )?(?:deload|(?:easy|lighter|recovery) week)"
    r"(?: week)?)(?: (?:this week|now|yet))?(?=\W*$)"
)
_WHAT_NOW = r"what (?:should|do) i do(?=\W*$)|any advice|^(?:daily |morning )?check.?in\W*$"
_WORTH_ASKING = {"sleep_hours": "sleep", "fatigue": "fatigue", "soreness": "soreness"}


async def answer_readiness(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    asked = [part for part in parts if part.has(_ASKS_READINESS)]
    # The reply about pain has settled its whole sentence, check-in and all.
    pain = reported_pain(turn.question)
    unread = split_message(turn.question) if pain else parts
    told: Told = {name: value for part in unread for name, value in read_checkin(part).items()}
    if not (asked or told):
        return []
    stated = [part for part in parts if not part.is_question and read_checkin(part)]
    settles = [*asked, *stated, *(part for part in parts if part.has(_WHAT_NOW))]
    if not told:
        day = date_in(asked[0].plain, turn.today, "past")
        when = {"date": day} if day and day != turn.today else {}
        return [_reply(turn, await turn.use(GET_READINESS, when), settles)]
    # A new pain is proposed as an injury, and is written nowhere until that is confirmed.
    known_pain = [area for area in pain if area in listed_areas(turn)]
    sure = bool(asked or pain) or all(map(is_all_checkin, stated))
    try:
        saved = await save(turn, LOG_CHECKIN, {**told, "pain": known_pain or None}, sure=sure)
    except Invalid as refusal:
        return [Reply(f"I have not saved that check-in. {refusal.message}", settles)]
    if isinstance(saved, Unconfirmed):
        return [ask_about(saved, settles)]
    noted = f"Checked in: {describe_answers(told)}."
    return [Reply(noted), _reply(turn, saved["readiness"], settles)]


async def answer_if_too_much(turn: Turn, parts: Sequence[Part]) -> list[Reply]:
    if not (asked := [part for part in parts if part.has(_ASKS_IF_TOO_MUCH)]):
        return []
    readiness = await turn.use(GET_READINESS, {})
    if readiness["level"] == "rest":
        return [Reply(readiness["advice"], asked)]
    low_days, today = readiness["low_days_in_a_row"], f"**{readiness['score']}/100**"
    sign = f"{SUSTAINED_LOW_DAYS} days in a row under {LOW_SCORE}"
    if low_days >= SUSTAINED_LOW_DAYS:
        text = (
            f"It looks like it: your readiness has been under {LOW_SCORE} for {low_days} days, "
            f"and is {today} today. Take a lighter week, and see a doctor if that does not lift it."
        )
    elif readiness["checked_in"]:
        text = (
            f"Your check-ins do not call for a lighter week: that takes {sign}, and your "
            f"readiness today is {today}. {readiness['advice']}"
        )
    else:
        text = f"I cannot tell without today's check-in. The sign I look for is readiness {sign}."
    return [Reply(text, asked, 'For one lift, ask "Am I stalling on squats?"')]


def _reply(turn: Turn, readiness: ReadinessInBrief, settles: Sequence[Part]) -> Reply:
    is_today = readiness["date"] == turn.today.isoformat()
    score = f"**{readiness['score']}/100** ({NORMAL_SCORE} is a normal day)"
    if readiness["level"] == "rest" and is_today:
        return Reply(readiness["advice"], settles)
    if not (readiness["checked_in"] or readiness["factors"]):
        if not is_today:
            return Reply(f"I have no check-in for {readiness['date']}.", settles)
        text = "You have not checked in today, and nothing on record speaks against training."
        example = 'Tell me how you are, like "slept 7 hours, a bit tired, legs sore", for a score.'
        return Reply(text, settles, example)
    reasons = "\n".join(
        f"- {each['reason']} ({each['points']:+g})" for each in readiness["factors"]
    )
    if not is_today:
        return Reply(
            f"Your readiness on {readiness['date']} was {score}.\n\n{reasons}".strip(), settles
        )
    unknown = [words for name, words in _WORTH_ASKING.items() if name in readiness["missing"]]
    more = (
        f"Tell me about your {join_words(unknown)} too, and I will update it." if unknown else None
    )
    text = f"Your readiness is {score}. {readiness['advice']}\n\n{reasons}"
    return Reply(text.strip(), settles, more if readiness["checked_in"] else None)


SKILLS: tuple[Skill, ...] = (answer_readiness, answer_if_too_much)
