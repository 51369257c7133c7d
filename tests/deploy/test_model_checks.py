import asyncio

import pytest

from hyrox_cli.model_checks import check_models
from hyrox_coach.core.settings import KIMI, Settings

from tests.deploy.outside import FIREWORKS_KEY

SERVED = {"supportsServerless": True}


async def findings(providers, **settings):
    settings = {"fireworks_api_key": FIREWORKS_KEY, "fireworks_base_url": providers.url} | settings
    found = await asyncio.to_thread(list, check_models(Settings(**settings)))
    return [f"{finding.level}: {finding.text} {finding.fix}" for finding in found]


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        (SERVED, "ok: Fireworks serves"),
        (SERVED | {"deprecationDate": {"year": 0, "month": 0, "day": 0}}, "ok: "),
        (SERVED | {"deprecationDate": {"year": 2999, "month": 3}}, "warning: Fireworks retires"),
        (
            SERVED | {"deprecationDate": {"year": 2020, "month": 3, "day": 1}},
            "problem: Fireworks retired",
        ),
        ({"supportsServerless": False}, "problem: Fireworks does not serve"),
        ({"deployedModelRefs": [{"state": "DEPLOYED"}]}, "ok: "),
        (None, "problem: Fireworks has no"),
    ],
)
async def test_a_model_is_judged_by_what_fireworks_says_of_it(providers, description, expected):
    providers.models[KIMI] = description
    (finding,) = await findings(providers)
    assert finding.startswith(expected)
    assert ("HYROX_CHAT_MODEL" in finding) != expected.startswith("ok")


async def test_every_model_in_use_and_each_key_is_checked(providers):
    providers.models = {KIMI: SERVED, "accounts/gym/deployments/d1": {"state": "FAILED"}}
    adapter = "accounts/gym/models/coach#accounts/gym/deployments/d1"
    openai = {"openai_api_key": "wrong", "openai_base_url": f"{providers.url}/v1"}
    found = await findings(providers, analysis_model=adapter, reranker="fireworks", **openai)
    assert [text.partition(":")[0] for text in found] == ["problem", "ok", "problem", "problem"]
    for text, setting in zip(
        found, ("ANALYSIS_MODEL", KIMI, "RERANK_MODEL", "OPENAI_API_KEY"), strict=True
    ):
        assert setting in text
    assert "refuses the key" in (await findings(providers, fireworks_api_key="wrong"))[0]
