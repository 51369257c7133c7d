"""Month names, in the one language that explains a file's dates best."""

from collections.abc import Collection, Sequence
from functools import cache

from hyrox_coach.core.vocabulary import MONTHS
from hyrox_coach.imports.readers.measures import fold

_LANGUAGES = "en de fr es it nl pt sv da nb fi pl cs sk hu ro tr ca de_AT el ru uk id"

Words = tuple[str, ...]


def months_in(dates: Collection[Words]) -> dict[Words, int]:
    """The month that the words of each date name. Those that name none are left out."""
    best: dict[Words, int] = {}
    for language in _LANGUAGES.split():
        if len(best) == len(dates):
            break
        names = _names(language)
        found = {words: month for words in dates if (month := _month(words, names))}
        # Another language fills gaps, as when the phone's language was changed.
        best = best | found if len(found) > len(best) else found | best
    return best


def _month(words: Sequence[str], names: dict[str, int]) -> int | None:
    """The last that fits: a weekday comes first, and the Spanish Tuesday is `mar` too."""
    return next((names[word] for word in reversed(words) if word in names), None)


@cache
def _names(language: str) -> dict[str, int]:
    if language == "en":
        spelled = list(enumerate(MONTHS, start=1))
    else:
        from babel import Locale

        months = Locale.parse(language).months
        spelled = [
            (number, fold(name).strip(".").split()[-1].removeprefix("d’"))
            for context in ("format", "stand-alone")
            for width in ("abbreviated", "wide")
            for number, name in months[context][width].items()
        ]
    meanings: dict[str, set[int]] = {}
    for number, name in spelled:
        for length in range(3, len(name) + 1):
            meanings.setdefault(name[:length], set()).add(number)
    names = {name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1}
    return names | {name: number for number, name in spelled} | {"mrz": 3}
