"""Small files in each format, made by the libraries that people's programs use."""

import io
import zipfile

import docx
import openpyxl
from fpdf import FPDF
from PIL import Image


def pdf(*pages, password=None, header=None):
    """A page is a list of paragraphs, in which "# " marks a heading, or None for a scan."""
    document = FPDF()
    document.set_producer("Scanner\0")
    for number, paragraphs in enumerate(pages, start=1):
        document.add_page()
        document.set_font("helvetica", size=9)
        if header:
            document.text(10, 8, header)
        if paragraphs is None:
            document.image(Image.new("L", (20, 20)), w=100)
        for text in paragraphs or ():
            is_heading = text.startswith("# ")
            document.set_font("helvetica", "B" if is_heading else "", 16 if is_heading else 11)
            document.multi_cell(0, 5, text.removeprefix("# "), align="L")
            document.ln(4)
        if header:
            document.text(100, 290, f"Page {number} of {len(pages)}")
    if password is not None:
        document.set_encryption(owner_password="owner", user_password=password)
    return bytes(document.output())


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return document


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", "")
        for folder, content in members.items():
            archive.writestr(f"{folder}/document.xml", content)
    return file.getvalue()
