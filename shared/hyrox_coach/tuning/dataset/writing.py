"""Streams chats into training files in a local folder."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

from hyrox_coach.core.database import Sql
from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.settings import Settings
from hyrox_coach.tuning.dataset.context import LeftOut
from hyrox_coach.tuning.dataset.examples import preference_example, supervised_example
from hyrox_coach.tuning.dataset.selection import Candidate, Selection
from hyrox_coach.tuning.dataset.spool import DataFile, Spool
from hyrox_coach.tuning.dataset.validation import MIN_ROWS
from hyrox_coach.tuning.store import chats as chat_store
from hyrox_coach.tuning.store.chats import AnswerKey, SavedWork

# A saved prompt with its tools is about 50 kB.
_ANSWERS_AT_ONCE = 100
_PREFIXES = {"sft": "", "dpo": "preference-"}


@dataclass(frozen=True)
class Dataset:
    files: list[DataFile]
    athletes: set[UUID]
    found: dict[str, int]
    """By method, whether or not they were enough for a file."""
    left_out: dict[str, int]


def is_held_out(athlete: UUID, share: float) -> bool:
    """The same in every export, so that no adapter is validated on an athlete it has seen."""
    return int.from_bytes(hashlib.sha256(athlete.bytes).digest()[:8]) < share * 2**64


async def build_dataset(sql: Sql, folder: Path, settings: Settings) -> Dataset:
    selection = Selection()
    with closing(Spool(folder, "sft")) as sft, closing(Spool(folder, "dpo")) as dpo:
        async for chats in chat_store.consenting_chats(sql):
            candidates = [each for chat in chats for each in selection.candidates(chat)]
            for start in range(0, len(candidates), _ANSWERS_AT_ONCE):
                batch = candidates[start : start + _ANSWERS_AT_ONCE]
                work = await chat_store.saved_work(sql, [k for c in batch for k in _keys(c)])
                await asyncio.to_thread(_spool, batch, work, sft, dpo, selection.left_out)
        # An athlete may have withdrawn since their chats were read.
        athletes = await chat_store.still_consenting(sql, sft.athletes | dpo.athletes)
        return await asyncio.to_thread(_split, (sft, dpo), athletes, selection.left_out, settings)


def _keys(candidate: Candidate) -> list[AnswerKey]:
    answers = filter(None, (candidate.answer, candidate.rejected))
    return [AnswerKey(candidate.chat.user_id, candidate.chat.id, answer.id) for answer in answers]


def _spool(
    candidates: Sequence[Candidate],
    saved: Mapping[AnswerKey, SavedWork],
    sft: Spool,
    dpo: Spool,
    left_out: Counter[str],
) -> None:
    for candidate in candidates:
        keys, athlete = _keys(candidate), candidate.chat.user_id
        try:
            if any(key not in saved for key in keys):
                raise LeftOut("no_saved_prompt")
            if (dpo if candidate.rejected else sft).is_full:
                raise LeftOut("file_full")
            if candidate.rejected:
                dpo.add(athlete, preference_example(candidate, saved[keys[0]], saved[keys[1]]))
            else:
                sft.add(athlete, supervised_example(candidate, saved[keys[0]]))
        except LeftOut as reason:
            left_out[str(reason)] += 1
        except Invalid:
            left_out["invalid"] += 1


def _split(
    spools: Sequence[Spool], athletes: set[UUID], left_out: Counter[str], settings: Settings
) -> Dataset:
    least = settings.export_min_examples
    held_out = {a for a in athletes if is_held_out(a, settings.export_validation_share)}
    usable = [spool for spool in spools if spool.count(athletes) >= least]
    # Where holding athletes out would leave a file too short to use, all of them train.
    if any(spool.count(athletes - held_out) < least for spool in usable) or not any(
        spool.count(held_out) >= MIN_ROWS for spool in usable
    ):
        held_out = set()
    files: list[DataFile] = []
    exported: set[UUID] = set()
    for spool in usable:
        for split, members in (("train", athletes - held_out), ("validation", held_out)):
            if (count := spool.count(members)) >= MIN_ROWS:
                files.append(spool.write(f"{_PREFIXES[spool.method]}{split}.jsonl", split, members))
                exported |= spool.athletes & members
            elif count:
                left_out["too_few_to_validate"] += count
    found: dict[str, int] = {spool.method: spool.count(athletes) for spool in spools}
    return Dataset(files, exported, found, dict(sorted(left_out.items())))
