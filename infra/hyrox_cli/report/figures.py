"""Gathers the report's figures."""

import tomllib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import fmean
from uuid import UUID

from hyrox_cli.report.inference import Comparison, compare
from hyrox_coach.content.files import read_content
from hyrox_coach.core.runtime import Runtime
from hyrox_coach.experiments.engine import Experiment, Subject
from hyrox_coach.experiments.store import all_experiments
from hyrox_coach.tuning.engine.coach_metrics import Outcome, outcome_of
from hyrox_coach.tuning.store import reports
from hyrox_coach.tuning.store.reports import DailyUse, ModelUse, RetrievalBalance

OnProgress = Callable[[int, int], None]


@dataclass(frozen=True)
class Metric:
    value: float | None
    count: int


@dataclass(frozen=True)
class CoachMetrics:
    adherence: Metric
    progression_success: Metric
    without_new_pain: Metric
    satisfaction: Metric
    lifted_of_prescribed: Metric


@dataclass(frozen=True)
class ExperimentResult:
    experiment: Experiment
    outcome: str
    final: bool
    comparison: Comparison


@dataclass(frozen=True)
class Report:
    since: datetime
    until: datetime
    athletes: int
    coach: CoachMetrics
    retrieval: list[RetrievalBalance]
    models: list[ModelUse]
    cost_usd: dict[str, float]
    daily: list[DailyUse]
    experiments: list[ExperimentResult]


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


_OUTCOMES: dict[Subject, tuple[str, Callable[[Outcome], float | None]]] = {
    "progression": (
        "gain in estimated maximum, %",
        lambda it: None if it.strength_gain is None else 100 * it.strength_gain,
    ),
    "warmup": (
        "lifts completed as prescribed, %",
        lambda it: _mean([100 * lift.succeeded for lift in it.lifts]),
    ),
    "model": ("rating, 1 to 5", lambda it: _mean(it.ratings)),
}


def coach_metrics(outcomes: Sequence[Outcome]) -> CoachMetrics:
    def metric(values: Sequence[float]) -> Metric:
        return Metric(_mean(values), len(values))

    due = sum(outcome.workouts_due for outcome in outcomes)
    done = sum(outcome.workouts_done for outcome in outcomes)
    lifts = [lift for outcome in outcomes for lift in outcome.lifts]
    return CoachMetrics(
        adherence=Metric(done / due if due else None, due),
        progression_success=metric([lift.succeeded for lift in lifts if lift.was_a_rise]),
        without_new_pain=metric([not outcome.new_pain for outcome in outcomes]),
        satisfaction=metric([rating for outcome in outcomes for rating in outcome.ratings]),
        lifted_of_prescribed=metric([lift.lifted_kg / lift.prescribed_kg for lift in lifts]),
    )


def costs_usd(models: Sequence[ModelUse]) -> dict[str, float]:
    prices = tomllib.loads(read_content("model_prices.toml"))
    return {
        use.model: (
            (use.prompt_tokens - use.cached_tokens) * price["input"]
            + use.cached_tokens * price["cached"]
            + use.completion_tokens * price["output"]
        )
        / 1e6
        for use in models
        if (price := prices.get(use.model))
    }


async def _outcome(runtime: Runtime, user_id: UUID, since: datetime, until: datetime) -> Outcome:
    sql = runtime.db.as_athlete(user_id)
    return outcome_of(await reports.load_period(sql, since, until, runtime.now().date()))


async def _result(runtime: Runtime, experiment: Experiment) -> ExperimentResult:
    """Each athlete is measured from their first exposure, whatever period the report covers."""
    label, measure = _OUTCOMES[experiment.subject]
    until = min(experiment.ends_at, runtime.now())
    by_arm: defaultdict[str, list[float | None]] = defaultdict(list)
    for exposure in await reports.exposures(runtime.worker_db.as_service(), experiment.name):
        outcome = await _outcome(runtime, exposure.user_id, exposure.exposed_at, until)
        by_arm[exposure.arm].append(measure(outcome))
    final = until == experiment.planned_end
    return ExperimentResult(experiment, label, final, compare(experiment.arms, by_arm, final=final))


async def gather_report(runtime: Runtime, days: int, on_progress: OnProgress) -> Report:
    until = runtime.now()
    since = until - timedelta(days)
    everyone = runtime.worker_db.as_service()
    athletes = await reports.active_athletes(everyone, since)
    outcomes = []
    for user_id in athletes:
        outcomes.append(await _outcome(runtime, user_id, since, until))
        on_progress(len(outcomes), len(athletes))
    models = await reports.model_use(everyone, since)
    experiments = [each for each in await all_experiments(everyone) if each.ends_at >= since]
    return Report(
        since=since,
        until=until,
        athletes=len(athletes),
        coach=coach_metrics(outcomes),
        retrieval=await reports.retrieval_balance(everyone, since),
        models=models,
        cost_usd=costs_usd(models),
        daily=await reports.daily_use(everyone, since),
        experiments=[await _result(runtime, experiment) for experiment in experiments],
    )
