"""Reference cards, one for each coach, laid out to be folded over."""

import re

from reportlab.platypus import Frame

from kitgen.game.errors import InputError
from kitgen.game.rules import Rules
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.prose import Prose
from kitgen.render.cards.front import areas, draw_band
from kitgen.render.layouts.grid import draw_guides
from kitgen.render.layouts.layout import Layout
from kitgen.render.layouts.sheets import draw_folds, fold_grid
from kitgen.render.look import Look
from kitgen.render.rulebook.facts import rules_facts
from kitgen.render.wording import Wording

REFERENCE_CARDS = 2
TEMPLATE = "rules/reference-card.md.j2"
_SIZES = (11, 10.5, 10, 9.5, 9, 8.6, 8.3, 8, 7.7)  # tables are set a little smaller, and still in 7 points


def reference_pdf(rules: Rules, look: Look, layout: Layout) -> bytes:
    path = look.templates.find(TEMPLATE)
    _, *parts = re.split(r"^# (.*)", Wording(path).fill(rules_facts(rules)), flags=re.MULTILINE)
    if len(parts) != 4:
        raise InputError(f'{path} needs two sides. Start each with a line such as "# A turn".')
    grid = fold_grid(look, layout)
    pdf = Pdf(look, "Reference cards", grid.page)
    slots = [grid.slot(at) for at in range(min(REFERENCE_CARDS, grid.cells))]
    for slot in slots:
        with pdf.at(slot.x, slot.y):
            _side(pdf, rules, *parts[:2])
        with pdf.at(slot.right, slot.top, turn=180):
            _side(pdf, rules, *parts[2:])
    draw_folds(pdf, grid, slots)
    draw_guides(pdf, grid, len(slots))
    return pdf.finish()


def _side(pdf: Pdf, rules: Rules, title: str, markdown: str) -> None:
    """Set in the largest type that fits."""
    band, *_, footer, _ = areas(pdf.look.card)
    room = footer._replace(height=band.y - 5 - footer.y)
    draw_band(pdf, pdf.look.colors(), title, [f"Reference card · {rules.title}"])
    for size in _SIZES:
        story = Prose(pdf.look, room.width, size).flowables(markdown)
        heights = (each.wrap(*room[2:])[1] + each.getSpaceBefore() + each.getSpaceAfter() for each in story)
        if sum(heights) <= room.height:
            Frame(*room, 0, 0, 0, 0).addFromList(story, pdf.canvas)
            return
    raise InputError(f'"{title}" in {pdf.look.templates.find(TEMPLATE)} is too long for a card. Shorten it.')
