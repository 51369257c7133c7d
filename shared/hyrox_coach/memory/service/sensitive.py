"""What stays in the chat where it was said, and is never summarised, indexed or kept as a fact."""

from hyrox_coach.memory.engine.cycle import mentions_cycle
from hyrox_coach.safety.content import screen


def is_sensitive(athletes_words: str) -> bool:
    """A red flag lives on as the safety hold, and ends when the athlete lifts it."""
    seen = screen(athletes_words)
    return mentions_cycle(athletes_words) or bool(seen.sure or seen.likely)
