"""Links, which may come from sources only."""

import re
from collections.abc import Collection, Iterable, Iterator

from hyrox_coach.chat.checks.reading.fault import Fault

_REST = r"[^\s<>\[\]\"|]*"
LINK = re.compile(
    r"(?:!?\[(?P<label>[^\[\]]{0,200}))?\]\(\s{0,3}<?(?P<target>[^\s()<>]*)[^)]{0,200}\)?"
    rf"|(?:\b[a-z]{{2,8}}:)?//\w{_REST}|\b(?:www\.|mailto:){_REST}"
    r"|(?<![\w.-])(?:[a-z0-9-]{1,63}\.){1,5}"
    rf"(?:com|org|net|io|app|co|uk|de|gov|edu|info|ly|be|tv|fit|example)\b(?:[/?.]{_REST})?",
    re.IGNORECASE,
)
# The organiser, and the helplines that the safety reply names.
_ALWAYS = frozenset({"hyrox.com", "findahelpline.com"})
_TRAILING = ".,;:!?)*_'`"


def _links(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for found in LINK.finditer(text):
        typed = (found[0] if found["target"] is None else found["target"]).rstrip(_TRAILING)
        host, slash, path = re.sub(r"(?i)^(?:https?://)?(?:www\.)?", "", typed).partition("/")
        yield found, f"{host.lower()}{slash}{path}".rstrip("/")


def addresses_in(texts: Iterable[str]) -> frozenset[str]:
    """Each link, and its site."""
    links = {address for text in texts for _, address in _links(text)}
    return frozenset(links | {address.partition("/")[0] for address in links})


def link_faults(sentence: str, known: Collection[str]) -> list[Fault]:
    faults = []
    for found, address in _links(sentence):
        is_only_a_name = address in _ALWAYS and found[0].rstrip(_TRAILING).lower() == address
        if address not in known and not is_only_a_name:
            is_bare = found["target"] is None
            end = found.start() + len(found[0].rstrip(_TRAILING)) if is_bare else found.end()
            label = "" if LINK.search(found["label"] or "") else found["label"] or ""
            instead = f"{label} (a link that I could not confirm)".lstrip()
            faults.append(Fault("link", "The link is in no source.", found.start(), end, instead))
    return faults
