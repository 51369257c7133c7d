"""The refusal that every reader of files gives."""

from hyrox_coach.core.errors import Invalid
from hyrox_coach.core.messages import without_settings

# Not from the settings, whose import would slow the start of a reader's process.
MEGABYTE = 1 << 20


class Unreadable(Invalid):
    """A file that cannot be read. The detail tells its owner what to change."""

    default_code = "unreadable_file"

    def _plain_detail(self) -> str:
        # It may name a part of the file, which can look like code.
        return super()._plain_detail() or without_settings(self.detail)


def size_in_words(size_bytes: int) -> str:
    return (
        f"{size_bytes // MEGABYTE:,} MB" if size_bytes % MEGABYTE == 0 else f"{size_bytes:,} bytes"
    )
