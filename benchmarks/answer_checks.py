"""How often the checks block a right answer or pass a wrong one, and what they cost.

python -m benchmarks.answer_checks
"""

import asyncio
import time
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from hyrox_coach.athletes.engine import Profile
from hyrox_coach.chat.checks.checker import Checker
from hyrox_coach.chat.checks.reading.evidence import Evidence
from hyrox_coach.chat.checks.reading.fault import Fault
from hyrox_coach.chat.checks.reading.sentences import Sentences
from hyrox_coach.content.files import content_path
from hyrox_coach.core.passage import Passage
from hyrox_coach.exercises.engine.exercise import Exercise
from hyrox_coach.strength.engine.prescription import Past

CASES = Path(__file__).parents[1] / "tests/chat/checks/cases"
_AWKWARD = (" ", "a", "a.", "[", "](", "1", "1 kg, ", "one ", "I've saved ", "|", "*", "//a", "\n")


@dataclass(frozen=True)
class Case:
    answer: str
    is_right: bool
    evidence: Evidence
    saved_earlier: Collection[str] = ()

    async def past(self, lift: Exercise) -> Past:
        return Past([], [])

    async def earlier_writes(self) -> Collection[str]:
        return self.saved_earlier

    async def faults(self, delta_chars: int = 1_000_000) -> list[Fault]:
        checker = Checker(self.evidence.question, self.evidence.profile, date(2027, 1, 4), self)
        cutter, text = Sentences(), f"{self.answer}\n"
        found = []
        for start in range(0, len(text), delta_chars):
            for sentence in cutter.feed(text[start : start + delta_chars]):
                found += await checker.faults(sentence.text.rstrip(), self.evidence)
                checker.advance(sentence.text)
            cutter.release()
        return found


def _passage(text: str) -> Passage:
    return Passage(text[:20], "shared", "guide.md", "Guide", None, text)


def _evidence(situation: dict[str, Any]) -> Evidence:
    return Evidence(
        Profile(**situation.get("profile", {})),
        situation["said"],
        sources=[_passage(text) for text in situation.get("sources", ())],
        outputs=situation.get("outputs", ()),
        writes=situation.get("saved", ()),
        proposed=situation.get("proposed", False),
        no_training=situation.get("hold", False),
    )


def written_cases(path: Path) -> Iterator[Case]:
    for situation in tomllib.loads(path.read_text())["situations"]:
        evidence, earlier = _evidence(situation), situation.get("saved_earlier", ())
        for label in ("right", "wrong"):
            for answer in situation[label]:
                yield Case(answer, label == "right", evidence, earlier)


def knowledge_cases(profile: Profile) -> Iterator[Case]:
    """Each section of the starter knowledge as an answer, with every sentence cited to it."""
    for path in sorted(content_path("knowledge").rglob("*.md")):
        for section in path.read_text().split("\n## ")[1:]:
            heading, _, body = section.partition("\n")
            cited = [
                f"{words} [1]{each.text[len(words) :]}" if (words := each.text.rstrip()) else "\n"
                for each in Sentences().feed(f"{body}\n")
            ]
            yield Case(
                "".join(cited), True, Evidence(profile, heading, sources=[_passage(section)])
            )


async def _report(name: str, cases: list[Case]) -> None:
    began = time.process_time()
    verdicts = [(case, await case.faults()) for case in cases]
    sentences = sum(bool(s.text.strip()) for c in cases for s in Sentences().feed(f"{c.answer}\n"))
    each_ms = (time.process_time() - began) * 1000 / sentences
    blocked = [(case, faults) for case, faults in verdicts if case.is_right and faults]
    missed = [case for case, faults in verdicts if not case.is_right and not faults]
    right = sum(case.is_right for case in cases)
    print(
        f"{name}: {len(blocked)} of {right} right answers blocked, {len(missed)} of "
        f"{len(cases) - right} wrong ones passed; {sentences} sentences, {each_ms:.1f} ms each"
    )
    for case, faults in blocked:
        print(f"  blocked: {case.answer[:400]!r}: {faults[0].reason[:120]}")
    for case in missed:
        print(f"  passed: {case.answer!r}")


async def _worst_growth() -> float:
    """How many times longer an awkward answer takes when it is eight times as long."""

    async def seconds(unit: str, chars: int, no_training: bool) -> float:
        text = f"Squat 20 kg {unit * (chars // len(unit))} 20 kg [1]."
        began = time.process_time()
        await Case(text, True, Evidence(Profile(), "", no_training=no_training)).faults(4)
        return time.process_time() - began

    return max(
        [
            await seconds(unit, 32_000, held) / await seconds(unit, 4_000, held)
            for unit in _AWKWARD
            for held in (False, True)
        ]
    )


async def main() -> None:
    for path in sorted(CASES.glob("*.toml")):
        await _report(path.stem, list(written_cases(path)))
    await _report("knowledge, no profile", list(knowledge_cases(Profile())))
    pro_man = Profile(division="pro", gender="male", weight_kg=85)
    await _report("knowledge, Pro man", list(knowledge_cases(pro_man)))
    print(f"Eight times the length takes at most {await _worst_growth():.0f} times as long")


if __name__ == "__main__":
    asyncio.run(main())
