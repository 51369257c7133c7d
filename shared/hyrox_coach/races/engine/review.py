"""An analysis in words, for the coach's answer and the athlete's private knowledge alike."""

from hyrox_coach.core.durations import format_duration
from hyrox_coach.core.units import METRES_IN
from hyrox_coach.core.vocabulary import DistanceUnit
from hyrox_coach.races.engine.analysis import NOTABLE_S, Analysis
from hyrox_coach.races.engine.result import RaceResult
from hyrox_coach.races.engine.segments import SEGMENT_NAMES, name_of

_NOTABLE_FADE_S = 8
_NOTABLE_RUNNING_S = 30


def race_title(race: RaceResult) -> str:
    """Such as "London, 5 December 2026", "London 2025" or "Race"."""
    place = race.location or "Race"
    if day := race.race_date:
        return f"{place}, {day.day} {day:%B %Y}"
    return f"{place} {race.race_year}" if race.race_year else place


def signed(seconds: int) -> str:
    return f"{'+' if seconds > 0 else ''}{format_duration(seconds)}"


def standing(percentile: float) -> str:
    return f"quicker than {percentile:g}% of finishers"


def findings(analysis: Analysis, unit: DistanceUnit) -> list[str]:
    """Sentences, the most useful first."""
    if not analysis.segments:
        return []
    losses_s = analysis.losses_s
    peers = (
        f"Against {analysis.compared_with} who finish in {format_duration(analysis.compared_at_s)}"
    )
    lost = [f"{format_duration(losses_s[each])} on {name_of(each)}" for each in analysis.priorities]
    said = [
        f"{peers}, you lost most time here: {', '.join(lost)}."
        if lost
        else f"{peers}, no comparable split lost you {NOTABLE_S} seconds."
    ]
    gains = [each for each in analysis.segments if each.comparable and each.lost_s <= -NOTABLE_S]
    if best := min(gains, key=lambda each: each.lost_s, default=None):
        said.append(f"You gained most on {name_of(best.segment)}: {format_duration(-best.lost_s)}.")
    if (running_s := analysis.running_lost_s) and abs(running_s) >= _NOTABLE_RUNNING_S:
        verb = "cost" if running_s > 0 else "won"
        said.append(f"Runs 2 to 7 together {verb} you {format_duration(abs(running_s))}.")
    if fade := analysis.fade:
        fade_s, usual_s = (
            round(s * METRES_IN[unit] / 1000) for s in (fade.fade_s, fade.expected_s)
        )
        change = f"{abs(fade_s)} s/{unit} {'slower' if fade.fade_s >= 0 else 'quicker'}"
        faded = fade.fade_s - fade.expected_s >= _NOTABLE_FADE_S
        verdict = "you faded, so start more gently" if faded else "your pace held up"
        said.append(
            f"Runs 5 to 7 were {change} than runs 2 to 4, where {usual_s} s/{unit} slower is "
            f"usual: {verdict}."
        )
    return said


def review(race: RaceResult, analysis: Analysis, unit: DistanceUnit) -> str:
    finish = format_duration(analysis.compared_at_s)
    rank = "" if analysis.percentile is None else f", {standing(analysis.percentile)}"
    sections = [
        "## Result and where the time went",
        " ".join(
            [f"{race_title(race)}: you finished in {finish}{rank}.", *findings(analysis, unit)]
        ),
    ]
    if analysis.segments:
        splits = (
            f"{SEGMENT_NAMES[each.segment]} {format_duration(each.time_s)} ({signed(each.lost_s)})"
            for each in analysis.segments
        )
        sections += ["## Your splits, and time lost", f"{', '.join(splits)}."]
    if race.notes:
        sections += ["## Your notes on the race", race.notes]
    return "\n\n".join(sections)
