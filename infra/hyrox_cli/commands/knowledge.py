"""`hyrox-coach knowledge`: the shared knowledge that every athlete's coach draws on."""

import json
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hyrox_cli.connect import with_runtime
from hyrox_cli.errors import CommandError
from hyrox_cli.terminal.text import plain_console, safe
from hyrox_coach.core.errors import Conflict, Invalid, NotFound
from hyrox_coach.core.text import counted

if TYPE_CHECKING:
    from rich.progress import Progress as Bars

    from hyrox_coach.core.runtime import Runtime
    from hyrox_coach.knowledge.ingestion.indexer import Indexed, Progress

Job = tuple[str, Callable[["Progress"], Awaitable["Indexed"]]]

app = typer.Typer(help="Add, list and remove the shared knowledge.", no_args_is_help=True)


@app.command()
def add(
    paths: Annotated[list[Path], typer.Argument(help="Files, or folders to search for them.")],
) -> None:
    """Add or update PDF, DOCX, XLSX, CSV, Markdown, HTML, text and .jsonl files."""
    from hyrox_coach.knowledge.service.library import Library

    files = _files(paths)

    async def work(runtime: "Runtime") -> None:
        library = Library(runtime)
        known = await library.documents()
        await _index([(str(file), partial(library.add, file, known)) for file in files])

    with_runtime(work, embeds=True)


@app.command("list")
def list_documents(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show each shared document, with its status and number of chunks."""
    from rich.table import Column, Table
    from rich.text import Text

    from hyrox_coach.knowledge.service.library import Library

    documents = with_runtime(lambda runtime: Library(runtime).documents())
    if as_json:
        print(json.dumps([vars(document) for document in documents], default=str, indent=2))
        return
    name, source = Column("Name", no_wrap=True), Column("From", overflow="fold")
    table = Table(name, Column("Chunks", justify="right"), "Status", source, box=None)
    for document in documents:
        status = f"{document.status}: {document.error}" if document.error else document.status
        origin = (
            str(Path(document.path).parent) if document.origin == "command" else document.origin
        )
        cells = (document.name, f"{document.chunk_count:,}", status, origin)
        table.add_row(*(Text(safe(cell)) for cell in cells))
    plain_console().print(table)
    chunks = sum(document.chunk_count for document in documents)
    _say(f"{counted(len(documents), 'document')}, {counted(chunks, 'chunk')}.")


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(help="Names or paths, or a row's source_document.")],
) -> None:
    """Remove documents. A starter document stays away until `reindex --restore-starter`."""
    from hyrox_coach.knowledge.service.library import Library

    async def work(runtime: "Runtime") -> None:
        problems = []
        for name in names:
            try:
                _say(f"Removed {name}: {counted(await Library(runtime).remove(name), 'chunk')}.")
            except (NotFound, Conflict) as error:
                problems.append(error.detail)
        if problems:
            raise CommandError("\n".join(problems))

    with_runtime(work)


@app.command()
def reindex(
    restore_starter: Annotated[
        bool, typer.Option("--restore-starter", help="Bring back removed starter documents.")
    ] = False,
) -> None:
    """Split every document anew and embed what changed, as after a change of embedder."""
    from hyrox_coach.knowledge.service.library import Library, load_starter_knowledge

    async def work(runtime: "Runtime") -> None:
        with _bars() as bars:
            progress = partial(_advance, bars, bars.add_task("Starter documents", total=None))
            await load_starter_knowledge(runtime, progress, restore_removed=restore_starter)
        if loaded := bars.tasks[0].total:
            _say(f"Loaded {counted(int(loaded), 'starter document')}.")
        library = Library(runtime)
        documents = await library.documents(with_private=True)
        # An athlete's file names are not the operator's to read.
        jobs: list[Job] = [
            (f"Private document {d.id}" if d.user_id else d.name, partial(library.reindex, d))
            for d in documents
            if not d.object_id or d.status == "completed" or d.chunk_count
        ]
        await _index(jobs)

    with_runtime(work)


def _files(paths: Sequence[Path]) -> list[Path]:
    from hyrox_coach.knowledge.ingestion.files import SUFFIXES
    from hyrox_coach.knowledge.service.library import files_under

    files = []
    for path in paths:
        if not path.exists():
            raise CommandError(f"{path} does not exist.")
        if not path.is_dir():
            files.append(path)
            continue
        found = files_under(path)
        readable = [file for file in found if file.suffix.lower() in SUFFIXES]
        if not readable:
            raise CommandError(f"{path} holds no file that ends in {', '.join(SUFFIXES)}.")
        if others := sorted(set(found) - set(readable)):
            examples = ", ".join(file.name for file in others[:5])
            _say(f"Skipping {counted(len(others), 'file')} of other formats, such as {examples}.")
        files += readable
    return list(dict.fromkeys(files))


async def _index(jobs: Sequence[Job]) -> None:
    """One bad file does not stop the others. An embedder or database that is down does."""
    from rich.markup import escape

    results: list[Indexed] = []
    problems = []
    with _bars() as bars:
        overall = bars.add_task("Documents", total=len(jobs), visible=len(jobs) > 1)
        for name, job in jobs:
            task = bars.add_task(escape(safe(Path(name).name)), total=None)
            try:
                results.append(await job(partial(_advance, bars, task)))
            except (Invalid, Conflict, NotFound) as error:
                problems.append(f"{name}: {error.detail}")
            bars.remove_task(task)
            bars.advance(overall)
    if results:
        chunks = counted(sum(result.chunk_count for result in results), "chunk")
        embedded = sum(result.embedded for result in results)
        _say(
            f"{counted(len(results), 'document')} searchable: "
            f"{chunks}, {f'{embedded:,} newly embedded' if embedded else 'none needed embedding'}."
        )
    if problems:
        raise CommandError("\n".join([f"{counted(len(problems), 'document')} failed.", *problems]))


def _bars() -> "Bars":
    from rich.progress import MofNCompleteColumn, Progress

    console = plain_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def _advance(bars: "Bars", task: int, done: int, total: int) -> None:
    from rich.progress import TaskID

    bars.update(TaskID(task), completed=done, total=total)


def _say(line: str) -> None:
    plain_console().print(safe(line), markup=False, soft_wrap=True)
