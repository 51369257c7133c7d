import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest

from hyrox_coach.core.files.archives import open_zip
from hyrox_coach.core.files.errors import Unreadable
from hyrox_coach.core.files.tables import read_tables
from hyrox_coach.core.files.text import decode, lines_of

LIMIT = 200 * 1024 * 1024
WESTERN = "Größe: 5 × 3 – it’s José’s café, 20 °C"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        (WESTERN, "cp1252"),
        ("Café", "cp1252"),
        ("Søren trained in São Paulo with Zoë and Iñigo", "cp1252"),
        ("Größe der Hände für José", "mac_roman"),
        ("It’s “heavy” – go", "mac_roman"),
        ("Größe der Hände für José", "cp850"),
        ("Ćwiczenie: pchanie sań, ciężar rośnie łagodnie", "cp1250"),
        ("Тренировка на неделю: бег, гребля и выпады с мешком. Отдых в воскресенье.", "cp1251"),
        ("今週のトレーニングはランニングとローイングです。日曜日は休みます。", "cp932"),
    ],
)
def test_text_is_read_in_the_encoding_it_was_saved_in(text, encoding):
    content = f"{text}\r\nEnd".encode(encoding)
    assert decode(content) == "".join(lines_of(io.BytesIO(content))) == f"{text}\nEnd"


@pytest.mark.parametrize("lead", ["", "a", "aa"])
def test_a_long_utf8_file_is_read_wherever_its_sample_is_cut(lead):
    text = lead + "€" * 100_000
    assert "".join(lines_of(io.BytesIO(text.encode()))) == text


@pytest.mark.parametrize(
    "text",
    [
        'Day,Load,Note\nMon,"1,5","two\nlines"\nTue,2\n',
        'Day;Load;Note\r\nMon;1,5;"two\r\nlines"\r\n;;\r\nTue;2;\r\n',
        '```csv\nDay;Load;Note\n\x1b[32mMon\x1b[0m;1,5;"two\nlines"\nTue;2;\n```\n',
        'sep=|\nDay|Load|Note\nMon|1,5|"two\nlines"\nTue|2|',
        'My plan, spring\n\nDay\tLoad\tNote\nMon\t1,5\t"two\nlines"\nTue\t2\t',
        ',My plan,,,\n,Exported,today,,\n,Day, Load ,Note,\n,Mon, "1,5","two\nlines",\n,Tue,2,x,',
    ],
)
def test_a_table_is_the_same_however_it_was_saved(text):
    (table,) = read_tables(text.encode(), LIMIT)
    assert table.header == ("Day", "Load", "Note")
    assert table.rows[0].cells == ("Mon", "1,5", "two\nlines")
    assert [len(row.cells) for row in table.rows] == [3, 3]


def test_rows_keep_their_line_numbers_and_a_caller_may_name_the_header():
    content = b'a,b\n\nDay,Note\nMon,"x\ny"\nTue,z\n'
    (table,) = read_tables(content, LIMIT, lambda cells: "Day" in cells)
    assert [row.number for row in (*table.preamble, *table.rows)] == [1, 4, 6]


def test_an_open_quote_is_named():
    with pytest.raises(Unreadable, match="Line 2 opens a quotation"):
        read_tables(b'a,b\n1,"two\n3,4\n', LIMIT)


def test_a_huge_header_cannot_fill_the_memory():
    with pytest.raises(Unreadable, match="too large"):
        read_tables(b"a," * 6000 + b"\n1,2" * 6000, LIMIT)


def test_cells_read_as_the_sheet_shows_them():
    book = openpyxl.Workbook()
    book.active.append(["Date", "Split", "Total", "Load", "Effort"])
    book.active.append([date(2026, 3, 1), time(4, 32), timedelta(minutes=85), 0.1 + 0.2, 0.75])
    book.active["B2"].number_format, book.active["E2"].number_format = "h:mm", "0%"
    book.create_sheet("Hidden").append(["secret"])
    book["Hidden"].sheet_state = "hidden"
    book.save(saved := io.BytesIO())

    (table,) = read_tables(saved.getvalue(), LIMIT)
    assert table.rows[0].cells == ("2026-03-01", "4:32", "1:25:00", "0.3", "75%")


def test_archives_refuse_bombs_and_damage():
    zeros = bytes(30 * 1024 * 1024)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", zeros)
    bomb = saved.getvalue()
    for content, limit, reason in [
        (bomb, 1000, "HYROX_MAX_UNPACKED_BYTES"),
        (bomb, LIMIT, "200 times"),
        (bomb[:-30], LIMIT, "damaged"),
    ]:
        with pytest.raises(Unreadable, match=reason), open_zip(content, limit):
            pass
