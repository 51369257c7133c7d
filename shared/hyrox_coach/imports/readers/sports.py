"""From an app's name for an activity, in its language, to our workout types."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hyrox_coach.core.vocabulary import STATIONS, WorkoutType
from hyrox_coach.imports.readers.measures import fold
from hyrox_coach.workouts.engine.measures import type_of_sport
from hyrox_coach.workouts.engine.workout import WorkoutSet

# The first that fits, so "Skilanglauf" is settled before "lauf" is tried.
_SPORTS: tuple[tuple[str, WorkoutType, str], ...] = (
    ("simulation", "hyrox_simulation", r"^(full )?(hyrox )?(full )?sim(ulation)?$"),
    ("race", "race", r"^(hyrox )?race$"),
    ("skierg", "skierg", r"ski ?erg|^ski machine"),
    ("winter", "other", r"\bski|langlauf|eislauf|schlittschuh|skat|wheelchair|rollstuhl"),
    ("swim", "swim", r"swim|schwimm|zwem|\bsim(n|bass)|svom|nata[ct]|\bnage|nuoto|plywan|uinti"),
    (
        "ride",
        "ride",
        r"cycl|\bride|bik(e|ing)|\brad|fiets|[cs]yk[el]|velo|cicl|bici|kolar|rower\w",
    ),
    ("row", "row", r"\brow(s|er|ing|erg)?\b|ruder|roei|\brodd|roning|roing|aviron|rameur|\bremo\b"),
    ("row", "row", r"canottaggio|vogatore|wioslo|soutu"),
    ("hike", "other", r"hik(e|ing)|ruck|wander|vandr|randonn|senderis|escursion"),
    ("walk", "walk", r"walk|gehen|spazier|wandel|\bgang\b|promenad|marche|camin|cammin"),
    (
        "run",
        "run",
        r"\b(park)?run|\bjog|treadmill|lauf|hardlo|loopband|\blop|\blob|tredemolle|\bcourse|"
        r"\btrail$|tapis|carrera|correr|\bcors[ae]|corrida|esteira|\bcinta|juoksu|\bbie[gz]|\bbeh|бег",
    ),
    (
        "strength",
        "strength",
        r"strength|weight|lifting|\bgym\b|kraft|kracht|gewicht|styrke|muscu|fuerza|pesas|\bpesi|"
        r"\bforza|\bforca|silow|voima|силов",
    ),
    (
        "hybrid",
        "hybrid",
        r"hyrox|hybrid|hiit|high intensity|cross ?(fit|train)|fun[ck]tion|circuit",
    ),
    ("technique", "technique", r"techni"),
    ("recovery", "recovery", r"[yj]oga|stretch|mobilit|flexib|pilates|recovery|cool ?down|dehn"),
)
_TRACK = re.compile(r"track|bahn|piste|pista|\bbaan|\bban[ae]|banlop")


def sport_of(name: str) -> str | None:
    return _classify(name)[0]


def type_of(name: str, title: str = "") -> WorkoutType:
    """No watch has a HYROX sport, so athletes say it in the title."""
    sport, kind = _classify(name)
    if "hyrox" in title.lower():
        if sport_of(title) == "simulation":
            return "hyrox_simulation"
        if sport is None:
            return "hybrid"
    return kind


def counts_metres(name: str) -> bool:
    """Whether the apps give this activity's distance in metres, in a column of kilometres."""
    sport = sport_of(name)
    return sport in ("swim", "row", "skierg") or (
        sport == "run" and bool(_TRACK.search(fold(name)))
    )


def type_of_sets(sets: Sequence[WorkoutSet], title: str = "") -> WorkoutType:
    keys = [each.exercise_key for each in sets]
    if "hyrox" in title.lower() and sport_of(title) == "simulation":
        return "hyrox_simulation"
    kinds = set(map(type_of_sport, keys))
    if len(kinds) == 1 and (kind := kinds.pop()):
        return kind
    if keys and sum(type_of_sport(key) == "run" or key in STATIONS for key in keys) * 2 > len(keys):
        return "hybrid"
    return "other" if all(each.distance_m and not each.net_kg for each in sets) else "strength"


def in_words(name: str) -> str:
    """`TraditionalStrengthTraining` and `indoor_rowing` as titles."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name[:200]).capitalize()


@lru_cache(maxsize=1024)
def _classify(name: str) -> tuple[str | None, WorkoutType]:
    text = fold(in_words(name))
    found = ((sport, kind) for sport, kind, pattern in _SPORTS if re.search(pattern, text))
    return next(found, (None, "other"))
