"""An evaluation, for the terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from hyrox_cli.evaluation.scoring import Comparison, Score, Scorecard
from hyrox_cli.terminal.text import one_line, plain_console, safe
from hyrox_coach.core.text import shorten

_ANSWER_CHARS = 300
_SIGNIFICANT = 0.05


def _cell(score: Score) -> str:
    return f"{score.passed}/{score.cases} ({score.share:.0%})"


def print_evaluation(cards: Sequence[Scorecard], comparison: Comparison | None) -> None:
    console = plain_console()
    for result in cards[0].results:
        if not result.passed:
            console.print(safe(f"FAILED {result.category}/{result.id}"), style="red")
            console.print(f"  Asked: {one_line(result.question)}")
            if result.answer:
                console.print(f"  Said:  {shorten(one_line(result.answer), _ANSWER_CHARS)}")
            for failure in result.failures:
                console.print(f"  - {one_line(failure.detail)}")

    table = Table("", box=box.SIMPLE_HEAD, pad_edge=False)
    for card in cards:
        table.add_column(safe(card.model), overflow="fold")
    for name in cards[0].categories:
        table.add_row(safe(name), *(_cell(card.categories[name]) for card in cards))
    table.add_row("overall", *(_cell(card.overall) for card in cards), style="bold")
    table.add_row("median time", *(f"{card.median_seconds:g} s" for card in cards))
    table.add_row("tokens", *(f"{card.tokens:,}" for card in cards))
    console.print(table, soft_wrap=False)

    if comparison:
        for card, cases in zip(cards, (comparison.gained, comparison.lost), strict=True):
            console.print(safe(f"Only {card.model} passes: {', '.join(cases) or 'none'}."))
        better = cards[len(comparison.lost) > len(comparison.gained)].model
        clear = comparison.p_value < _SIGNIFICANT
        verdict = f"{better} does better" if clear else "These cases do not tell the two apart"
        console.print(safe(f"{verdict} (p = {comparison.p_value:.2g})."))
