"""Markdown as Platypus flowables, in the look's fonts and colors.

Beyond plain Markdown and tables: a result in backticks, such as `TURN`, takes its color from the cards;
`![](name)` places a figure that the caller drew, and never a file; and `---` starts the next column.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, FrameBreak, HRFlowable, PageTemplate, Paragraph, Table
from reportlab.platypus.doctemplate import LayoutError

from kitgen.game.errors import InputError, suggest
from kitgen.render.canvas.color import WHITE, text_on
from kitgen.render.canvas.fonts import Style
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.cards.words import LABELS, SHORT_LABELS
from kitgen.render.look import Look
from kitgen.render.wording import from_text

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"]).disable(["code", "fence", "reference"])
_LETTER = MarkdownIt("commonmark", _MARKDOWN.options)
_LETTER.enable(["table", "smartquotes"]).disable(["code", "fence", "reference", "lheading"])
_RESULTS = {label: outcome for outcome, label in (*LABELS.items(), *SHORT_LABELS.items())}
_ALIGNMENTS = {"text-align:center": 1, "text-align:right": 2}
_PADDING = 3.5  # at each side of a table's cell
_SLACK = 6.0  # by which the first part of a split table may overrun its room
_MOST_PAGES = 40  # more than any template fills, unless something in it fits on none
_TOO_LARGE = "A table in a template has too many columns, or a row taller than a page. Break it up."


class Figure(Flowable):
    """A drawing in the middle of a column. `draw` works from the bottom left of its room."""

    def __init__(self, width: float, height: float, draw: Callable[[], None]) -> None:
        super().__init__()
        self.width, self.height, self.draw = width, height, draw
        self.hAlign, self.spaceBefore, self.spaceAfter = "CENTER", 2, 4


class Prose:
    """Sets text of one size in a column of one width.

    Text that is set `as_typed` keeps its line breaks and the numbers of its lists, and `---` is a rule.
    """

    def __init__(
        self,
        look: Look,
        width: float,
        size: float,
        figures: Mapping[str, Figure] | None = None,
        *,
        as_typed: bool = False,
    ):
        self.look, self.width, self.size, self.figures = look, width, size, figures or {}
        self._as_typed = as_typed

    def flowables(self, markdown: str) -> list[Flowable]:
        parser = _LETTER if self._as_typed else _MARKDOWN
        return list(self._blocks(Node(parser.parse(markdown)).children))

    def _blocks(self, nodes: Sequence[Node], indent: float = 0) -> Iterator[Flowable]:
        for node in nodes:
            match node.type:
                case "heading":
                    yield self._heading(node)
                case "paragraph" if [each.type for each in node[0].children] == ["image"]:
                    yield self._figure(str(node[0][0].attrs["src"]))
                case "paragraph":
                    yield self._paragraph(node, leftIndent=indent, spaceAfter=self.size * 0.45)
                case "bullet_list" | "ordered_list":
                    yield from self._list(node, indent)
                case "table":
                    yield self._table([row.children for part in node.children for row in part.children])
                case "blockquote":
                    yield self._aside(node)
                case "hr" if self._as_typed:
                    yield HRFlowable("100%", 0.5, color=self.look.theme.line, spaceAfter=self.size * 0.45)
                case "hr":
                    yield FrameBreak()

    def _paragraph(self, node: Node, style: Style = "body", scale: float = 1, **more: Any) -> Paragraph:
        size, type = self.size * scale, self.look.type
        usual: dict[str, Any] = {"textColor": self.look.theme.ink, "leading": size * 1.24, "allowWidows": 0}
        bullet = more.pop("bulletText", None)  # in the style it would be drawn again after a column break
        settings = ParagraphStyle("", fontName=type.font(style), fontSize=size, **usual | more)
        return Paragraph(self._markup(node, style), settings, bullet)

    def _markup(self, node: Node, style: Style) -> str:
        type = self.look.type
        match node.type:
            case "text":
                return type.markup(node.content, style)
            case "softbreak":
                return "<br/>" if self._as_typed else " "
            case "hardbreak":
                return "<br/>"
            case "code_inline":
                return self._result(from_text(node.content))
        inner: Style = "bold" if node.type == "strong" else "italic" if node.type == "em" else style
        text = "".join(self._markup(child, inner) for child in node.children)
        if node.type == "link" and (address := str(node.attrs["href"])).startswith(("http", "mailto:")):
            return f'<a href="{escape(address)}"><u>{text}</u></a>'
        return text

    def _result(self, label: str) -> str:
        if label not in _RESULTS:
            return self.look.type.markup(label, "display")
        ground = self.look.theme.ground(_RESULTS[label])
        padding = "" if ground == WHITE else " "
        text = self.look.type.markup(f"{padding}{label}{padding}".replace(" ", "\xa0"), "display")
        return f'<font backColor="{ground}" color="{text_on(ground)}">{text}</font>'

    def _heading(self, node: Node) -> Paragraph:
        theme = self.look.theme
        scale, color = {"h1": (1.9, theme.ink), "h2": (1.36, theme.accent)}.get(node.tag, (1.08, theme.ink))
        room = {"spaceBefore": self.size * 0.6 * scale, "spaceAfter": self.size * 0.2, "keepWithNext": 1}
        return self._paragraph(node, "display", scale, textColor=color, **room)

    def _figure(self, name: str) -> Figure:
        if name not in self.figures:
            known = suggest(name, self.figures) if self.figures else "Take it out."
            raise InputError(f'A template asks for the picture "{name}", and cannot read files. {known}')
        figure = self.figures[name]
        return Figure(figure.width, figure.height, figure.draw)

    def _list(self, node: Node, indent: float) -> Iterator[Flowable]:
        if node.type == "bullet_list":
            bullets = ["•"] * len(node.children)
        elif self._as_typed:
            bullets = [item.info + item.markup for item in node.children]
        else:
            bullets = [str(int(node.attrs.get("start", 1)) + at) for at in range(len(node.children))]
        hang = self.size * (1.15 + 0.4 * (max(map(len, bullets)) - 1))
        indent += hang + self.size * 0.1
        for bullet, item in zip(bullets, node.children, strict=True):
            if not item.children or item[0].type != "paragraph":
                yield from self._blocks(item.children, indent)
                continue
            yield self._paragraph(
                item[0],
                leftIndent=indent,
                spaceAfter=self.size * (0.22 if item.next_sibling else 0.45),
                bulletText=bullet,
                bulletIndent=indent - hang,
                bulletFontName=self.look.type.font("display"),
                bulletFontSize=self.size,
                bulletColor=self.look.theme.accent,
            )
            yield from self._blocks(item.children[1:], indent)

    def _aside(self, node: Node) -> Table:
        inner = Prose(self.look, self.width - 14, self.size, self.figures, as_typed=self._as_typed)
        style: list[Any] = [
            ("BACKGROUND", (0, 0), (-1, -1), self.look.theme.wash),
            ("LINEBEFORE", (0, 0), (0, -1), 2, self.look.theme.accent, "butt"),
            *_padding(7, 4),
        ]
        blocks = inner._blocks([each for each in node.children if each.type != "hr"])
        return self._spaced(Table([[list(blocks) or ""]], [self.width], style=style, splitInRow=1))

    def _table(self, rows: Sequence[Sequence[Node]]) -> Table:
        colors, theme, scale = self.look.colors(), self.look.theme, 0.92
        cells = [
            [
                self._paragraph(
                    cell,
                    "body" if at else "bold",
                    scale,
                    textColor=theme.ink if at else colors.on_band,
                    alignment=_ALIGNMENTS.get(str(cell.attrs.get("style")), 0),
                    leading=self.size * scale * 1.18,
                )
                for cell in row
            ]
            for at, row in enumerate(rows)
        ]
        style: list[Any] = [
            ("BACKGROUND", (0, 0), (-1, 0), colors.band),
            ("LINEBELOW", (0, 0), (-1, 0), 0.6, colors.strong),
            ("LINEBELOW", (0, 1), (-1, -1), 0.4, theme.line),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            *_padding(_PADDING, 1.4),
        ]
        return self._spaced(Table(cells, self._widths(cells), style=style, repeatRows=1))

    def _widths(self, cells: Sequence[Sequence[Paragraph]]) -> list[float]:
        """Narrow columns take what they need, and the wide ones share the rest."""
        needs = [max(map(_natural_width, column)) + 2 * _PADDING + 0.5 for column in zip(*cells, strict=True)]
        widths, left = list(needs), self.width
        for done, at in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            share = left / (len(needs) - done)
            widths[at] = min(needs[at], share)
            left -= widths[at]
        return [width + left / len(widths) for width in widths]

    def _spaced(self, table: Table) -> Table:
        table.spaceBefore, table.spaceAfter = self.size * 0.3, self.size * 0.6
        return table


def pour(pdf: Pdf, story: list[Flowable], pages: list[PageTemplate]) -> bytes:
    try:
        return pdf.flow(story, pages)
    except (LayoutError, ValueError) as error:
        raise InputError(_TOO_LARGE) from error


def paginate(pdf: Pdf, story: list[Flowable], first: Box, later: Box) -> list[list[tuple[Flowable, float]]]:
    """What goes on each page, and how far its foot is below the top of the room. Nothing is drawn."""
    pages: list[list[tuple[Flowable, float]]] = [[]]
    room, used, waiting = first, 0.0, story[::-1]
    while waiting:
        block = waiting.pop()
        top = used + block.getSpaceBefore() * bool(used)
        left = room.height - top
        try:
            height = block.wrapOn(pdf.canvas, room.width, left)[1]
            parts = [block] if height <= left else block.splitOn(pdf.canvas, room.width, left)
            height = parts[0].wrapOn(pdf.canvas, room.width, left)[1] if len(parts) > 1 else height
        except (LayoutError, ValueError) as error:
            raise InputError(_TOO_LARGE) from error
        fits = height <= left + _SLACK and bool(parts)
        if fits:
            pages[-1].append((parts[0], top + height))
            used = top + height + block.getSpaceAfter()
        if rest := parts[1:] if fits else [block]:
            if len(pages) == _MOST_PAGES:
                raise InputError(_TOO_LARGE)
            waiting += rest[::-1]
            pages.append([])
            room, used = later, 0
    return pages


def _natural_width(paragraph: Paragraph) -> float:
    paragraph.wrap(10_000, 10_000)
    return max(paragraph.getActualLineWidths0(), default=0)


def _padding(sides: float, ends: float) -> list[Any]:
    lengths = {"LEFT": sides, "RIGHT": sides, "TOP": ends * 0.7, "BOTTOM": ends * 1.3}
    return [(f"{side}PADDING", (0, 0), (-1, -1), length) for side, length in lengths.items()]
