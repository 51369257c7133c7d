"""Which model answers a turn."""

import re
from dataclasses import replace

from hyrox_coach.chat.turn import Turn
from hyrox_coach.core.providers.completions import ModelChoice, analysis_model, everyday_model
from hyrox_coach.experiments.engine import DEFAULT_MODEL

_NEEDS_ANALYSIS = re.compile(
    r"analy[sz]|\brace (plan|strategy)|\b(training|pacing) plan|\bsplits\b|periodi[sz]|\bpredict"
    r"|\brealistic\b|\b(lose|lost|losing) (the most )?time|\btime (go|went)\b|roxzone time",
    re.IGNORECASE,
)


def choose_model(turn: Turn) -> ModelChoice:
    choose = analysis_model if _NEEDS_ANALYSIS.search(turn.question) else everyday_model
    choice = choose(turn.runtime.settings)
    arm = turn.experiment.arm_of(turn.caller.id) if turn.experiment else DEFAULT_MODEL
    if turn.experiment is None or arm == DEFAULT_MODEL:
        return choice
    return replace(choice, model=arm, setting=f"the arm of the experiment {turn.experiment.name}")
