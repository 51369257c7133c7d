"""`log_race_result`."""

from dataclasses import replace
from typing import Literal, TypedDict
from uuid import UUID, uuid4

from pydantic import Field, TypeAdapter

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.athletes.toolkit import Preview, Tool, ToolContext, ToolResult
from hyrox_coach.core.caller import Caller
from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.inputs import Day, FinishTime, Input, Label, Note
from hyrox_coach.core.text import join_words
from hyrox_coach.core.vocabulary import DIVISION_NAMES, Division, Json, RaceCategory, Station
from hyrox_coach.races.engine.result import RaceResult
from hyrox_coach.races.engine.segments import name_of, splits_from
from hyrox_coach.races.reading.paste import holds_splits, read_paste
from hyrox_coach.races.service import results
from hyrox_coach.races.service.history import load_history, same_race
from hyrox_coach.races.service.inputs import Rank, Split, SplitOrZero, over


class RaceReport(Input):
    pasted: bool = False
    """Read the result from the athlete's message; do not copy its times"""
    race_date: Day | None = None
    location: Label | None = None
    division: Division | None = None
    """Default: the profile's"""
    gender: RaceCategory | None = None
    """The category raced. Default: the profile's"""
    overall_time: FinishTime | None = None
    runs: list[Split] = Field(default_factory=list, max_length=8)
    stations: dict[Station, Split] = Field(default_factory=dict)
    roxzone: SplitOrZero | None = None
    overall_rank: Rank | None = None
    division_rank: Rank | None = None
    notes: Note | None = None


def _reported(report: RaceReport, question: str) -> RaceResult:
    race = RaceResult(
        total_s=report.overall_time,
        splits=splits_from(report.runs, report.stations, report.roxzone),
        **report.model_dump(include=set(vars(RaceResult()))),
    )
    if report.pasted or (not report.overall_time and holds_splits(question)):
        race = over(race, read_paste(question))
    if race.finish_s is None:
        raise Invalid("overall_time: a race needs its finish time.", field="overall_time")
    return replace(race, total_s=race.finish_s)


class RaceLogged(TypedDict):
    saved: Literal[True]
    already_saved: bool
    added_to_saved_race: bool
    race_id: str
    overall_time: str
    race: Json
    """The result's fields that are known."""


async def _log(context: ToolContext, report: RaceReport) -> ToolResult[RaceLogged]:
    race = _reported(report, context.question)
    known = same_race(await load_history(context.caller.sql), race)
    race = over(race, known.result) if known else race
    if known and race == known.result:
        return ToolResult(_logged(known.id, race, already=True, added=False))
    saved = await results.save_race(context.caller, known.id if known else uuid4(), race)
    output = _logged(saved.id, saved.result, already=False, added=known is not None)
    time = output["overall_time"]
    title = f"{race.location or 'Race'}: {time}"
    return ToolResult(
        output=output,
        card={"title": title, "race_id": saved.id, **output["race"], "overall_time": time},
        undo={"race_id": saved.id, "before": known and known.result, "after": saved.result},
        preview=Preview("Update this race" if known else "Log this race", _lines(saved.result)),
    )


def _logged(race_id: UUID, race: RaceResult, *, already: bool, added: bool) -> RaceLogged:
    return RaceLogged(
        saved=True,
        already_saved=already,
        added_to_saved_race=added,
        race_id=str(race_id),
        overall_time=format_duration(race.total_s or 0),
        race={name: value for name, value in vars(race).items() if value},
    )


def _lines(race: RaceResult) -> list[str]:
    splits = (f"{name_of(name)} {format_duration(s)}" for name, s in sorted(race.splits.items()))
    facts = {
        "Finish time": format_duration(race.total_s or 0),
        "Place": race.location,
        "Date": race.race_date and f"{race.race_date.day} {race.race_date:%B %Y}",
        "Division": race.division and DIVISION_NAMES[race.division],
        "Category": race.gender,
        "Overall rank": race.overall_rank,
        "Division rank": race.division_rank,
        "Splits": ", ".join(splits),
        "Note": race.notes,
    }
    return [f"{label}: {value}" for label, value in facts.items() if value]


def _describe_undo(card: Json, saved: Json, _: Profile) -> str:
    if before := saved["before"]:
        added = (name for name, value in saved["after"].items() if value != before.get(name))
        names = join_words(name.removesuffix("_s").replace("_", " ") for name in added)
        return f"the {names} of “{card['title']}”. The race stays saved."
    return f"the race “{card['title']}”."


async def _undo(caller: Caller, action: Json) -> None:
    read = TypeAdapter(RaceResult).validate_python
    before = read(action["before"]) if action["before"] else None
    await results.restore_race(caller, UUID(action["race_id"]), read(action["after"]), before)


LOG_RACE_RESULT = Tool(
    name="log_race_result",
    description=(
        "Save a race that the athlete has finished, told or pasted. Pass times as typed. "
        "The same finish time again adds a date or splits to it."
    ),
    arguments=RaceReport,
    run=_log,
    card="race",
    undo=_undo,
    describe_undo=_describe_undo,
)
