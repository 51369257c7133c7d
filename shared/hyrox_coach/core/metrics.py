"""CloudWatch metrics, written to the log in Embedded Metric Format, so that they cost no call."""

import os
from enum import StrEnum

from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit


class Metric(StrEnum):
    """All that the alarms and the dashboard in template.yaml can show. A name ends in its unit."""

    TURNS = "Turns"
    FAILED_TURNS = "FailedTurns"
    MODEL_FALLBACKS = "ModelFallbacks"
    FIRST_TOKEN_MS = "FirstTokenMilliseconds"
    PROMPT_TOKENS = "PromptTokens"
    COMPLETION_TOKENS = "CompletionTokens"
    EMBEDDING_FAILURES = "EmbeddingFailures"
    ABANDONED_ANSWERS = "AbandonedAnswers"
    DEAD_JOBS = "DeadJobs"
    JOB_WAIT_S = "LongestJobWaitSeconds"
    OWNER_MISMATCH = "RetrievalOwnerMismatch"

    @property
    def unit(self) -> MetricUnit:
        times = (MetricUnit.Milliseconds, MetricUnit.Seconds)
        return next((unit for unit in times if self.endswith(unit.value)), MetricUnit.Count)


def emit(values: dict[Metric, float | None]) -> None:
    """One record, at once: an instance can freeze at any pause. Silent outside a deployment."""
    if not os.environ.get("POWERTOOLS_METRICS_NAMESPACE"):
        return
    record = EphemeralMetrics()
    for metric, value in values.items():
        if value is not None:
            record.add_metric(metric.value, metric.unit, float(value))
    record.flush_metrics()
