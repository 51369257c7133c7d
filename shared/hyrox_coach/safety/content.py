"""The whole safety screen, and what the coach says to a red flag (from safety.toml)."""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pydantic import BaseModel, ValidationError

from hyrox_coach.content.files import content_path, read_content
from hyrox_coach.safety.engine.red_flags import RED_FLAGS, UNWELL, RedFlag, Urgency, screen
from hyrox_coach.safety.engine.second_net import SecondNet

NET_FILE = "safety_net.json"
_FILE = "safety.toml"
_MOST_FLAGS_ANSWERED = 3


@dataclass(frozen=True)
class SafetyReply:
    text: str
    title: str
    urgency: Urgency
    action: str


class _Advice(BaseModel):
    title: str
    action: str
    detail: str
    closing: str | None = None


class _Wording(BaseModel):
    closing: str
    kinds: dict[str, _Advice]


def find_red_flags(text: str) -> tuple[RedFlag, ...]:
    """The second net only ever adds a flag, and cannot tell its kind."""
    return screen(text) or ((UNWELL,) if _second_net().catches(text) else ())


@cache
def _second_net() -> SecondNet:
    return SecondNet(**json.loads(read_content(NET_FILE)))


def safety_reply(flags: Sequence[RedFlag]) -> SafetyReply:
    """Answers the flags in the order `screen` gives them: the first sets title and action."""
    if not flags:
        raise ValueError("A safety reply needs at least one red flag.")
    wording = _wording()
    lead, *others = (wording.kinds[flag.kind] for flag in flags[:_MOST_FLAGS_ANSWERED])
    paragraphs = [f"**{lead.action}**", lead.detail]
    if others:
        # Lesser actions are left out, so that "see a doctor soon" never blunts "call now".
        also = "; ".join(other.title.lower() for other in others)
        paragraphs.append(f"Tell them about this too: {also}.")
        if flags[0].kind == "self_harm" and flags[1].urgency == "emergency":
            paragraphs.append(f"**{others[0].action}**")
    paragraphs.append(lead.closing or wording.closing)
    return SafetyReply("\n\n".join(paragraphs), lead.title, flags[0].urgency, lead.action)


@cache
def _wording() -> _Wording:
    try:
        wording = _Wording.model_validate(tomllib.loads(read_content(_FILE)))
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise ValueError(f"{content_path(_FILE)} cannot be read: {error}") from error
    if missing := [flag.kind for flag in RED_FLAGS if flag.kind not in wording.kinds]:
        raise ValueError(f"{content_path(_FILE)} has no wording for: {', '.join(missing)}")
    return wording
