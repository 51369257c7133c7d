"""Builds the web app into the cache, once for each version of its sources."""

import asyncio
import hashlib
import re
import threading
from concurrent.futures import Future
from pathlib import Path

from hyrox_cli.local.home import Home
from hyrox_cli.local.programs import Command, install_once, node, npm_ci
from hyrox_cli.local.progress import Progress
from hyrox_coach.core.text import shorten

_PACKAGE_FILES = ("package.json", "package-lock.json")
_BUILD_FILES = ("index.html", "service-worker.js", "tsconfig.json", "vite.config.js")
_BUILD_FOLDERS = ("public", "src")
# A slow package registry must not keep the API waiting.
_PATIENCE_S = 20


def client_folder() -> Path:
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "client"
    return in_wheel if in_wheel.is_dir() else package.parents[1] / "client"


def build_client(sources: Path) -> Path:
    """The folder of static files. Packages are cached apart, so an edit costs only the bundling."""
    names = [*_PACKAGE_FILES, *_BUILD_FILES]
    for folder in _BUILD_FOLDERS:
        found = sorted(path for path in (sources / folder).rglob("*") if path.is_file())
        names += [str(path.relative_to(sources)) for path in found]
    # Read once, so that what is built is what was hashed.
    files = {name: (sources / name).read_bytes() for name in names}

    def install(folder: Path) -> Command:
        for name in _PACKAGE_FILES:
            (folder / name).write_bytes(files[name])
        return [*npm_ci(), "--omit=dev"]

    def bundle(folder: Path) -> Command:
        packages = install_once("client-packages", files["package-lock.json"].decode(), install)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        (folder / "node_modules").symlink_to(packages / "node_modules")
        return [node(), "node_modules/vite/bin/vite.js", "build", "--configLoader", "native"]

    recipe = " ".join(f"{name} {hashlib.sha256(data).hexdigest()}" for name, data in files.items())
    return install_once("client", recipe, bundle, _first_error) / "dist"


def _first_error(output: str) -> str:
    message = re.sub(r"\x1b\[[\d;]*m", "", output).partition("\n    at ")[0]
    return shorten(message, 400)


def start_building() -> Future[Path]:
    """Beside the other steps of a start, in a thread that never holds up a stop."""
    built: Future[Path] = Future()
    built.set_running_or_notify_cancel()

    def build() -> None:
        try:
            built.set_result(build_client(client_folder()))
        except Exception as error:
            built.set_exception(error)

    threading.Thread(target=build, name="client-build", daemon=True).start()
    return built


async def wait_for_build(built: Future[Path], home: Home, progress: Progress) -> None:
    """Give the build a little longer, and keep its outcome where `up` and `status` read it."""

    def note_outcome(_: object) -> None:
        error = built.exception()
        home.write("client", {"problem": error and f"not built: {error}"})

    home.write("client", {"problem": "still being built; it will be at the API's address"})
    built.add_done_callback(note_outcome)
    if not built.done():
        progress.step("Building the app")
        waiting = asyncio.wrap_future(built)
        await asyncio.wait([waiting], timeout=_PATIENCE_S)
        if not waiting.cancel():
            waiting.exception()  # Reported above; unread, asyncio would log it.


def client_problem(home: Home) -> str | None:
    problem: str | None = (home.read("client") or {}).get("problem")
    return problem
