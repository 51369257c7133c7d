"""Whether a text speaks of the menstrual cycle."""

import re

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
