"""A layout's settings, and the grid in which they put cards on paper, with its cut marks and ruler."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NoReturn

from pydantic import Field

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.render.canvas.color import BLACK
from kitgen.render.canvas.paper import INCH, MM, Box, Size
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.look import Look
from kitgen.render.order import DEFAULT_THEME, PrintOptions
from kitgen.render.theme import Templates
from kitgen.store.schema import parse

MOST_OFFSET_MM = 8
_ADVICE = {
    "duplex": "Print calibration.pdf, then cards.pdf: at 100%, on both sides, flipped on the {flip} edge.",
    "by hand": "Try calibration.pdf first. Print the first half of cards.pdf at 100%, turn the sheets over "
    "on the {flip} edge, and print the second half on them in the same order.",
    "fold": "Print cards.pdf at 100%. Fold each sheet at the dashes, glue it, then cut at the marks.",
    "grid": "Print cards.pdf at 100% (actual size), and cut at the marks.",
    "sheet": "Print cards.pdf on its side. There is nothing to cut.",
    "shop": "cards.pdf is CMYK with bleed, a card a page, back then front. It is not PDF/X-1a: if the "
    "shop requires that, as DriveThruCards does, convert it with Acrobat Pro or Ghostscript.",
    "images": "Upload the fronts and the backs from your service's folder in images/. They pair up by name.",
    "tts": "Copy tts/decks.json into Tabletop Simulator's Saves/Saved Objects, as tts/README.txt says.",
}
_MARK_WEIGHT = 0.5  # a hairline vanishes on some printers
_MARK_REACH = 11.0
_CROSS_REACH = 5.0
_RULER = 3 * INCH + 10  # from a ruler's start to its words
_ROOM_BELOW = 40.0  # what marks and a ruler take, with the 4 mm that a printer loses

Margin = Annotated[float, Field(ge=4, le=50)]
Offset = Annotated[float, Field(ge=-MOST_OFFSET_MM, le=MOST_OFFSET_MM)]
Bleed = Annotated[float, Field(ge=0, le=0.5)]
Cells = Annotated[int, Field(ge=2, le=10)]
FolderName = Annotated[str, Field(pattern=r"^[\w-]+$")]


@dataclass(frozen=True)
class Layout:
    """Each kind reads only some of the settings. The bundled file of that kind says what they are for."""

    kind: Literal["grid", "duplex", "fold", "sheet", "shop", "images", "tts", "box"]
    whole_set: bool = True
    margins_mm: tuple[Margin, Margin] = (9, 6)
    flip: Literal["long", "short"] = "long"
    offset_mm: tuple[Offset, Offset] = (0, 0)
    bleed_inches: Bleed = 0.125
    services: dict[FolderName, Bleed] = field(default_factory=lambda: {"cards": 0.125})
    dots_per_inch: Annotated[int, Field(ge=50, le=1200)] = 300
    sheet_cells: tuple[Cells, Cells] = (10, 7)
    sheet_pixels: Annotated[int, Field(ge=512, le=10_000)] = 4096
    image_url: str = ""
    card_mm: Annotated[float, Field(ge=0.05, le=2)] = 0.3
    board_mm: Annotated[float, Field(ge=0, le=2)] = 0.3
    slack_mm: Annotated[float, Field(ge=0, le=10)] = 2
    tab_mm: Annotated[float, Field(ge=4, le=15)] = 6
    by_hand: bool = False

    def room_on(self, page: Size) -> Box:
        """Return what is inside the margins of a page."""
        return Box(0, 0, *page).inset(self.margins_mm[0] * MM, self.margins_mm[1] * MM)

    @property
    def is_two_sided(self) -> bool:
        """Whether the backs are printed behind the fronts."""
        return self.kind in ("duplex", "box")

    @property
    def advice(self) -> str:
        """How to print the cards."""
        if self.is_two_sided:
            return _ADVICE["by hand" if self.by_hand else "duplex"].format(flip=self.flip)
        return _ADVICE[self.kind]


def load_layout(name: str, templates: Templates) -> Layout:
    """Read a layout's settings: the user's, over ours of that name."""
    return parse(Layout, *templates.settings("layout", name))


def layout_for(asked: PrintOptions, look: Look) -> Layout:
    """Return the layout of a print order, or refuse options that do not go together."""
    layout, card = load_layout(asked.layout, look.templates), (asked.card or look.theme.card).casefold()
    sized_by = option("card", asked.card) if asked.card else option("theme", asked.theme or DEFAULT_THEME)

    def refuse(given: str, why: str, instead: str) -> NoReturn:
        clash = given + " does not go with " + option("layout", asked.layout)
        raise InputError(clash + f", {why}. Leave it out, or use " + option("layout", instead) + ".")

    if asked.kids and layout.kind in ("sheet", "box"):
        refuse(option("kids"), "which is for the full game", "home")
    if card != "poker" and layout.kind == "sheet":
        refuse(sized_by, "which has no cards to make larger or smaller", "home")
    if card == "sleeve" and layout.kind in ("shop", "images", "tts", "box"):
        refuse(sized_by, "since that size is only for cutting at home and sliding into sleeves", "home")
    if (asked.flip or asked.offset) and not layout.is_two_sided:
        refuse(option("flip" if asked.flip else "offset"), "which has no two-sided sheets", "duplex")
    if asked.flip not in (None, "long", "short"):
        raise InputError(option("flip") + f' is "{asked.flip}". Make it long or short.')
    if asked.offset and not all(abs(each) <= MOST_OFFSET_MM for each in asked.offset):
        raise InputError(
            option("offset")
            + f" is {asked.offset[0]:g},{asked.offset[1]:g}. Make each -{MOST_OFFSET_MM} to {MOST_OFFSET_MM} "
            "millimeters. If the backs drift further, use " + option("layout", "fold") + "."
        )
    return replace(
        layout,
        whole_set=layout.whole_set and not asked.players,
        flip=asked.flip or layout.flip,
        offset_mm=asked.offset or layout.offset_mm,
    )


@dataclass(frozen=True)
class Grid:
    """Cells that touch, centered on the page, so that one cut parts two cards."""

    page: Size
    cell: Size
    columns: int
    rows: int

    @property
    def cells(self) -> int:
        return self.columns * self.rows

    @property
    def box(self) -> Box:
        width, height = self.columns * self.cell.width, self.rows * self.cell.height
        return Box((self.page.width - width) / 2, (self.page.height - height) / 2, width, height)

    def slot(self, at: int) -> Box:
        """Return a cell's place, counting in reading order."""
        row, column = divmod(at, self.columns)
        width, height = self.cell
        return Box(self.box.x + column * width, self.box.top - (row + 1) * height, width, height)


def fit_grid(look: Look, cell: Size, layout: Layout) -> Grid:
    """Lay cells out on the paper upright or on its side, whichever holds more."""
    rooms = {page: layout.room_on(page) for page in (look.paper.size, look.paper.size.turned)}
    grids = [
        Grid(page, cell, int(room.width / cell.width), int(room.height / cell.height))
        for page, room in rooms.items()
    ]
    best = max(grids, key=lambda grid: grid.cells)
    if not best.cells:
        raise InputError(f"No card fits on {look.paper.title} paper. Make the layout's margins_mm smaller.")
    return best


def draw_guides(pdf: Pdf, grid: Grid, filled: int) -> None:
    """Draw cut marks for the first so many cells, and the ruler."""

    def draw() -> None:
        pdf.path(_cut_marks(grid, filled), stroke=BLACK, weight=_MARK_WEIGHT)
        box = grid.box
        if box.y >= _ROOM_BELOW:
            draw_ruler(pdf, box.x, box.y - _MARK_REACH - 15)
        else:
            with pdf.at(box.x - 5, box.y + grid.cell.height - _RULER + 5, turn=90):  # astride a cut mark
                draw_ruler(pdf, 0, 0)

    pdf.repeated(("guides", grid, filled), draw)


def _cut_marks(grid: Grid, filled: int) -> str:
    """A cross at every corner, so that each strip keeps its marks. The outer arms reach into the margin."""
    slots, box = [grid.slot(at) for at in range(filled)], grid.box
    corners = {(round(x, 2), round(y, 2)) for s in slots for x in (s.x, s.right) for y in (s.y, s.top)}
    path = []
    for x, y in sorted(corners):
        left, right, down, up = (
            _MARK_REACH if abs(place - edge) < 0.1 else _CROSS_REACH
            for place, edge in ((x, box.x), (x, box.right), (y, box.y), (y, box.top))
        )
        path.append(f"{x - left:.2f} {y} m {x + right:.2f} {y} l {x} {y - down:.2f} m {x} {y + up:.2f} l")
    return " ".join(path)


def draw_ruler(pdf: Pdf, x: float, y: float) -> None:
    """Draw a ruler that shows whether the page was printed at its true size."""
    units, unit, parts, name = (7, 10 * MM, 10, "cm") if pdf.look.paper.metric else (3, INCH, 8, "inches")
    muted = pdf.look.theme.muted
    pdf.line(x, y, x + units * unit, y, BLACK)
    for at in range(units * parts + 1):
        along = x + at * unit / parts
        pdf.line(along, y, along, y + {0: 6, parts // 2: 3.5}.get(at % parts, 2), BLACK)
        if not at % parts:
            pdf.text(along, y + 7.5, str(at // parts), size=SMALLEST, color=muted, align="center")
    words = f"Print at 100% (actual size). This ruler is then {units} {name}."
    pdf.text(x + _RULER, y, words, size=SMALLEST, color=muted)
