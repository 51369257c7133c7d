"""Keeps the manual in step with the code."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from hyrox_cli.main import app
from hyrox_coach.core.errors import Misconfigured
from hyrox_coach.core.settings import Settings, load_settings, variable_name

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
SETTINGS_PAGE = (ROOT / "docs/settings.md").read_text()
VARIABLE = re.compile(r"\bHYROX_[A-Z_]*[A-Z]\b")


def test_the_settings_page_has_every_setting_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| ?`?([^|`]*?)`? ?\|[^|\n]*\|$", SETTINGS_PAGE, re.MULTILINE)
    defaults = {
        variable_name(name): "" if field.default is None else str(field.default)
        for name, field in Settings.model_fields.items()
    }
    assert dict(rows) == defaults


def test_the_code_and_the_manual_name_only_variables_that_the_settings_page_has():
    roots = ("shared", "functions", "infra")
    code = "".join(path.read_text() for root in roots for path in (ROOT / root).rglob("*.py"))
    code += (ROOT / "client/vite.config.js").read_text()
    listed = set(VARIABLE.findall(SETTINGS_PAGE))

    assert listed == set(VARIABLE.findall(code)) | {
        name for name in map(variable_name, Settings.model_fields) if VARIABLE.match(name)
    }
    assert {name for page in PAGES for name in VARIABLE.findall(page.read_text())} <= listed


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("HYROX_CHAT_PER_DAY", "many")
    with pytest.raises(Misconfigured, match="HYROX_CHAT_PER_DAY"):
        load_settings()


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.is_file()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text().lower(), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    text = page.read_text()
    links = re.findall(r"\]\((?!https?:)([^)]+)", text)
    commands = re.findall(r"(?:^|`|bin/)hyrox-coach ([a-z]+)", text, re.MULTILINE)

    assert [link for link in links if not leads_somewhere(page, link)] == []
    assert set(commands) <= set(get_command(app).commands)
