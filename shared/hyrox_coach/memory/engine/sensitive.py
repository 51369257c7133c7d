"""What stays in the chat where it was said, and is never summarised, indexed or kept as a fact."""

import re

from hyrox_coach.safety.engine.red_flags import screen

_CYCLE = re.compile(
    r"\b(?:menstrua\w+|menses|luteal|follicular|ovulat\w+|pms|pmdd|amenorrh\w+|\w*menopaus\w+"
    r"|contracepti\w+|birth control|on the pill|tampons?|time of the month|cycle (?:day|phase)s?"
    r"|(?:my|your|her) (?:last |next |monthly )?(?:periods?|cycle)\b(?! (?:of|to|ride|commute))"
    r"|(?:heavy|painful|irregular|missed|late) periods?"
    r"|period (?:pains?|cramps?|started|is due))\b",
    re.IGNORECASE,
)


def mentions_cycle(text: str) -> bool:
    return bool(_CYCLE.search(text))


def is_sensitive(athletes_words: str) -> bool:
    """A red flag lives on as the safety hold, and ends when the athlete lifts it."""
    return mentions_cycle(athletes_words) or bool(screen(athletes_words))
