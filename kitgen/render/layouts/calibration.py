"""One two-sided sheet that measures how far a printer's backs land from its fronts."""

from kitgen.render.canvas.color import BLACK
from kitgen.render.canvas.paper import MM, Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.layouts.grid import draw_guides, fit_grid
from kitgen.render.layouts.layout import MOST_OFFSET_MM, Layout
from kitgen.render.layouts.sheets import behind
from kitgen.render.look import Look

_SCALE_AWAY = 22 * MM  # from the middle of the page to each scale


def calibration_pdf(look: Look, layout: Layout) -> bytes:
    grid = fit_grid(look, look.card, layout.margins_mm)
    pdf = Pdf(look, "Duplex calibration", grid.page)
    pdf.ask_for_duplex(layout.flip)
    x, y = grid.page.width / 2, grid.page.height / 2
    corner = Box(grid.box.x + 20, grid.box.top - 60, 40, 40)
    printing = f"Print this file at 100%, on both sides of one sheet, flipped on the {layout.flip} edge."
    _explain(pdf, "Calibration: front", [printing, "Then turn the sheet over."])
    pdf.box(corner.inset(5), BLACK)
    pdf.line(x - 35 * MM, y, x + 35 * MM, y, BLACK, 1)
    pdf.line(x, y - 35 * MM, x, y + 35 * MM, BLACK, 1)
    draw_guides(pdf, grid, 0)
    pdf.end_page()

    other = "short" if layout.flip == "long" else "long"
    steps = [
        "1. Hold the sheet up to a light, with this side toward you and these words upright.",
        f"2. The black square should show inside the frame. If it is elsewhere, flip on the {other} edge.",
        "3. Read where the upright line crosses the scale X, and where the level line crosses the scale Y.",
        "4. Print again with X,Y as the offset, such as 1.5,-2. The lines then cross in the ring.",
    ]
    _explain(pdf, "Calibration: back", steps)
    with pdf.at(*behind(corner, grid.page, layout)):
        pdf.box(Box(0, 0, corner.width, corner.height), stroke=BLACK, weight=1)
    with pdf.at(x, y):
        _scales(pdf)
        pdf.circle(layout.offset_mm[0] * MM, layout.offset_mm[1] * MM, 1.5 * MM, stroke=BLACK, weight=0.8)
    return pdf.finish()


def _explain(pdf: Pdf, title: str, steps: list[str]) -> None:
    x, y = pdf.size.width / 2 - 225, pdf.size.height / 2 + 195
    pdf.text(x, y, title, "display", 20)
    for at, step in enumerate(steps):
        pdf.text(x, y - 24 - 16 * at, step, size=10.5)


def _scales(pdf: Pdf) -> None:
    """Millimeters right of the page's middle, and above it."""
    for millimeters in range(-MOST_OFFSET_MM, MOST_OFFSET_MM + 1):
        along, reach = millimeters * MM, 5 if millimeters % 2 else 8 if millimeters % 4 else 12
        pdf.line(along, _SCALE_AWAY, along, _SCALE_AWAY + reach, BLACK)
        pdf.line(_SCALE_AWAY, along, _SCALE_AWAY + reach, along, BLACK)
        if not millimeters % 4:
            pdf.text(along, _SCALE_AWAY + 15, str(millimeters), size=8, align="center")
            pdf.text(_SCALE_AWAY + 23, along - 2.7, str(millimeters), size=8, align="right")
    beyond = (MOST_OFFSET_MM + 3) * MM
    pdf.text(-beyond, _SCALE_AWAY, "X", "display", 14, align="right")
    pdf.text(_SCALE_AWAY + 6, -beyond - 9, "Y", "display", 14, align="center")
