"""A check-in's answers, as the athlete reads them."""

from collections.abc import Mapping
from typing import Any

from hyrox_coach.core.text import join_words

_MEASURED = {
    "sleep_hours": "{:g} h of sleep",
    "hrv_ms": "HRV {:g} ms",
    "resting_hr": "resting heart rate {:g}",
}


def _in_words(name: str, value: Any) -> str:
    if name == "ill":
        return "ill" if value else "no longer ill"
    if name == "pain":
        return f"pain ({', '.join(value).replace('_', ' ')})"
    return _MEASURED.get(name, f"{name.replace('_', ' ')} {{:g}}/5").format(value)


def describe_answers(answers: Mapping[str, Any]) -> str:
    return join_words(_in_words(name, value) for name, value in answers.items())
