"""Words for a station's figures: a sentence for a few, and a table for many."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hyrox_coach.chat.offline.reading.claims import claim_holds
from hyrox_coach.chat.offline.rule_lookup import look_up, with_doubts
from hyrox_coach.chat.offline.skill import Reply, cited, table
from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.text import join_words
from hyrox_coach.core.vocabulary import STATION_NAMES, Station, WeightUnit
from hyrox_coach.language.wording import Part
from hyrox_coach.rules.content import load_rulebook
from hyrox_coach.rules.engine import (
    M_PER_FOOT,
    RaceRules,
    StationRule,
    describe_load,
    describe_target,
    describe_work,
    format_load,
)
from hyrox_coach.rules.reading.divisions import Named, Race, races_meant
from hyrox_coach.rules.reading.figures import FigureQuestion

_MOVES: dict[Station, str] = {
    "sled_push": "push {load}, sled included, for {work}",
    "sled_pull": "pull {load}, sled included, for {work}",
    "farmers_carry": "carry {load}, one kettlebell in each hand, for {work}",
    "sandbag_lunges": "lunge with a {load} sandbag for {work}",
    "wall_balls": "throw a {load} ball for {work}",
}
_LOAD_NAMES: dict[Station, str] = {
    "sled_push": "the sled push, sled included, is",
    "sled_pull": "the sled pull, sled included, is",
    "farmers_carry": "the farmers carry kettlebells are",
    "sandbag_lunges": "the sandbag is",
    "wall_balls": "the wall ball is",
}
_MOST_STATIONS_IN_WORDS = 3


async def answer_figures(turn: Turn, part: Part, question: FigureQuestion) -> Reply:
    meant = races_meant(question.named, turn.profile)
    own = races_meant(Named(), turn.profile)
    if question.with_own and len(own) == len(meant) == 1:
        meant = tuple(dict.fromkeys(own + meant))
    real = {(race.division, race.category) for race in load_rulebook().races()}
    meant = tuple(race for race in meant if race in real) or meant[:1]
    divisions, categories = {race[0] for race in meant}, {race[1] for race in meant}
    unit = question.unit or turn.profile.units
    found = await look_up(
        turn,
        division=meant[0][0] if len(divisions) == 1 else "all",
        gender=meant[0][1] if len(categories) == 1 else "all",
        stations=question.stations,
        season=question.season,
        unit=question.unit,
    )
    by_race: dict[Race, RaceRules] = {(race.division, race.category): race for race in found.races}
    races = [by_race[race] for race in meant]

    is_table = not 0 < len(question.stations) <= (_MOST_STATIONS_IN_WORDS if len(races) == 1 else 2)
    if is_table:
        text = f"{_table_title(races)} {found.cite}:\n\n{_table(races, question, unit)}"
    else:
        text = cited(_sentences(races, question, unit), found.cite)
    text = _verdict(races, question) + text
    varies = "load" in question.aspects or "target" in question.aspects
    if varies:
        disputes = [race.notes[-1] for race in races if race.firmness == "disputed"]
        text = ("\n\n" if is_table else " ").join([text, *disputes])
    text = with_doubts(text, (race.firmness for race in races), found.season)
    differ = varies and len({race.stations for race in races}) > 1
    return Reply(text, [] if question.wants_advice else [part], _next_step(question, differ, own))


def _next_step(question: FigureQuestion, races_differ: bool, own: Sequence[Race]) -> str | None:
    if races_differ and len(own) > 1 and not (question.compares or question.named.someone_else):
        return (
            "Tell me your race, such as \"I'm racing Open women\", and I'll give just your figures."
        )
    return None


def _verdict(races: Sequence[RaceRules], question: FigureQuestion) -> str:
    holds: set[bool | None] = set()
    if question.claim:
        holds = {claim_holds(question.claim, race.stations, question.aspects) for race in races}
    elif question.yes_or_no and question.asks_if_same and len(races) > 1:
        figures = {
            tuple(
                (
                    describe_load(rule) if "load" in question.aspects else None,
                    describe_target(rule) if "target" in question.aspects else None,
                )
                for rule in race.stations
            )
            for race in races
        }
        holds = {len(figures) == 1}
    return "Yes. " if holds == {True} else "No. " if holds == {False} else ""


def _sentences(races: Sequence[RaceRules], question: FigureQuestion, unit: WeightUnit) -> str:
    clauses = []
    for index, rule in enumerate(races[0].stations):
        rules = {race.name: race.stations[index] for race in races}
        loaded = "load" in question.aspects and describe_load(rule)
        if loaded and len(races) == 1 and rule.load_kg is not None:
            clauses.append(_one_race(races[0], rule, question, unit, named=index == 0))
            continue
        if loaded:
            loads = _by_race(rules, lambda each: describe_load(each, unit))
            clauses.append(
                f"{_LOAD_NAMES[rule.station]} {loads}{_gap(list(rules.values()), question, unit)}"
            )
        if "target" in question.aspects and describe_target(rule):
            heights = _by_race(rules, lambda each: describe_target(each, in_feet=question.in_feet))
            clauses.append(f"the wall ball target is {heights}")
        if "work" in question.aspects or not (loaded or describe_target(rule)):
            clauses.append(_work_clause(rule, question))
        elif loaded:
            clauses.append(f"everyone does {_work(rule, question)}")
    first, *rest = clauses
    return " ".join(
        [f"In the {races[0].season} season, {first}.", *(f"{c[0].upper()}{c[1:]}." for c in rest)]
    )


def _one_race(
    race: RaceRules, rule: StationRule, question: FigureQuestion, unit: WeightUnit, *, named: bool
) -> str:
    who = f"{race.name} pairs" if race.category == "mixed" else race.name
    moves = _MOVES[rule.station].format(
        load=f"**{describe_load(rule, unit)}**", work=_work(rule, question)
    )
    target = describe_target(rule, in_feet=question.in_feet)
    return f"{who if named else 'they'} {moves}" + (f", to a target at {target}" if target else "")


def _by_race(rules: dict[str, StationRule], describe: Callable[[StationRule], str | None]) -> str:
    names: dict[str | None, list[str]] = {}
    for name, rule in rules.items():
        names.setdefault(describe(rule), []).append(name)
    groups = [
        f"{figure} in {join_words(races)}"
        if " for " in str(figure)
        else f"**{figure}** for {join_words(races)}"
        for figure, races in names.items()
    ]
    return (
        join_words(groups)
        if len(rules) == len(groups)
        else ", and ".join([", ".join(groups[:-1]), groups[-1]]).removeprefix(", and ")
    )


def _gap(rules: Sequence[StationRule], question: FigureQuestion, unit: WeightUnit) -> str:
    loads_kg = {rule.load_kg for rule in rules if rule.load_kg is not None}
    if not question.compares or len(loads_kg) != 2:
        return ""
    return f", a difference of {format_load(rules[0].station, max(loads_kg) - min(loads_kg), unit)}"


def _work(rule: StationRule, question: FigureQuestion, *, bold: bool = False) -> str:
    details = []
    if question.in_feet and rule.distance_m:
        details.append(f"{rule.distance_m / M_PER_FOOT:,.0f} ft")
    if rule.lengths and rule.distance_m:
        details.append(f"{rule.lengths} lengths of {rule.distance_m / rule.lengths:g} m")
    work = f"**{describe_work(rule)}**" if bold else describe_work(rule)
    return f"{work} ({'; '.join(details)})" if details else work


def _work_clause(rule: StationRule, question: FigureQuestion) -> str:
    name = "SkiErg" if rule.station == "skierg" else STATION_NAMES[rule.station].lower()
    verb = "are" if name.endswith("s") else "is"
    clause = (
        f"the {name} {verb} {_work(rule, question, bold=True)} for women and men in every division"
    )
    if question.aspects == {"load"}:
        return f"{clause}, with no added weight"
    if rule.station == "burpee_broad_jump":
        return f"{clause}, however many jumps that takes"
    return clause


def _table_title(races: Sequence[RaceRules]) -> str:
    who = f" for {races[0].name}" if len(races) == 1 else ""
    return f"The {races[0].season} figures{who}, with the sled's own weight included"


def _table(races: Sequence[RaceRules], question: FigureQuestion, unit: WeightUnit) -> str:
    def cell(rule: StationRule) -> str:
        target = describe_target(rule, in_feet=question.in_feet)
        return (describe_load(rule, unit) or "–") + (f", target {target}" if target else "")

    rows = [
        [
            STATION_NAMES[rule.station],
            _work(replace(rule, lengths=None), question),
            *(cell(race.station(rule.station)) for race in races),
        ]
        for rule in races[0].stations
        if question.stations or "work" in question.aspects or describe_load(rule)
    ]
    return table(["Station", "Work", *(race.name for race in races)], rows)
