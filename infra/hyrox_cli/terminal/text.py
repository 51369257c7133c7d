"""Consoles on which other people's text stays text."""

import re
from contextlib import suppress

from rich.console import Console

# Control characters begin terminal escapes, and direction overrides disguise what follows them.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object) -> str:
    return _UNSAFE.sub("", str(text))


def one_line(text: object) -> str:
    return " ".join(safe(text).split())


class _OutlivesItsReader(Console):
    """Rich exits when a pipe closes, as after `| head`."""

    def on_broken_pipe(self) -> None:
        with suppress(SystemExit):
            super().on_broken_pipe()


def plain_console(*, stderr: bool = False, outlive_reader: bool = False) -> Console:
    """Reads no markup, and breaks no line, so that what it prints can be copied."""
    kind = _OutlivesItsReader if outlive_reader else Console
    return kind(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
