"""Pages of prose: each chapter starts a page under its own heading, and runs in columns.

book = Book(look, "Rules", "NBA")
book.add("rules/off-season.md.j2", {"budget": 12})
content = book.finish()
"""

import re
from collections.abc import Mapping

from reportlab.platypus import Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate, Spacer

from kitgen.render.canvas.heading import HEADING, draw_heading
from kitgen.render.canvas.paper import across, below
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.prose import Figure, Prose, pour
from kitgen.render.look import Look
from kitgen.render.wording import Wording, from_text

GUTTER = 18.0
NARROWEST_COLUMN = 26  # in type sizes
_FOOT = 12.0


class Book:
    def __init__(self, look: Look, title: str, subject: str, size: float = 10) -> None:
        self.pdf, self._subject, self._size = Pdf(look, title), subject, size * look.theme.type_scale
        page = below(self.pdf.page, HEADING)
        room = page._replace(y=page.y + _FOOT, height=page.height - _FOOT)
        two = room.width - GUTTER >= 2 * NARROWEST_COLUMN * self._size
        self._columns = across(room, [1] * (1 + two), GUTTER)
        self._story: list[Flowable] = []
        self._pages: list[PageTemplate] = []

    @property
    def column_width(self) -> float:
        return self._columns[0].width

    def add(
        self,
        template: str,
        data: Mapping[str, object],
        figures: Mapping[str, Figure] | None = None,
        scale: float = 1,
    ) -> None:
        """A chapter, from a template whose first line is its `# Title`. `scale` is of its type."""
        look = self.pdf.look
        markdown = Wording(look.templates.find(template)).fill(data)
        heading = re.match(r"\s*# (.*)", markdown)
        title = from_text(heading[1]) if heading else self.pdf.title
        name = str(len(self._pages))
        frames = [Frame(*column, 0, 0, 0, 0) for column in self._columns]
        self._story += [NextPageTemplate(name), PageBreak()] if self._pages else []
        self._pages.append(PageTemplate(name, frames, onPage=lambda *_: self._dress(title)))
        if len(frames) == 1:  # with no next column to start, a break would only waste paper
            markdown = re.sub(r"\n\n---\n", "\n", markdown)
        prose = Prose(look, self.column_width, self._size * scale, figures)
        self._story += prose.flowables(markdown[heading.end() if heading else 0 :]) or [Spacer(0, 0)]

    def _dress(self, title: str) -> None:
        pdf = self.pdf
        page = draw_heading(pdf, title, self._subject)
        number = f"{pdf.title} · {pdf.canvas.getPageNumber()}"
        pdf.text(page.right, page.y, number, size=7.5, color=pdf.look.theme.muted, align="right")

    def finish(self) -> bytes:
        return pour(self.pdf, self._story, self._pages)
