"""Pages that are filled from the top down, and run on when they are full."""

from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.paper import Box, below, top_of
from kitgen.render.canvas.pdf import MARGIN, Pdf

LINE = 1.25  # from one line of prose to the next, in type sizes
FOOT = 12.0


class Flow:
    def __init__(self, pdf: Pdf, subject: str, remark: str) -> None:
        self.pdf, self.theme = pdf, pdf.look.theme
        self.room = Box(0, 0, 0, 0)  # what is left of the page
        self._subject, self._remark = subject, remark
        self._title = ""
        self._page = 0

    def start(self, title: str) -> None:
        """Turn to a new page. The title is also a bookmark."""
        self._title = title
        self.turn()
        self.pdf.canvas.bookmarkPage(key := f"page-{self._page}")
        self.pdf.canvas.addOutlineEntry(title, key)

    def turn(self) -> None:
        if self._page:
            self.pdf.end_page()
        self._page += 1
        pdf, page = self.pdf, below(self.pdf.page, 33)
        pdf.line(page.x, page.top + 7, page.right, page.top + 7, self.theme.ink, 1.2)
        pdf.fitted(Box(page.x, page.top + 10, 0.64 * page.width, 24), self._title, "display", 24)
        beside = Box(page.x + 0.66 * page.width, page.top + 10, 0.34 * page.width, 17)
        pdf.fitted(beside, self._subject, "display", 12, self.theme.accent, "right")
        pdf.text(page.x, MARGIN, f"kitgen check · {self._remark}", "body", 7.5, self.theme.muted)
        pdf.text(page.right, MARGIN, str(self._page), "body", 7.5, self.theme.muted, "right")
        self.room = Box(page.x, page.y + FOOT, page.width, page.height - FOOT - 3)

    def take(self, height: float, gap: float = 0) -> Box:
        """The next strip of the page, or of the next page if it does not fit."""
        if height > self.room.height + 0.01:
            self.turn()
        strip, self.room = top_of(self.room, height), below(self.room, height + gap)
        return strip

    def skip(self, height: float) -> None:
        self.room = below(self.room, height)

    def heading(self, text: str) -> None:
        if self.room.height < 70:
            self.turn()
        strip = self.take(22)
        self.pdf.text(strip.x, strip.y + 6, text, "display", 13)

    def lines(self, text: str, size: float, indent: float = 0, style: Style = "body") -> tuple[str, ...]:
        return self.pdf.look.type.wrap(text.replace("± ", "±\xa0"), style, size, self.room.width - indent)

    def say(
        self, text: str, size: float = 9, style: Style = "body", color: str | None = None, indent: float = 0
    ) -> None:
        for line in self.lines(text, size, indent, style):
            strip = self.take(size * LINE)
            self.pdf.text(strip.x + indent, strip.top - 0.9 * size, line, style, size, color)
        self.skip(0.4 * size)

    def finish(self) -> bytes:
        return self.pdf.finish()
