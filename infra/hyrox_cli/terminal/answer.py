"""Shows one streamed answer: Markdown on a terminal, plain text in a pipe."""

import re
from collections.abc import Mapping
from typing import Any

from markdown_it import MarkdownIt
from rich.console import Console
from rich.live import Live
from rich.markdown import Markdown
from rich.segment import SegmentLines

from hyrox_cli.terminal.cards import Card, print_cards
from hyrox_cli.terminal.text import one_line, safe

Event = Mapping[str, Any]

_CITATION = re.compile(r"\[(\d+(?:\s*,\s*\d+)*)\]")
# Rich would drop anything that looks like HTML, such as <your time>.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


class _PlainText:
    def __init__(self, console: Console) -> None:
        self._file = console.file
        self._ends_line = True

    def write(self, text: str) -> None:
        self._file.write(text)
        self._file.flush()
        self._ends_line = text.endswith("\n") if text else self._ends_line

    def close(self) -> None:
        if not self._ends_line:
            self.write("\n")


class _LiveMarkdown:
    """Redraws only the unfinished block, so that a long answer scrolls as usual."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._pending = ""
        self._started = False
        self._waiting = console.status("")
        self._waiting.start()
        # Redrawn from this thread only: Rich's own would race with printing, and erase lines.
        self._live = Live(console=console, transient=True, auto_refresh=False)

    def write(self, text: str) -> None:
        if not self._live.is_started:
            self._waiting.stop()
            self._live.start()
        self._pending += text
        lines = self._pending.split("\n")
        # The last line may yet turn out to continue the block above it.
        tokens = _PARSER.parse("\n".join(lines[:-1])) if "\n" in text else []
        starts = [token.map[0] for token in tokens if token.level == 0 and token.map]
        finished = ""
        if len(starts) > 1:
            finished = "\n".join(lines[: starts[-1]])
            self._pending = "\n".join(lines[starts[-1] :])
        self._live.update(_markdown(self._pending), refresh=True)
        self._print(finished)

    def close(self) -> None:
        self._waiting.stop()
        self._live.update("")
        self._live.stop()
        self._print(self._pending)

    def _print(self, text: str) -> None:
        lines = self._console.render_lines(_markdown(text), pad=False)
        # Rich pads lists and tables with empty lines of its own.
        filled = [n for n, line in enumerate(lines) if any(part.text.strip() for part in line)]
        if not filled:
            return
        block = lines[filled[0] : filled[-1] + 1]
        if self._started:
            block.insert(0, [])
        self._console.print(SegmentLines(block, new_lines=True))
        self._started = True


def _markdown(text: str) -> Markdown:
    markdown = Markdown("", hyperlinks=False)
    markdown.parsed = _PARSER.parse(text)
    for token in markdown.parsed:
        for child in token.children or ():
            # An entity such as &#x202e; has only now become a character.
            child.content = safe(child.content)
            if child.type == "softbreak":
                child.type = "hardbreak"
    return markdown


class AnswerView:
    def __init__(self, console: Console, *, offer_commands: bool = False) -> None:
        self._console = console
        self._offer_commands = offer_commands
        self._body = _LiveMarkdown(console) if console.is_interactive else _PlainText(console)
        self._text = ""
        self._sources: dict[str, Event] = {}
        self._cards: dict[tuple[str, object], Card] = {}
        self._notice: object = None

    @property
    def cards(self) -> list[Card]:
        return list(self._cards.values())

    def show(self, event: Event) -> None:
        kind = event["type"]
        # Whoever has the terminal can also change the settings.
        metadata = event.get("messageMetadata", {})
        told = [metadata.get("notice"), metadata.get("error", metadata).get("hint")]
        self._notice = " ".join(filter(None, told)) or self._notice
        if kind == "text-start" and self._text and not self._text.endswith("\n\n"):
            self._write("\n" if self._text.endswith("\n") else "\n\n")
        elif kind == "text-delta":
            self._write(safe(event["delta"]))
        elif kind == "source-document":
            self._sources[event["sourceId"]] = event
        elif kind.startswith("data-") and not event.get("transient"):
            card = event["data"]
            if isinstance(card, dict) and card.get("title"):
                # A part sent again under the same id replaces the first.
                key = kind, event.get("id", len(self._cards))
                self._cards[key] = Card.read(kind.removeprefix("data-"), card)

    def close(self) -> None:
        self._body.close()
        print_cards(self._console, self.cards, offer_commands=self._offer_commands)
        self._print_sources()
        if self._notice:
            self._console.print(f"\n{one_line(self._notice)}", style="dim")

    def _write(self, text: str) -> None:
        self._text += text
        self._body.write(text)

    def _print_sources(self) -> None:
        cited = set(re.findall(r"\d+", " ".join(_CITATION.findall(self._text))))
        numbers = sorted(cited & self._sources.keys(), key=int)
        if numbers:
            self._console.print("\nSources", style="bold")
        for number in numbers:
            self._console.print(f"[{number}] {_describe(self._sources[number])}", style="dim")


def _describe(source: Event) -> str:
    details = source.get("providerMetadata", {}).get("hyrox", {})
    text, section = str(source["title"]), details.get("section")
    if section and section not in text:
        text = section if text in section else f"{text}: {section}"
    if page := details.get("page"):
        text += f", page {page}"
    if details.get("scope") == "mine":
        text += " (your document)"
    return one_line(text)
