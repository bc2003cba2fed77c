"""A PDF being drawn. The same drawing gives the same bytes, and every font is embedded.

pdf = Pdf(look, "Score sheets")
pdf.box(Box(36, 700, 200, 30), fill=look.theme.wash, radius=4)
pdf.text(44, 710, "Misses on A–4♥", "bold", 12)
content = pdf.finish()
"""

import io
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from kitgen.render.canvas.color import cmyk, rgb
from kitgen.render.canvas.fonts import RED_SUITS, UNITS, Point, Style, sign_outline, signs_font
from kitgen.render.canvas.paper import Box, Size
from kitgen.render.canvas.pictures import picture_jpeg
from kitgen.render.canvas.text import CAP_HEIGHT, LEADING, SMALLEST
from kitgen.render.look import Look

MARGIN = 27.0
Align = Literal["left", "center", "right"]
SHARE_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}
_INVISIBLE = "3 Tr"  # the mode of text that is neither filled nor stroked
_CREDIT_AT = (40, 12)  # clear of a sheet's first cut mark, and of the 4 mm that a printer loses
_ARC = 0.4477  # how far a Bézier handle stops short of the corner, in radii

rl_config.useA85 = 0  # this encoding is slow, and makes files a quarter larger


@lru_cache(maxsize=1024)
def _paint(color: str, press: bool) -> str:
    """The operator that sets a fill color. In capitals it sets the stroke color."""
    parts = cmyk(color) if press else rgb(color)
    return " ".join(f"{part:.3f}" for part in parts) + (" k" if press else " rg")


@lru_cache(maxsize=4096)
def outline(box: Box, radius: float = 0) -> str:
    """Return a box as a path."""
    if not radius:
        return f"{box.x:.2f} {box.y:.2f} {box.width:.2f} {box.height:.2f} re"
    # Each side's place, then the places of the Bézier handles beside it, then of the arcs' ends.
    (w, s, e, n), (w1, s1, e1, n1), (w2, s2, e2, n2) = (
        [f"{side:.2f}" for side in (box.x + by, box.y + by, box.right - by, box.top - by)]
        for by in (0, radius * _ARC, radius)
    )
    return (
        f"{w2} {s} m {e2} {s} l {e1} {s} {e} {s1} {e} {s2} c {e} {n2} l {e} {n1} {e1} {n} {e2} {n} c "
        f"{w2} {n} l {w1} {n} {w} {n1} {w} {n2} c {w} {s2} l {w} {s1} {w1} {s} {w2} {s} c h"
    )


def polyline(points: Iterable[Point]) -> str:
    """Return the path that joins these points with straight lines."""
    return " ".join(f"{x:.2f} {y:.2f} {'l' if at else 'm'}" for at, (x, y) in enumerate(points))


class Pdf:
    """Lengths are in points from the bottom left. No method leaves a color or a line width behind it."""

    def __init__(self, look: Look, title: str, size: Size | None = None) -> None:
        """The pages are the look's paper unless a size is given."""
        self.look = look
        self.title = title
        self.size = size or look.paper.size
        self.page = Box(0, 0, *self.size).inset(MARGIN)
        self._file = io.BytesIO()
        self._texts: dict[tuple[str, Style, float, str], tuple[str, float]] = {}
        self._forms: dict[Hashable, str] = {}
        self._copies: dict[Hashable, str] = {}
        font = signs_font().fontName  # in place of Helvetica, which ReportLab would name and not embed
        self.canvas = Canvas(self._file, self.size, pageCompression=1, invariant=1, initialFontName=font)  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setCreator("kitgen")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def ask_for_duplex(self, edge: Literal["long", "short"]) -> None:
        """Ask the viewer's print dialog for both sides, which some viewers honor."""
        self.canvas.setViewerPreference("Duplex", f"DuplexFlip{edge.title()}Edge")

    def bookmark(self, title: str) -> None:
        """List the page that is being drawn in the viewer's outline."""
        self.canvas.bookmarkPage(key := f"page-{self.canvas.getPageNumber()}")
        self.canvas.addOutlineEntry(title, key)

    def end_page(self) -> None:
        """End the page. One of the paper's size carries the look's credit in its bottom margin."""
        if self.look.credit and sorted(self.size) == sorted(self.look.paper.size):
            self.text(*_CREDIT_AT, self.look.credit, size=SMALLEST, color=self.look.theme.muted)
        self.canvas.showPage()

    def finish(self) -> bytes:
        """Return the PDF. The last page need not have been ended."""
        if self.canvas.getCurrentPageContent():
            self.end_page()
        self.canvas.save()
        return self._file.getvalue()

    def path(
        self,
        path: str,
        fill: str | None = None,
        stroke: str | None = None,
        weight: float = 0.5,
        dash: float = 0,
    ) -> None:
        """Paint a path that is written in PDF operators."""
        state = _paint(fill, self.look.press) if fill else ""
        if stroke:
            state += f" {_paint(stroke, self.look.press).upper()} {weight:.2f} w"
        if dash:
            state += f" [{dash}] 0 d"
        self.canvas.addLiteral(
            f"q {state} {path} {'B' if fill and stroke else 'f' if fill else 'S' if stroke else 'n'} Q"
        )

    def box(
        self,
        box: Box,
        fill: str | None = None,
        stroke: str | None = None,
        weight: float = 0.5,
        radius: float = 0,
    ) -> None:
        """Fill or stroke a box, whose corners may be round."""
        self.path(outline(box, radius), fill, stroke, weight)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str | None = None,
        stroke: str | None = None,
        weight: float = 0.5,
    ) -> None:
        """Fill or stroke a circle around a point."""
        self.box(Box(x - radius, y - radius, 2 * radius, 2 * radius), fill, stroke, weight, radius)

    def line(
        self,
        x: float,
        y: float,
        to_x: float,
        to_y: float,
        color: str | None = None,
        weight: float = 0.5,
        dash: float = 0,
    ) -> None:
        """Draw a line, in the theme's color for rules unless it has its own."""
        path = f"{x:.2f} {y:.2f} m {to_x:.2f} {to_y:.2f} l"
        self.path(path, None, color or self.look.theme.line, weight, dash)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        style: Style = "body",
        size: float = 10,
        color: str | None = None,
        align: Align = "left",
    ) -> float:
        """Draw a line on the baseline `y`, and return its width. ♦ and ♥ are red unless it has a color."""
        key = (text, style, size, color or "")
        if key not in self._texts:
            self._texts[key] = self._text_code(*key)
        code, width = self._texts[key]
        self.canvas.addLiteral(f"q 1 0 0 1 {x - width * SHARE_LEFT[align]:.2f} {y:.2f} cm {code} Q")
        return width

    def _text_code(self, text: str, style: Style, size: float, color: str) -> tuple[str, float]:
        theme, code, x = self.look.theme, [], 0.0
        for run in self.look.type.setting(text, style).runs:
            code.append(
                _paint(color or (theme.red if run.text[0] in RED_SUITS else theme.ink), self.look.press)
            )
            shown = run.font.operators(run.text, size, self.canvas)
            if run.outline is None:
                code.append(f"BT {x:.2f} 0 Td {shown} ET")
            else:
                scale, stretch = size / UNITS, 100 * run.width / run.font.stringWidth(run.text, 1)
                code.append(f"q {scale:.5f} 0 0 {scale:.5f} {x:.2f} 0 cm {run.outline} f Q")
                code.append(f"q BT {_INVISIBLE} {stretch:.1f} Tz {x:.2f} 0 Td {shown} ET Q")
            x += run.width * size
        return " ".join(code), x

    def centered(self, box: Box, text: str, size: float, color: str | None = None) -> None:
        """Draw a short label, which is known to fit, in the middle of a box."""
        self.text(box.center, box.middle - size * CAP_HEIGHT / 2, text, "display", size, color, "center")

    def sign(self, x: float, y: float, sign: str, size: float, color: str) -> None:
        """Draw one of our signs around a point. It is a shape, and so may be smaller than any type."""
        shape, scale = sign_outline(sign), size / UNITS
        x, y = x - shape.width * size / 2, y - size * CAP_HEIGHT / 2
        self.path(f"{scale:.4f} 0 0 {scale:.4f} {x:.2f} {y:.2f} cm {shape.outline}", color)

    def fitted(
        self,
        box: Box,
        text: str,
        style: Style = "body",
        size: float = 10,
        color: str | None = None,
        align: Align = "left",
    ) -> None:
        """Draw text halfway up a box, shrunk and wrapped as far as it must be to stay inside."""
        if not text:
            return
        lines, size = self.look.type.fit(text, style, size, box.width, box.height)
        x = box.x + box.width * SHARE_LEFT[align]
        y = box.middle + size * ((len(lines) - 1) * LEADING - CAP_HEIGHT) / 2
        for at, line in enumerate(lines):
            self.text(x, y - at * size * LEADING, line, style, size, color, align)

    def picture(self, path: Path, box: Box, *, crop: bool = False, anchor: str = "c") -> None:
        """Draw an image file in a box, at the compass point `anchor`, or cropped to fill the box."""
        size = Size(box.width, box.height)

        def draw() -> None:
            file = io.BytesIO(picture_jpeg(path, size, crop, self.look.press))
            self.canvas.drawImage(ImageReader(file), 0, 0, *size, preserveAspectRatio=not crop, anchor=anchor)

        with self.at(box.x, box.y):
            self.repeated((path, size, crop, anchor), draw)

    def repeated(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw what is the same wherever `key` is. It is stored once."""
        if key not in self._forms:
            self._forms[key] = name = f"r{len(self._forms)}"
            reach = round(max(self.size))
            self.canvas.beginForm(name, -reach, -reach, reach, reach)
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._forms[key])

    def copied(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw something small that is the same wherever `key` is. It is worked out once, and then copied."""
        page: list[str] = self.canvas._code  # type: ignore[attr-defined]
        if key not in self._copies:
            start = len(page)
            draw()
            self._copies[key], page[start:] = " ".join(page[start:]), []
        page.append(self._copies[key])

    @contextmanager
    def at(self, x: float, y: float, turn: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw with the origin moved here, turned counterclockwise by so many degrees."""
        self.canvas.saveState()
        self.canvas.addLiteral(f"{scale:.5f} 0 0 {scale:.5f} {x:.3f} {y:.3f} cm")
        if turn:
            self.canvas.rotate(turn)
        yield
        self.canvas.restoreState()

    @contextmanager
    def inside(self, box: Box, radius: float = 0) -> Iterator[None]:
        """Draw only within a box."""
        self.canvas.addLiteral(f"q {outline(box, radius)} W n")
        yield
        self.canvas.addLiteral("Q")


def written(writer: PdfWriter, title: str, wishes: Mapping[str, str] | None = None) -> bytes:
    """Return a joined PDF's bytes. `wishes` are for the print dialog, beyond printing at 100%."""
    writer.add_metadata({"/Title": title, "/Creator": "kitgen"})
    preferences = writer.create_viewer_preferences()
    for key, value in {"/PrintScaling": "/None", **(wishes or {})}.items():
        preferences[NameObject(key)] = NameObject(value)
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def read_pdf(content: bytes) -> PdfReader:
    """Open a finished PDF."""
    return PdfReader(io.BytesIO(content))


def bind(title: str, parts: Mapping[str, bytes | PdfReader], stamp: str = "") -> bytes:
    """Join the parts into one PDF, with a bookmark named for each, and the stamp as its keywords.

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
