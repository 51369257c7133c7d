"""Token counts for the prompt budget.

The chat model is a setting and each has its own tokenizer, so this estimates, and errs high.
"""

import re
from bisect import bisect_right

# Each match is a token. Capitals, and letters past a word's twelfth, split finely.
_ASCII_TOKEN = re.compile(
    r"(?<![a-z]{12})[a-z]{1,6}|[A-Z][a-z]{1,5}|[A-Za-z]{1,2}|\d{1,3}|\s{2,8}"
    r"|[\0-\x1f!-\x7f]| (?=\d)",
    re.ASCII,
)
_UNFINISHED_WORD = re.compile(r"(?<=\s)\w{1,20}$")


def count_tokens(text: str) -> int:
    """Other characters cost a token for each byte after their first."""
    return len(_ASCII_TOKEN.findall(text)) + len(text.encode(errors="replace")) - len(text)


def clip(text: str, max_tokens: int) -> str:
    """The start of `text` that fits, with an ellipsis if any is left out."""
    if count_tokens(text) <= max_tokens:
        return text
    room = max_tokens - count_tokens("…")
    lengths = range(1, min(len(text), 8 * max(room, 0)) + 1)
    fitting = bisect_right(lengths, room, key=lambda length: count_tokens(text[:length]))
    kept = _UNFINISHED_WORD.sub("", text[:fitting]).rstrip()
    return kept and f"{kept}…"
