"""Bind PDFs together, and turn their pages into pictures."""

import io
import threading
from collections.abc import Iterator, Mapping

import pypdfium2
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

PDFIUM_LOCK = threading.Lock()  # it may not be called from two threads at once


def written(writer: PdfWriter, title: str, wishes: Mapping[str, str] | None = None) -> bytes:
    """`wishes` are for the print dialog, beyond printing at 100%."""
    writer.add_metadata({"/Title": title, "/Creator": "kitgen"})
    preferences = writer.create_viewer_preferences()
    for key, value in {"/PrintScaling": "/None", **(wishes or {})}.items():
        preferences[NameObject(key)] = NameObject(value)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def read_pdf(content: bytes) -> PdfReader:
    return PdfReader(io.BytesIO(content))


def bind(title: str, parts: Mapping[str, bytes | PdfReader], stamp: str = "") -> bytes:
    """One PDF of all the parts in order, with a bookmark named for each, and the stamp as its keywords.

    A part that goes into many PDFs is bound three times as fast if it is read once, with `read_pdf`.
    """
    writer = PdfWriter()
    for name, part in parts.items():
        pages = [
            writer.add_page(page) for page in (read_pdf(part) if isinstance(part, bytes) else part).pages
        ]
        writer.add_outline_item(title=name, page_number=pages[0])
    writer.add_metadata({"/Keywords": stamp} if stamp else {})
    return written(writer, title)


def page_pictures(content: bytes, width: int) -> Iterator[Image.Image]:
    """Each page as an RGB picture, this many pixels wide."""
    with PDFIUM_LOCK:
        document = pypdfium2.PdfDocument(content)
        count = len(document)
    try:
        for number in range(count):
            with PDFIUM_LOCK:
                page = document[number]
                # Sizes are rounded up, so aim just short of the whole number.
                bitmap = page.render(scale=(width - 0.01) / page.get_width())
                picture = bitmap.to_pil().convert("RGB")
                bitmap.close()
                page.close()
            yield picture
    finally:
        with PDFIUM_LOCK:
            document.close()


def png(picture: Image.Image, dots_per_inch: float) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(dots_per_inch, dots_per_inch), compress_level=3)
    return file.getvalue()
