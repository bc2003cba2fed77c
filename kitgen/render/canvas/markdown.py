"""Markdown, set in the look's fonts and colors as strips for a `Flow`, and books that are made of it.

Beyond plain Markdown and tables: a result in backticks, such as `TURN`, takes its color from the cards;
`![](name)` places a figure that the caller made, and never a file; and `---` starts the next column.
ReportLab's own paragraphs are not used, since they cannot order or join the letters of every script.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from kitgen.game.errors import InputError, suggest
from kitgen.render.canvas.color import WHITE, text_on
from kitgen.render.canvas.page import HEADING, Flow, Strip, draw_heading
from kitgen.render.canvas.paper import Box, across, below
from kitgen.render.canvas.pdf import SHARE_LEFT, Pdf
from kitgen.render.canvas.text import Line, Pen, words_in
from kitgen.render.cards.words import LABELS, SHORT_LABELS
from kitgen.render.look import Look
from kitgen.render.wording import Wording, from_text

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"]).disable(["code", "fence", "reference"])
_LETTER = MarkdownIt("commonmark", _MARKDOWN.options)
_LETTER.enable(["table", "smartquotes"]).disable(["code", "fence", "reference", "lheading"])
_RESULTS = {label: outcome for outcome, label in (*LABELS.items(), *SHORT_LABELS.items())}
_LEADING = 1.24  # from one line to the next, in type sizes
_PADDING = 3.5  # at each side of a table's cell
_GUTTER = 18.0  # between a book's columns
_NARROWEST_COLUMN = 26  # in type sizes
_FOOT = 12.0


@dataclass(frozen=True)
class Markdown:
    """Sets text of one size in a column of one width.

    Text that is set `as_typed` keeps its line breaks and the numbers of its lists, and `---` is a rule.
    """

    look: Look
    width: float
    size: float
    figures: Mapping[str, Strip] = field(default_factory=dict)
    as_typed: bool = False

    def strips(self, text: str) -> list[Strip]:
        """Lay out the text: a strip for each line, table row and figure. Nothing is drawn yet."""
        return list(self._blocks(_parsed(text, _LETTER if self.as_typed else _MARKDOWN).children))

    def _blocks(self, nodes: Sequence[Node], indent: float = 0) -> Iterator[Strip]:
        gap = self.size * 0.45
        for node in nodes:
            match node.type:
                case "heading":
                    yield from self._heading(node)
                case "paragraph" if [each.type for each in node[0].children] == ["image"]:
                    yield self._figure(str(node[0][0].attrs["src"]))
                case "paragraph":
                    yield from _spaced(self._paragraph(node, Pen("body", self.size), indent), 0, gap)
                case "bullet_list" | "ordered_list":
                    yield from self._list(node, indent)
                case "table":
                    rows = self._table([row.children for part in node.children for row in part.children])
                    yield from _spaced(rows, self.size * 0.3, self.size * 0.6)
                case "blockquote":
                    yield from _spaced(self._aside(node), self.size * 0.3, self.size * 0.6)
                case "hr" if self.as_typed:
                    yield Strip(1, lambda pdf, box: pdf.line(box.x, box.y, box.right, box.y), after=gap)
                case "hr":
                    yield Strip(0, ends_column=True)

    def _pieces(self, node: Node, pen: Pen) -> Iterator[tuple[str, Pen]]:
        """The node's words, spaces and line breaks."""
        match node.type:
            case "text":
                yield from words_in(node.content, pen)
            case "softbreak" | "hardbreak":
                yield "\n" if self.as_typed or node.type == "hardbreak" else " ", pen
            case "code_inline":
                yield self._result(from_text(node.content), pen._replace(style="display"))
            case "strong" | "em":
                pen = pen._replace(style="bold" if node.type == "strong" else "italic")
            case "link" if (address := str(node.attrs["href"])).startswith(("http", "mailto:")):
                pen = pen._replace(link=address)
        for child in node.children:
            yield from self._pieces(child, pen)

    def _result(self, label: str, pen: Pen) -> tuple[str, Pen]:
        if label not in _RESULTS or (ground := self.look.theme.ground(_RESULTS[label])) == WHITE:
            return label, pen
        return f" {label} ", pen._replace(color=text_on(ground), ground=ground)

    def _paragraph(self, node: Node, pen: Pen, indent: float = 0) -> list[Strip]:
        """Neither the first line nor the last is left alone in a column."""
        lines = self.look.type.lines(self._pieces(node, pen), self.width - indent)

        def draw(line: Line, pdf: Pdf, box: Box) -> None:
            _write(pdf, box.x + indent, box.top - pen.size, line)

        kept = (0, len(lines) - 2) if len(lines) > 1 else ()
        return [
            Strip(pen.size * _LEADING, partial(draw, line), with_next=at in kept)
            for at, line in enumerate(lines)
        ]

    def _heading(self, node: Node) -> list[Strip]:
        theme = self.look.theme
        scale, color = {"h1": (1.9, theme.ink), "h2": (1.36, theme.accent)}.get(node.tag, (1.08, theme.ink))
        lines = self._paragraph(node, Pen("display", self.size * scale, color))
        kept = [line._replace(with_next=True) for line in lines]
        return _spaced(kept, self.size * 0.6 * scale, self.size * 0.2)

    def _figure(self, name: str) -> Strip:
        if name not in self.figures:
            known = suggest(name, self.figures) if self.figures else "Take it out."
            raise InputError(f'A template asks for the picture "{name}", and cannot read files. {known}')
        return self.figures[name]._replace(before=2, after=4)

    def _list(self, node: Node, indent: float) -> Iterator[Strip]:
        if node.type == "bullet_list":
            bullets = ["•"] * len(node.children)
        elif self.as_typed:
            bullets = [item.info + item.markup for item in node.children]
        else:
            bullets = [str(int(node.attrs.get("start", 1)) + at) for at in range(len(node.children))]
        hang = self.size * (1.25 + 0.4 * (max(map(len, bullets)) - 1))

        def draw(bullet: str, pdf: Pdf, box: Box) -> None:
            x = box.x + indent + self.size * 0.1
            pdf.text(x, box.top - self.size, bullet, "display", self.size, self.look.theme.accent)

        for bullet, item in zip(bullets, node.children, strict=True):
            yield Strip(0, partial(draw, bullet), with_next=True)
            strips = list(self._blocks(item.children, indent + hang)) or [Strip(self.size * _LEADING)]
            yield from _spaced(strips, 0, self.size * (0.22 if item.next_sibling else 0.45))

    def _aside(self, node: Node) -> list[Strip]:
        """The gaps between its strips are made part of them, so that they have its ground too."""
        theme = self.look.theme
        inner = replace(self, width=self.width - 14)
        words = inner._blocks([each for each in node.children if each.type != "hr"])

        def ground(pdf: Pdf, box: Box) -> None:
            pdf.box(box._replace(height=box.height + 0.2), theme.wash)
            pdf.box(box._replace(x=box.x - 1, width=2, height=box.height + 0.2), theme.accent)

        def draw(strip: Strip, pdf: Pdf, box: Box) -> None:
            ground(pdf, box)
            strip.draw(pdf, below(box, strip.before)._replace(x=box.x + 7, width=inner.width))

        strips = [
            Strip(each.before + each.height + each.after, partial(draw, each), with_next=True)
            for each in words
        ]
        return [Strip(2.8, ground, with_next=True), *strips, Strip(0.7, ground)]

    def _table(self, rows: Sequence[Sequence[Node]]) -> list[Strip]:
        colors, type, size = self.look.colors(), self.look.type, self.size * 0.92
        pens = [Pen("bold", size, colors.on_band), *(Pen("body", size) for _ in rows[1:])]
        words = [[list(self._pieces(cell, pen)) for cell in row] for row, pen in zip(rows, pens, strict=True)]
        widths = self._column_widths(words)
        aligns = [str(cell.attrs.get("style", "left")).removeprefix("text-align:") for cell in rows[0]]

        def draw(cells: Sequence[Sequence[Line]], is_heading: bool, pdf: Pdf, box: Box) -> None:
            if is_heading:
                pdf.box(box, colors.band)
            pdf.line(box.x, box.y, box.right, box.y, *((colors.strong, 0.6) if is_heading else (None, 0.4)))
            places = across(box.inset(_PADDING), widths, 2 * _PADDING)
            for lines, cell, align in zip(cells, places, aligns, strict=True):
                for at, line in enumerate(lines):
                    x = cell.x + (cell.width - type.line_width(line)) * SHARE_LEFT[align]
                    _write(pdf, x, box.top - 1 - size * (1 + 1.18 * at), line)

        strips: list[Strip] = []
        for row in words:
            cells = list(map(type.lines, row, widths))
            height = max(map(len, cells)) * size * 1.18 + 2.8
            strips.append(Strip(height, partial(draw, cells, not strips), with_next=row is not words[-1]))
        return strips

    def _column_widths(self, rows: Sequence[Sequence[Line]]) -> list[float]:
        """Return the room for each column's words. Narrow ones take what they need, and the rest share."""
        needs = [max(map(self.look.type.line_width, column)) + 0.5 for column in zip(*rows, strict=True)]
        widths, left = list(needs), self.width - 2 * _PADDING * len(needs)
        if left < self.size * len(needs):
            raise InputError("A table in a template has too many columns. Break it up.")
        for done, at in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            widths[at] = min(needs[at], left / (len(needs) - done))
            left -= widths[at]
        return [width + left / len(widths) for width in widths]


@lru_cache(maxsize=16)
def _parsed(text: str, parser: MarkdownIt) -> Node:
    return Node(parser.parse(text))


def _spaced(strips: list[Strip], before: float, after: float) -> list[Strip]:
    strips[0] = strips[0]._replace(before=before)
    strips[-1] = strips[-1]._replace(after=after)
    return strips


def _write(pdf: Pdf, x: float, y: float, line: Line) -> None:
    """Words in one pen are drawn as one text, so that those which run from right to left keep their order."""
    for pen, pieces in groupby(line, lambda piece: piece[1]):
        text = "".join(text for text, _ in pieces)
        box = Box(x, y - 0.2 * pen.size, pdf.look.type.width(text, pen.style, pen.size), 1.2 * pen.size)
        if pen.ground != WHITE:
            pdf.box(box, pen.ground)
        pdf.text(x, y, text, pen.style, pen.size, pen.color)
        if pen.link:
            pdf.line(x, y - pen.size / 8, box.right, y - pen.size / 8, pdf.look.theme.ink)
            pdf.canvas.linkURL(pen.link, (x, box.y, box.right, box.top), relative=1)
        x = box.right


class Book:
    """Pages of prose: each chapter starts a page under its own heading, and runs in columns."""

    def __init__(self, look: Look, title: str, subject: str, size: float = 10, columns: int = 2) -> None:
        self.pdf, self._subject, self._size = Pdf(look, title), subject, size * look.theme.type_scale
        page = below(self.pdf.page, HEADING)
        room = page._replace(y=page.y + _FOOT, height=page.height - _FOOT)
        fits_two = columns == 2 and room.width - _GUTTER >= 2 * _NARROWEST_COLUMN * self._size
        self._columns = across(room, [1, 1] if fits_two else [1], _GUTTER)
        self.column_width = self._columns[0].width
        self.figures: dict[str, Strip] = {}  # those that its texts may place
        self._chapter = title
        self.flow = Flow(self.pdf, self._start_page)

    def add(self, template: str, data: Mapping[str, object], scale: float = 1) -> None:
        """Draw a chapter, from a template whose first line is its `# Title`. `scale` is of its type."""
        text = Wording(self.pdf.look.templates.find(template)).fill(data)
        heading = re.match(r"\s*# (.*)", text)
        self.start(from_text(heading[1]) if heading else self.pdf.title)
        self.write(text[heading.end() if heading else 0 :], scale)

    def start(self, chapter: str) -> None:
        """Turn to a new page under this heading, which is also a bookmark."""
        self._chapter = chapter
        self.flow.new_page()
        self.pdf.bookmark(chapter)

    def write(self, text: str, scale: float = 1) -> None:
        """Go on with some Markdown."""
        strips = Markdown(self.pdf.look, self.column_width, self._size * scale, self.figures).strips(text)
        # With no next column to start, a break would only waste paper.
        self.flow.pour([strip for strip in strips if len(self._columns) > 1 or not strip.ends_column])

    def _start_page(self, number: int) -> list[Box]:
        pdf = self.pdf
        page = draw_heading(pdf, self._chapter, self._subject)
        foot = f"{pdf.title} · {number}"
        pdf.text(page.right, page.y, foot, size=7.5, color=pdf.look.theme.muted, align="right")
        return self._columns

    def finish(self) -> bytes:
        """Return the PDF."""
        return self.pdf.finish()
