"""A chart: a line for each suit, cut into runs from the ace up. Each run names its own ranks."""

from functools import lru_cache

from kitgen.game.basic import ChartRun, Flip, ShotChart
from kitgen.game.deck import SUIT_SIZE, SUITS
from kitgen.render.canvas.color import WHITE, mix, text_on
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.text import CAP_HEIGHT, SMALLEST, Typesetter
from kitgen.render.theme import Theme

LEAST_LINE = 8.2  # from one suit to the next
_GAP = 0.9  # between runs, and between lines
_LARGEST = 13.0  # type
_SPACE = 0.22  # between the ranks and their result, in type sizes

suit_runs = lru_cache(maxsize=4096)(ShotChart.runs)  # every gift of a pairing draws the same charts


def ground(theme: Theme, result: Flip) -> str:
    colors = theme.results
    return {
        Flip.THREE: colors.three,
        Flip.TWO: colors.two,
        Flip.ONE: mix(colors.shooting_foul, colors.foul, 0.55),
        Flip.LOST: mix(colors.turnover, WHITE, 0.68 * theme.solid),
        Flip.MISS: theme.wash if theme.solid else colors.miss,
    }[result]


def draw_chart(pdf: Pdf, box: Box, chart: ShotChart) -> None:
    draw_suits(pdf, box, chart, SUITS)


def draw_suits(pdf: Pdf, box: Box, chart: ShotChart, suits: str) -> None:
    """Some of a chart's lines, one under another."""
    theme, type = pdf.look.theme, pdf.look.type
    pitch = (box.height + _GAP) / len(suits)
    sign = min(pitch * 1.02, 16)
    for at, suit in enumerate(suits):
        line = Box(box.x + sign, box.top - (at + 1) * pitch + _GAP, box.width - sign, pitch - _GAP)
        pdf.text(box.x + sign * 0.42, line.middle - sign * 0.33, suit, size=sign * 0.96, align="center")
        runs = suit_runs(chart, suit)
        size, widths = _lay_out(type, runs, line.width, line.height * theme.type_scale**0.6)
        x, y = line.x, line.middle - size * CAP_HEIGHT / 2
        for run, width in zip(runs, widths, strict=True):
            fill = ground(theme, run.result)
            ink = text_on(fill) if run.result.points else mix(theme.muted, theme.ink, 0.4)
            edge = mix(fill, theme.ink, 0.25)  # which parts the runs in gray
            pdf.box(Box(x, line.y, width - _GAP, line.height), fill, edge, 0.35, 2)
            left = x + (width - _GAP - _words_width(type, run, size)) / 2
            left += pdf.text(left, y, f"{run.ranks}:", "body", _lesser(size), ink) + size * _SPACE
            pdf.text(left, y, run.result.label, "display", _label_size(run, size), ink)
            x += width


def _lesser(size: float) -> float:
    return max(size * 0.88, SMALLEST)


def _label_size(run: ChartRun, size: float) -> float:
    return size if run.result.points else _lesser(size * 0.92)


def _words_width(type: Typesetter, run: ChartRun, size: float) -> float:
    label = type.width(run.result.label, "display", _label_size(run, size))
    return type.width(f"{run.ranks}:", "body", _lesser(size)) + size * _SPACE + label


@lru_cache(maxsize=1024)
def _lay_out(
    type: Typesetter, runs: tuple[ChartRun, ...], width: float, height: float
) -> tuple[float, list[float]]:
    """The type's size, and each run's width: its share of the suit, unless its words need more."""
    size = max(min(height * 0.95, _LARGEST), SMALLEST)
    while sum(needs := [_words_width(type, run, size) + 5 for run in runs]) > width and size > SMALLEST:
        size = max(size - 0.5, SMALLEST)
    spare = [
        max(width * len(run.cards) / SUIT_SIZE - need, 0.01) for run, need in zip(runs, needs, strict=True)
    ]
    return size, [
        need + own * (width - sum(needs)) / sum(spare) for need, own in zip(needs, spare, strict=True)
    ]
