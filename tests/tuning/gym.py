"""Athletes who chat with a scripted model, and the export that comes of it."""

import json
from dataclasses import dataclass
from pathlib import Path

from hyrox_coach.tuning.dataset.validation import check_file
from hyrox_functions.export_training.handler import run_export

from tests.support.api import Service
from tests.support.scripted_model import ScriptedModel, says


@dataclass
class Exported:
    result: dict
    lines: dict

    @property
    def text(self):
        return json.dumps(self.lines, ensure_ascii=False)

    @property
    def targets(self):
        return [example["messages"][-1]["content"] for example in self.lines["train"]]

    def example(self, target):
        return self.lines["train"][self.targets.index(target)]


@dataclass
class Gym:
    service: Service
    model: ScriptedModel
    folder: Path

    async def member(self, **profile):
        return await self.service.sign_up(**{"training_consent": True} | profile)

    async def turn(self, athlete, question, *replies, chat="chat-1", ask=None, **feedback):
        self.model.script(*(says(reply) if isinstance(reply, str) else reply for reply in replies))
        reply = await athlete.ask(question, chat=chat, **(ask or {}))
        if feedback:
            url = f"/v1/chat/{chat}/messages/{reply.id}/feedback"
            assert (await athlete.put(url, json=feedback)).is_success
        return reply

    async def good_chat(self, label="Filler", athlete=None, chat="chat-1"):
        """Three examples, which is enough for a file."""
        athlete = athlete or await self.member()
        for number in range(3):
            await self.turn(athlete, f"Tip {number}?", f"{label} {number}.", chat=chat, rating=5)
        return athlete

    async def regenerated(self, athlete, question, *versions):
        for place, (reply, rating) in enumerate(versions):
            ask = {"message_id": question} | ({"trigger": "regenerate-message"} if place else {})
            await self.turn(athlete, question, reply, ask=ask, rating=rating)

    def configure(self, **changes):
        self.service.runtime.settings = self.service.runtime.settings.model_copy(update=changes)

    async def run(self, *arguments):
        return await run_export(self.service.runtime, *arguments)

    async def export(self):
        result = await self.run()
        return Exported(result, dict(map(_read, map(Path, result["files"]))))

    def on_disk(self):
        return sorted(path.name for path in self.folder.rglob("*") if path.is_file())


def _read(path):
    check_file(path, "dpo" if path.name.startswith("preference") else "sft")
    return path.stem, [json.loads(line) for line in path.read_text().splitlines()]
