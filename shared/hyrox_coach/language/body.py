"""The areas of the body, by the names that athletes give them."""

from hyrox_coach.language.respelling import normalise, words

PARTS = {
    "knee": r"knees?|knee ?caps?|patellar?|itb|it band|iliotibial|acl|mcl|pcl|meniscus",
    "shoulder": r"shoulders?|rotator cuff|delts?|ac joint",
    "back": r"(?:(?:lower|low|upper|mid) |(?<=my )|(?<=bad )|(?<=sore ))back(?! (?:squats?|of|foot|"
    r"leg|knee|half))|back(?= (?:pain|injury|spasms?|hurts|ache|is|has|issues?|problems?)\b)|"
    r"spine|lumbar|si joint|discs?",
    "neck": r"neck",
    "hip": r"hips?(?: flexors?)?|glutes?|piriformis",
    "hamstring": r"hamstrings?|hamm(?:y|ies|ie)",
    "quad": r"quads?|quadriceps|thighs?",
    "groin": r"groin|adductors?",
    "calf": r"calf|calves|soleus|gastroc\w*",
    "shin": r"shins?(?! splints)",
    "achilles": r"achilles",
    "ankle": r"ankles?",
    "foot": r"foot|feet|heels?|toes?|arch|arches|plantar(?! fasciitis)",
    "elbow": r"(?<!tennis )(?<!golfers )elbows?",
    "wrist": r"wrists?",
    "hand": r"hands?|fingers?|thumbs?",
    "chest": r"chest|pecs?|pectorals?|ribs?",
}
# These name the complaint and its place at once.
CONDITIONS = {
    "knee": r"(?:runners|jumpers) knee|itbs|pfps",
    "back": r"sciatica|backache|lumbago|(?:slipped|herniated|bulging) disc",
    "shoulder": r"frozen shoulder",
    "shin": r"shin ?splints|mtss",
    "foot": r"plantar fasciitis",
    "elbow": r"(?:tennis|golfers) elbow",
    "wrist": r"carpal tunnel",
}


def canonical_area(name: str) -> str:
    """The body area that a typed name means, or else the name itself, cleaned."""
    plain = normalise(name)
    areas = areas_in(plain) or (["back"] if "back" in plain.split() else [])
    return areas[0] if areas else " ".join(name.casefold().replace("_", " ").split())


def areas_in(text: str) -> list[str]:
    found = [
        (match.start(), area)
        for table in (CONDITIONS, PARTS)
        for area, pattern in table.items()
        if (match := words(pattern).search(text))
    ]
    return [area for _, area in sorted(found)]
