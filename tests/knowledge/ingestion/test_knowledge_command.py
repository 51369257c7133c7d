import json

import pytest
from typer.testing import CliRunner

from hyrox_cli.commands.knowledge import app
from hyrox_cli.errors import CommandError
from hyrox_coach.core.settings import Settings

from tests.support.embeddings import cached_embedder
from tests.support.knowledge import jsonl


@pytest.fixture
def run(cluster, monkeypatch):
    settings = Settings(worker_database_url=cluster.create_database().worker_url)
    monkeypatch.setattr("hyrox_cli.connect.running_settings", lambda: settings)
    monkeypatch.setattr(
        "hyrox_coach.core.providers.embedder_choice.create_embedder",
        lambda settings: cached_embedder(),
    )
    monkeypatch.setattr("hyrox_coach.knowledge.service.library._starter_files", dict)
    runner = CliRunner()
    return lambda *words: runner.invoke(app, list(map(str, words)), catch_exceptions=False).output


def listed(run):
    return {item["name"]: item["chunk_count"] for item in json.loads(run("list", "--json"))}


def test_add_list_reindex_and_remove(run, tmp_path):
    (tmp_path / "[bold]grip.md").write_text("# Grip\n\nUse chalk.")
    (tmp_path / ".hidden.md").write_text("Not this.")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    rows = ({"content": f"Row {n}", "source_document": f"book-{n % 2}"} for n in range(3))
    (tmp_path / "rows.jsonl").write_text(jsonl(*rows))

    first = run("add", tmp_path)
    assert "photo.png" in first
    assert "2 documents searchable: 4 chunks, 4 newly embedded" in first
    assert "none needed embedding" in run("add", tmp_path / "rows.jsonl")
    assert "4 chunks, none needed embedding" in run("reindex")
    assert "[bold]grip.md" in run("list")

    assert "2 chunks" in run("remove", "book-0")
    assert listed(run) == {"[bold]grip.md": 1, "rows.jsonl": 1}
    with pytest.raises(CommandError, match="No shared document is named nothing"):
        run("remove", "nothing", tmp_path / "rows.jsonl")
    assert listed(run) == {"[bold]grip.md": 1}


def test_a_bad_file_is_named_and_the_others_go_in(run, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"content": "No source"}')
    (tmp_path / "b.txt").write_text("Fine.")

    with pytest.raises(CommandError, match=r"a\.jsonl: Line 1, source_document"):
        run("add", tmp_path)
    with pytest.raises(CommandError, match="does not exist"):
        run("add", tmp_path / "c.md")
    assert listed(run) == {"b.txt": 1}
