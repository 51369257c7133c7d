"""The report in words and tables, for the terminal and the page alike."""

from dataclasses import dataclass

from hyrox_cli.report.figures import ExperimentResult, Report
from hyrox_cli.report.inference import MIN_ATHLETES, Estimate
from hyrox_coach.core.text import counted

COACH, RETRIEVAL, LATENCY = "Coach metrics", "Retrieval balance", "Latency"


@dataclass(frozen=True)
class Section:
    title: str
    header: tuple[str, ...]
    rows: list[tuple[str, ...]]
    note: str = ""


def _show(value: float | None, form: str = ".0%") -> str:
    return "–" if value is None else format(value, form)


def _interval(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return "–"
    # A few equal values have no spread, which is not certainty.
    if estimate.low == estimate.high:
        return format(estimate.value, form)
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def short_name(model: str) -> str:
    return model.partition("#")[0].rpartition("/")[2]


def experiment_title(result: ExperimentResult) -> str:
    return f"Experiment {result.experiment.name}: {result.outcome}"


def heading(report: Report) -> str:
    athletes = counted(report.athletes, "active athlete")
    return f"{report.since:%Y-%m-%d} to {report.until:%Y-%m-%d}, {athletes}"


def _coach(report: Report) -> Section:
    coach = report.coach
    rows = [
        ("Adherence", coach.adherence, ".0%", "Planned workouts that fell due"),
        ("Progression success", coach.progression_success, ".0%", "Prescribed rises in load"),
        ("Without new pain", coach.without_new_pain, ".0%", "Athletes"),
        ("Satisfaction, 1 to 5", coach.satisfaction, ".2f", "Ratings"),
        ("Lifted of prescribed load", coach.lifted_of_prescribed, ".1%", "Prescriptions tried"),
    ]
    shown = [(name, _show(m.value, form), f"{of}: {m.count:,}") for name, m, form, of in rows]
    return Section(COACH, ("Metric", "Value", "Out of"), list(shown))


def _retrieval(report: Report) -> Section:
    header = ("Intent", "Turns", "Shared", "Private", "Primary", "Similarity", "Weak area")
    rows = [
        (
            it.intent,
            f"{it.turns:,}",
            *map(_show, (it.shared_share, it.private_share, it.primary_share)),
            f"{_show(it.shared_similarity, '.2f')} / {_show(it.private_similarity, '.2f')}",
            _show(it.weak_area_covered),
        )
        for it in report.retrieval
    ]
    note = "Similarity is shared / private. Weak area is the share of turns that covered one."
    return Section(RETRIEVAL, header, rows, note)


def _latency(report: Report) -> Section:
    rows: list[tuple[str, ...]] = [
        (
            short_name(it.model),
            f"{it.answers:,}",
            f"{it.failed:,}",
            f"{_show(it.first_token_p50_ms, ',')} / {_show(it.first_token_p95_ms, ',')}",
            f"{_show(it.latency_p50_ms, ',')} / {_show(it.latency_p95_ms, ',')}",
        )
        for it in report.models
    ]
    header = ("Answered by", "Answers", "Failed", "First word, ms", "Whole answer, ms")
    return Section(LATENCY, header, rows, "Median / 95th percentile.")


def _cost(report: Report) -> Section:
    rows = [
        (
            short_name(it.model),
            *(f"{n:,}" for n in (it.prompt_tokens, it.cached_tokens, it.completion_tokens)),
            _show(report.cost_usd.get(it.model), ",.2f"),
        )
        for it in report.models
        if it.prompt_tokens
    ]
    note = "Chat turns only, at the prices in model_prices.toml."
    return Section("Tokens and cost", ("Model", "Prompt", "Cached", "Output", "USD"), rows, note)


def verdict(result: ExperimentResult) -> str:
    comparison = result.comparison
    if not comparison.split_is_sound:
        return "The arms' sizes do not match their weights, so no conclusion is safe."
    if comparison.differing:
        return f"Differs from the control: {', '.join(map(short_name, comparison.differing))}."
    if min(arm.measured for arm in comparison.arms) < MIN_ATHLETES:
        return f"Too early to say: each arm needs {MIN_ATHLETES} measured athletes."
    return "No difference has been shown."


def _experiment(result: ExperimentResult) -> Section:
    rows: list[tuple[str, ...]] = [
        (
            short_name(arm.arm),
            f"{arm.weight:.0%}",
            f"{arm.measured:,} of {arm.exposed:,}",
            _interval(arm.mean, ".2f"),
            _interval(arm.difference, "+.2f") if position else "control",
        )
        for position, arm in enumerate(result.comparison.arms)
    ]
    header = ("Arm", "Weight", "Athletes", "Mean (95% interval)", "Against the control")
    stage = "" if result.final else " It has not reached its planned end, so the bar is higher."
    return Section(experiment_title(result), header, rows, verdict(result) + stage)


def sections(report: Report) -> list[Section]:
    fixed = [_coach(report), _retrieval(report), _latency(report), _cost(report)]
    return [*fixed, *map(_experiment, report.experiments)]
