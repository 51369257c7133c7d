"""Bytes to text, in whichever encoding they were saved."""

import codecs
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO

from hyrox_coach.core.files.errors import Unreadable

SAMPLE_BYTES = 256 * 1024

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f\x7f]")
# A terminal's colour codes go whole.
_DROPPED = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")

# Windows in the West, Excel on a Mac, Windows in Central Europe, Turkey and the Baltic, and DOS.
_LATIN_PAGES = ("cp1252", "mac_roman", "cp1250", "cp1254", "cp1257", "cp850")
_OTHER_PAGES = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874"]
_ASIAN_PAGES = ["cp932", "euc_jp", "gb18030", "cp950", "cp949"]
_ALPHABETS = (
    "äöüßé",
    "àâçéèêëîïôùûœ",
    "áéíñóúü¿¡ºª",
    "áàâãçéêíóôõúºª",
    "àèéìòù",
    "åäöæøéü",
    "áðéíóúýþæö",
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýžäľô",
    "áéíóöőúüű",
    "čćđšž",
    "çğıİöşüâ",
    "āčēģīķļņšūžąęėįų",
)
_SIGNS = "\xa0‘’“”„–—…•·°€£«»×÷±½¼¾²³µ§©®™≈≤≥"
_MISPLACED = re.compile(r"[a-z][À-ÖØ-ÞŠŽŒŸ]|(?<=[^\W\d])[‘“”„…•°€£«»±½¼¾²³§©®™≈≤≥](?=[^\W\d])")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


# For a UTF-8 file into which something was pasted from an older program.
codecs.register_error("as_windows_text", _as_windows_text)


def decode(content: bytes) -> str:
    """Text that Postgres can store, with "\\n" for every kind of line end."""
    _refuse_binary(content)
    encoding = encoding_of(content)
    return clean(content.decode(encoding, _on_error(encoding)))


def lines_of(stream: IO[bytes]) -> Iterator[str]:
    """The same, a line at a time, for a seekable file of any size."""
    sample = stream.read(SAMPLE_BYTES)
    stream.seek(0)
    _refuse_binary(sample)
    encoding = encoding_of(sample)
    with io.TextIOWrapper(stream, encoding, _on_error(encoding)) as text:
        yield from map(clean, text)


def clean(text: str) -> str:
    return _DROPPED.sub("", re.sub(r"\r\r\n|\r\n?|[\v\f]", "\n", text))


def encoding_of(content: bytes) -> str:
    for mark, name in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return name
    head = content[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 5 and min(even, odd) < len(head) / 50:
        return "utf-16-be" if even > odd else "utf-16-le"
    if content.isascii() or not (first := _HIGH_BYTES.search(content)):
        return "utf-8"
    sample = content[max(0, first.start() - 1000) : first.start() + SAMPLE_BYTES]
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(sample, len(content) < 1000)
    broken = as_utf8.count("\ufffd")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) >= 2 * broken:
        return "utf-8"
    return _code_page(sample)


def _on_error(encoding: str) -> str:
    return "as_windows_text" if encoding == "utf-8" else "replace"


def _refuse_binary(content: bytes) -> None:
    head = content[:8192]
    sample = head.decode(encoding_of(head), "replace")
    if len(_CONTROL.findall(sample)) > max(4, len(sample) // 20):
        raise Unreadable("This is not a text file. Save it as UTF-8 text and try again.")


def _code_page(sample: bytes) -> str:
    """Statistics fail on a few accents, so Latin text is told by which reading is a language."""
    runs = [len(run) for run in _HIGH_BYTES.findall(sample)]
    if sum(length for length in runs if length > 2) > max(sum(runs) / 2, 6):
        from charset_normalizer import from_bytes

        whole_lines = sample[: sample.rfind(b"\n") + 1] or sample
        if best := from_bytes(whole_lines, cp_isolation=_OTHER_PAGES + _ASIAN_PAGES).best():
            return best.encoding
    # A name or two from another language are no reason to leave the commonest page.
    oddness = {page: _oddness(sample.decode(page, "replace")) for page in _LATIN_PAGES}
    return min(oddness, key=lambda page: oddness[page] + (page != "cp1252") * 0.5)


def _oddness(text: str) -> float:
    counts = Counter(re.findall(r"[^\0-\x7f]", text))
    letters = "".join(_ALPHABETS)
    unknown = sum(n for c, n in counts.items() if c not in _SIGNS + letters + letters.upper())
    foreign = min(
        sum(n for c, n in counts.items() if c not in _SIGNS + alphabet + alphabet.upper())
        for alphabet in _ALPHABETS
    )
    # Mac Roman's quotes and dashes are lone capitals on Windows, and its ä and é are Š and Ž.
    capitals = len(re.findall(r"(?<![A-Z])[ÐÑÒÓÔÕ](?![A-Z])", text))
    return unknown + foreign / 4 + len(_MISPLACED.findall(text)) + capitals
