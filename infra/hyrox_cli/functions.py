"""Every function in one process: their routes on one port, and their schedules."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from fastapi import FastAPI

from hyrox_coach.core.runtime import Runtime
from hyrox_coach.core.web.app import create_app
from hyrox_coach.retention.service import apply_retention
from hyrox_functions.athlete import handler as athlete
from hyrox_functions.chat_stream import handler as chat_stream
from hyrox_functions.export_training.handler import run_export
from hyrox_functions.ingest import handler as ingest
from hyrox_functions.plan import handler as plan
from hyrox_functions.progress import handler as progress
from hyrox_functions.readiness import handler as readiness
from hyrox_functions.summarize import runs as summarize


@dataclass(frozen=True)
class Schedule:
    name: str
    every_s: float
    run: Callable[[Runtime], Awaitable[object]]
    run_now: Callable[[Runtime], Awaitable[object]] | None = None
    """For `hyrox-coach invoke`, where it takes on more than a scheduled run."""


ROUTERS = (
    *athlete.ROUTERS,
    *chat_stream.ROUTERS,
    *ingest.ROUTERS,
    *plan.ROUTERS,
    *progress.ROUTERS,
    *readiness.ROUTERS,
)
SCHEDULES: tuple[Schedule, ...] = (
    Schedule("maintenance", 300, apply_retention),
    Schedule("summarize", 60, summarize.run_scheduled, summarize.run_everything),
    Schedule("export-training", 7 * 24 * 3600, run_export),
)


def create_gateway(runtime: Runtime) -> FastAPI:
    return create_app(ROUTERS, lambda: runtime)
