"""How fast are cards drawn, beside plain ReportLab drawing as many simple ones?

python benchmarks/printing.py KIT
"""

import io
import sys
import time
from functools import partial
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from kitgen.api.printing import card_png, kit_pdfs, layout_files
from kitgen.game.deck import RANKS
from kitgen.render.cards.front import PlayerCard
from kitgen.render.cards.ladder import runs
from kitgen.render.cards.words import LABELS
from kitgen.render.layouts.layout import load_layout
from kitgen.render.look import make_look
from kitgen.store.bundled import TEMPLATES
from kitgen.store.kit_file import load_kit

GIFT_CARDS = 25


def plain_cards(kit):
    """A name band, a ladder and four lines of text for each player, with nothing measured or fitted."""
    pdfmetrics.registerFont(TTFont("plain", TEMPLATES / "fonts" / "SourceSansPro-Regular.ttf"))
    canvas = Canvas(io.BytesIO())
    for at, (team, player) in enumerate(kit.players()):
        canvas.saveState()
        canvas.translate(36 + at % 3 * 180, 18 + at // 3 % 3 * 252)
        canvas.setFillColorRGB(0.1, 0.25, 0.55)
        canvas.roundRect(9, 212, 162, 31, 4, stroke=0, fill=1)
        canvas.setFont("plain", 8)
        for run in runs(player.card.ladder()):
            x, y = 22 + run.first // 13 * 37, 200 - (run.first % 13 + run.length) * 11
            canvas.setFillColorRGB(0.5, 0.8, run.outcome / 10)
            canvas.rect(x, y, 37, run.length * 11, fill=1)
            canvas.setFillColorRGB(0, 0, 0)
            canvas.drawCentredString(x + 18, y + run.length * 5.5, LABELS[run.outcome])
            canvas.drawCentredString(x + 18, y + run.length * 5.5 - 8, run.span.ranks)
        for row, rank in enumerate(RANKS):
            canvas.drawCentredString(15, 192 - row * 11, rank)
        for y in (228, 216, 46, 36, 22, 12):
            canvas.drawString(12, y, f"{player.name} of {team.title}")
        canvas.restoreState()
        if at % 9 == 8:
            canvas.showPage()
    canvas.save()


def seconds(work, repeats=3):
    """The least processor time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main(folder):
    kit = load_kit(Path(folder))
    cards = [PlayerCard.of(kit, team, player) for team, player in kit.players()]
    first = cards[0]

    def draw(layout, cards=cards):
        look = make_look(kit)
        layout_files(kit, cards, look, load_layout(layout, look.templates))

    work = {
        f"Plain ReportLab, {len(cards)} cards": lambda: plain_cards(kit),
        **{layout: partial(draw, layout) for layout in ("home", "duplex", "shop", "sheet")},
        f"home, {GIFT_CARDS} cards": lambda: draw("home", cards[:GIFT_CARDS]),
        "One card as a PNG": lambda: card_png(kit, first.team.name, first.player.name),
        "All of a kit's PDFs": lambda: kit_pdfs(kit),
    }
    times = {name: seconds(each) for name, each in work.items()}
    baseline = next(iter(times.values()))
    print("| | CPU seconds | Times the baseline |\n|---|---|---|")
    for name, taken in times.items():
        print(f"| {name} | {taken:.3f} | {taken / baseline:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
