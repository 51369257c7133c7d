"""`get_readiness` and `log_checkin`. Neither shows the model anything about the cycle."""

from typing import Literal, TypedDict

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.toolkit import AnyTool, Preview, Tool, ToolContext, ToolResult
from hyrox_coach.core.inputs import Day, Input
from hyrox_coach.core.vocabulary import Json
from hyrox_coach.readiness.engine.advice import shareable_factors
from hyrox_coach.readiness.engine.result import Readiness
from hyrox_coach.readiness.engine.wording import describe_answers
from hyrox_coach.readiness.service.checkins import Answers, refuse_future
from hyrox_coach.readiness.service.scores import assess_readiness
from hyrox_coach.readiness.service.stated_answers import add_answers, take_back_answers


class ReadinessQuestion(Input):
    date: Day | None = None
    """Default: today"""


class CheckInReport(Answers, ReadinessQuestion):
    pass


class FactorInBrief(TypedDict):
    name: str
    points: float
    reason: str


class ReadinessInBrief(TypedDict):
    date: str
    score: int
    multiplier: float
    level: str
    checked_in: bool
    low_days_in_a_row: int
    factors: list[FactorInBrief]
    missing: list[str]
    advice: str


class CheckedIn(TypedDict):
    saved: Literal[True]
    changes: Json
    readiness: ReadinessInBrief


def _summary(readiness: Readiness) -> ReadinessInBrief:
    return {
        "date": readiness.date.isoformat(),
        "score": readiness.score,
        "multiplier": readiness.multiplier,
        "level": readiness.level,
        "checked_in": readiness.checked_in,
        "low_days_in_a_row": readiness.low_days_in_a_row,
        "factors": [
            FactorInBrief(name=each.name, points=each.points, reason=each.reason)
            for each in shareable_factors(readiness)
            if each.points
        ],
        "missing": [name for name in readiness.missing if name != "cycle_symptoms"],
        "advice": readiness.advice,
    }


async def _get(context: ToolContext, question: ReadinessQuestion) -> ToolResult[ReadinessInBrief]:
    day = question.date or context.today
    refuse_future(context.caller, context.profile, day)
    readiness = await assess_readiness(context.caller, context.profile, day)
    card = {"title": f"Readiness {readiness.score}", **vars(readiness)}
    return ToolResult(_summary(readiness), card)


async def _log(context: ToolContext, report: CheckInReport) -> ToolResult[CheckedIn]:
    caller, day = context.caller, report.date or context.today
    answers = report.model_dump(exclude_none=True, exclude={"date"})
    changes, previous = await add_answers(caller, context.profile, day, answers)
    readiness = _summary(await assess_readiness(caller, context.profile, day))
    output = CheckedIn(saved=True, changes=changes, readiness=readiness)
    if not changes:
        return ToolResult(output)
    written = {"date": day, "changes": changes, "previous": previous}
    card = {"title": "Check-in saved", **written, "readiness": readiness}
    details = [f"For {day.day} {day:%B %Y}: {describe_answers(changes)}"]
    return ToolResult(output, card, undo=written, preview=Preview("Check in", details))


def _describe_undo(_: Json, saved: Json, __: Profile) -> str:
    return f"{describe_answers(saved['changes'])}, in your check-in."


GET_READINESS = Tool(
    name="get_readiness",
    description="The athlete's readiness to train (70 is normal), with its reasons and advice.",
    arguments=ReadinessQuestion,
    run=_get,
    card="readiness",
)
LOG_CHECKIN = Tool(
    name="log_checkin",
    description=(
        "Save how the athlete says they slept or feel, and get their readiness. "
        "Send only what they told you."
    ),
    arguments=CheckInReport,
    run=_log,
    card="checkin",
    undo=take_back_answers,
    describe_undo=_describe_undo,
    creates=False,
    day_field="date",
)
TOOLS: tuple[AnyTool, ...] = (GET_READINESS, LOG_CHECKIN)
