"""The areas of the body, by the names that athletes give them."""

from functools import cache, lru_cache

from hyrox_coach.language.phrases import Lexicon, listed
from hyrox_coach.language.words import read_words

PARTS = {
    "knee": "knee/knees/kneecap*/patella*/itb/iliotibial/acl/mcl/pcl/meniscus, it band",
    "shoulder": "shoulder/shoulders/delt/delts, rotator cuff, ac joint",
    "back": "lower/low/upper/mid/my/bad/sore back, spine/lumbar/disc/discs, si joint, "
    "back pain/injury/spasm/spasms/hurts/ache/is/has/issue/issues/problem/problems",
    "neck": "neck",
    "hip": "hip/hips (flexor/flexors), glute/glutes/piriformis",
    "hamstring": "hamstring/hamstrings/hammy/hammies/hammie",
    "quad": "quad/quads/quadriceps/thigh/thighs",
    "groin": "groin/adductor/adductors",
    "calf": "calf/calves/soleus/gastroc*",
    "shin": "shin/shins",
    "achilles": "achilles",
    "ankle": "ankle/ankles",
    "foot": "foot/feet/heel/heels/toe/toes/arch/arches/plantar",
    "elbow": "elbow/elbows",
    "wrist": "wrist/wrists",
    "hand": "hand/hands/finger/fingers/thumb/thumbs",
    "chest": "chest/pec/pecs/pectoral/pectorals/rib/ribs",
}
# These name the complaint and its place at once.
CONDITIONS = {
    "knee": "runners/jumpers knee, itbs/pfps",
    "back": "sciatica/backache/lumbago, slipped/herniated/bulging disc",
    "shoulder": "frozen shoulder",
    "shin": "shin splints, shinsplints/mtss",
    "foot": "plantar fasciitis",
    "elbow": "tennis/golfers elbow",
    "wrist": "carpal tunnel",
}


@lru_cache(maxsize=1024)
def canonical_area(name: str) -> str:
    """The body area that a typed name means, or else the name itself, cleaned."""
    words = read_words(name)
    if found := _areas().find(words):
        return min(found, key=lambda area: found[area][0])
    if any(word.text == "back" for word in words):
        return "back"
    return " ".join(name.casefold().replace("_", " ").split())


@cache
def _areas() -> Lexicon:
    return Lexicon({a: listed(f"{names}, {CONDITIONS.get(a, '')}") for a, names in PARTS.items()})
