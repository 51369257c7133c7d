"""A saved prompt, taken apart into what was published and what is personal."""

import json
import re
from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]

OWN_SOURCE = re.compile(r"\[\d+\] the athlete's own: ")
_PROFILE_START = "\n\nThe athlete, on "
_SECTIONS = re.compile(
    r"(?:<notes>\n(.*?)\n</notes>\n\n)?(<focus>\n.*?\n</focus>\n\n)?"
    r"(?:<sources>\n(.*?)\n</sources>\n\n)?",
    re.DOTALL,
)
_NEXT_SOURCE = re.compile(r"\n\n(?=\[\d+\] )")
_QUOTED = r'("(?:[^"\\]|\\.)*")'
NAME_LINE = re.compile(rf"Name: {_QUOTED}")
INJURY_LINE = re.compile(rf"Injury: {_QUOTED}(?:, {_QUOTED})?")


@dataclass(frozen=True)
class SavedPrompt:
    instructions: str
    profile: tuple[str, ...]
    """A line each."""
    history: tuple[Message, ...]
    notes: str
    focus: str
    sources: tuple[str, ...]
    question: str

    @classmethod
    def parse(cls, messages: list[Message], question: str) -> "SavedPrompt | None":
        """None if it is not a prompt for this question, as when the question was edited later."""
        if len(messages) < 2 or not messages[-1]["content"].endswith(question):
            return None
        system, *history, last = messages
        sections = _SECTIONS.fullmatch(last["content"].removesuffix(question))
        instructions, start, profile = system["content"].rpartition(_PROFILE_START)
        if not (sections and start):
            return None
        notes, focus, sources = sections.groups("")
        return cls(
            instructions=instructions,
            profile=tuple((start.lstrip() + profile).split("\n")),
            history=tuple(history),
            notes=notes,
            focus=focus,
            sources=tuple(_NEXT_SOURCE.split(sources)) if sources else (),
            question=question,
        )

    @property
    def system_message(self) -> Message:
        return {"role": "system", "content": f"{self.instructions}\n\n" + "\n".join(self.profile)}

    @property
    def user_message(self) -> Message:
        notes = self.notes and f"<notes>\n{self.notes}\n</notes>\n\n"
        sources = "\n\n".join(self.sources)
        sources = sources and f"<sources>\n{sources}\n</sources>\n\n"
        return {"role": "user", "content": notes + self.focus + sources + self.question}

    def quoted_in_profile(self, line: re.Pattern[str], group: int) -> list[str]:
        matches = (line.fullmatch(each) for each in self.profile)
        return [json.loads(match[group]) for match in matches if match and match[group]]
