"""Installs Postgres, Node, Python, Supabase Lite and Ollama into the cache, on first use."""

import fcntl
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from hyrox_cli.errors import CommandError
from hyrox_cli.local.folders import cache_folder, make_folder

LITE_PACKAGE = Path(__file__).with_name("lite_package")
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "OLLAMA_NO_CLOUD": "1",
}

Command = Sequence[str | Path]


def postgres_bin() -> Path:
    return _from_conda("postgres", "postgresql 17.*", "pgvector 0.8.*") / "bin"


def node() -> Path:
    return _from_conda("node", "nodejs 22.*") / "bin" / "node"


def ollama() -> Path:
    return _from_conda("ollama", "ollama * cpu*") / "bin" / "ollama"


def python(version: str) -> Path:
    return (
        _from_conda("python", f"python {version}.* *_cp{version.replace('.', '')}") / "bin/python"
    )


def npm_ci() -> Command:
    npm = node().parents[1] / "lib/node_modules/npm/bin/npm-cli.js"
    quiet = ["--no-audit", "--no-fund", "--no-update-notifier"]
    return [node(), npm, "ci", "--ignore-scripts", *quiet, "--cache", _downloads() / "npm"]


def lite_command() -> list[str | Path]:
    runtime = node()

    def prepare(folder: Path) -> Command:
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(LITE_PACKAGE / name, folder / name)
        return npm_ci()

    lock = (LITE_PACKAGE / "package-lock.json").read_text()
    folder = install_once("supabase-lite", lock, prepare)
    return [runtime, folder / "node_modules/@supabase/lite/dist/cli/index.js", "--no-telemetry"]


def install_once(
    name: str,
    recipe: str,
    prepare: Callable[[Path], Command],
    explain: Callable[[str], str] | None = None,
) -> Path:
    """Fill a folder of the cache by running the command that `prepare` returns.

    `explain` words a failure from its output, where the network is not the likely cause.
    Conda packages cannot be moved, so a marker, not a rename, says that an install finished.
    """
    digest = hashlib.sha256(f"{platform.machine()} {recipe}".encode()).hexdigest()[:10]
    folder = cache_folder() / f"{name}-{digest}"
    marker = folder / ".complete"
    if marker.exists():
        return folder
    make_folder(folder.parent, variable="HYROX_CACHE")
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if marker.exists():
            return folder
        shutil.rmtree(folder, ignore_errors=True)
        make_folder(folder, variable="HYROX_CACHE")
        result = subprocess.run(
            prepare(folder),
            cwd=folder,
            env=os.environ | NO_TELEMETRY,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            umask=0o022,
            # An installer that outlives this process keeps the lock until it ends.
            pass_fds=[lock.fileno()],
        )
        if result.returncode and explain:
            raise CommandError(explain(result.stderr))
        if result.returncode:
            raise CommandError(
                f"Could not install {name} into {folder.parent}. The first start needs the "
                f"network and about 1 GB of disk.\n{result.stderr.strip()[-1500:]}"
            )
        marker.touch()
    return folder


def _downloads() -> Path:
    return cache_folder() / "downloads"


def _from_conda(name: str, *specs: str) -> Path:
    def prepare(folder: Path) -> Command:
        return [sys.executable, "-m", "hyrox_cli.local.conda", folder, _downloads(), *specs]

    return install_once(name, " ".join(specs), prepare)
