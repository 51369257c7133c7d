"""Which format a file is in, by its content, and the reader for it."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Literal

from hyrox_coach.core.files.archives import GZIP_MARK, ZIP_MARK, open_zip
from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.files.tables import regularity, separator_of
from hyrox_coach.core.files.text import decode
from hyrox_coach.knowledge.ingestion.blocks import Outline

Format = Literal["pdf", "docx", "xlsx", "csv", "html", "markdown", "text"]

PACKED: tuple[Format, ...] = ("pdf", "docx", "xlsx")
BY_SUFFIX: dict[str, Format] = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".xlsx": "xlsx",
    ".csv": "csv",
    ".tsv": "csv",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
}
_ADVICE = "Save it as PDF, DOCX, XLSX, CSV, Markdown, HTML or text."
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|RIFF....WEBP|....ftyphei", re.DOTALL)
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)\b")
_HTML_FRAGMENT = re.compile(r"\s*<(?:div|p|h[1-6]|table|section|article|meta|ul)\b")
_MARKDOWN = re.compile(r"\A---\n\w+:|^#{1,6} \S|^\|? ?:?-{3,}:? ?\||^```", re.MULTILINE)


@dataclass(frozen=True)
class Limits:
    max_pages: int
    max_unpacked_bytes: int


def format_of(name: str, content: bytes, limits: Limits) -> Format:
    """The name only decides between formats of plain text, which can look alike."""
    suffix = PurePath(name).suffix.lower()
    named = BY_SUFFIX.get(suffix)
    if not content:
        raise Unreadable("The file is empty. Check that it was saved, and upload it again.")
    if content.startswith(b"%PDF-") or (named in ("pdf", None) and b"%PDF-" in content[:1024]):
        return "pdf"
    if content.startswith(ZIP_MARK):
        return _office_format(content, limits)
    _refuse_other_formats(content)
    if named in PACKED:
        raise Unreadable(
            f"The file is damaged, or is not a {suffix[1:].upper()} file. "
            "Export it again, or give it the name of its real format."
        )
    try:
        head = decode(content[:16384])
    except Unreadable:
        raise Unreadable(f"This is not a text file, nor a format that is read. {_ADVICE}") from None
    if _HTML.match(head.lower()):
        return "html"
    if named and named != "text":
        return named
    if _HTML_FRAGMENT.match(head.lower()):
        return "html"
    return "markdown" if _MARKDOWN.search(head) else "csv" if _is_table(head) else "text"


def _office_format(content: bytes, limits: Limits) -> Format:
    with open_zip(content, limits.max_unpacked_bytes) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
    if "[Content_Types].xml" in folders and folders & {"word", "xl"}:
        return "docx" if "word" in folders else "xlsx"
    raise Unreadable(
        f"This is an archive, or a format that is not read. {_ADVICE} Upload each file by itself."
    )


def _refuse_other_formats(content: bytes) -> None:
    if content.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Unreadable("The file is encrypted with a password. Save a copy without one.")
        raise Unreadable("This is an older Office format. Save it as DOCX, XLSX or PDF.")
    if _PICTURE.match(content):
        raise Unreadable(
            "This is a picture. Run text recognition (OCR) on it, and upload the text."
        )
    if content.startswith((b"{\\rtf", GZIP_MARK)):
        raise Unreadable(f"This format is not read. {_ADVICE}")


def _is_table(head: str) -> bool:
    """Prose has commas too, but not the same number on every line, and it has full stops."""
    lines = head.split("\n")[:40]
    sample, separator = "\n".join(lines[:-1]), separator_of(head)
    if head.lower().startswith("sep="):
        return True
    is_regular = regularity(sample, separator) == 1 and head.count('"') % 2 == 0
    return is_regular and len(lines) > 3 and f"{separator} " not in lines[0] and all(lines[:3])


def read(file_format: Format, content: bytes, limits: Limits) -> Outline:
    """Each library is imported only for its own format."""
    match file_format:
        case "pdf":
            from hyrox_coach.knowledge.ingestion.pdf import read_pdf

            return read_pdf(content, limits.max_pages, limits.max_unpacked_bytes)
        case "docx":
            from hyrox_coach.knowledge.ingestion.word import read_word

            outline = read_word(content, limits.max_unpacked_bytes)
        case "xlsx" | "csv":
            from hyrox_coach.knowledge.ingestion.spreadsheets import read_spreadsheet

            outline = read_spreadsheet(content, limits.max_unpacked_bytes)
        case "html":
            from hyrox_coach.knowledge.ingestion.web_page import read_html

            outline = read_html(content)
        case "markdown":
            from hyrox_coach.knowledge.ingestion.markdown import read_markdown

            outline = read_markdown(content)
        case "text":
            from hyrox_coach.knowledge.ingestion.text import read_text

            outline = read_text(content)
    if (length := sum(len(block.text) for block in outline.blocks)) > limits.max_unpacked_bytes:
        raise Unreadable("The file has too much text (HYROX_MAX_UNPACKED_BYTES). Split it.")
    return replace(outline, length=length)
