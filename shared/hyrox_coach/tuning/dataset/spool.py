"""Examples on disk, by athlete, until it is known who still consents and how they are split."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from pydantic_core import to_json

from hyrox_coach.tuning.dataset.examples import Example
from hyrox_coach.tuning.dataset.validation import CHECKS, MAX_ROWS, Method

_BLOCK_BYTES = 1024 * 1024


@dataclass(frozen=True)
class DataFile:
    name: str
    method: Method
    split: str
    examples: int
    athletes: int
    bytes: int
    sha256: str


@dataclass
class _Stretch:
    start: int
    size: int = 0
    examples: int = 0


class Spool:
    """An athlete's examples must be added together."""

    def __init__(self, folder: Path, method: Method) -> None:
        self.method = method
        self._folder = folder
        self._file = (folder / f"{method}.spool").open("w+b")
        self._stretches: dict[UUID, _Stretch] = {}
        self._examples = 0

    @property
    def athletes(self) -> set[UUID]:
        return set(self._stretches)

    @property
    def is_full(self) -> bool:
        return self._examples >= MAX_ROWS

    def add(self, athlete: UUID, example: Example) -> None:
        """Raises Invalid for an example that Fireworks would refuse."""
        CHECKS[self.method](example)
        line = to_json(example)
        # JSON allows these inside a string, but many readers take them for the end of a line.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator.encode(), b"\\u%04x" % ord(separator))
        stretch = self._stretches.setdefault(athlete, _Stretch(self._file.tell()))
        stretch.size += self._file.write(line + b"\n")
        stretch.examples += 1
        self._examples += 1

    def count(self, athletes: Collection[UUID]) -> int:
        return sum(stretch.examples for stretch in self._of(athletes))

    def write(self, name: str, split: str, athletes: Collection[UUID]) -> DataFile:
        digest, stretches = hashlib.sha256(), self._of(athletes)
        with (self._folder / name).open("wb") as file:
            for block in self._blocks(stretches):
                digest.update(block)
                file.write(block)
            size = file.tell()
        examples = self.count(athletes)
        return DataFile(
            name, self.method, split, examples, len(stretches), size, digest.hexdigest()
        )

    def close(self) -> None:
        self._file.close()

    def _of(self, athletes: Collection[UUID]) -> list[_Stretch]:
        return [stretch for athlete, stretch in self._stretches.items() if athlete in athletes]

    def _blocks(self, stretches: list[_Stretch]) -> Iterator[bytes]:
        for stretch in stretches:
            self._file.seek(stretch.start)
            for done in range(0, stretch.size, _BLOCK_BYTES):
                yield self._file.read(min(_BLOCK_BYTES, stretch.size - done))
