"""Impose half-size pages two to a side, so that the folded sheets read as a booklet."""

import io
from collections.abc import Sequence
from dataclasses import replace

from pypdf import PdfReader, PdfWriter, Transformation

from kitgen.render.canvas.binding import written
from kitgen.render.canvas.paper import Size
from kitgen.render.look import Look


def half_size(look: Look) -> Look:
    """The look to set a booklet's pages in. Shrinking whole pages would make their type too small."""
    width, height = look.paper.size
    return replace(look, paper=look.paper._replace(size=Size(height / 2, width)))


def spreads(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each side, from 1. Numbers beyond `pages` are blank."""
    last = -(-pages // 4) * 4
    return [side for at in range(0, last // 2, 2) for side in ((last - at, 1 + at), (2 + at, last - 1 - at))]


def booklet_pdf(title: str, parts: Sequence[bytes]) -> bytes:
    """To be printed on both sides, flipped on the short edge."""
    pages = [page for part in parts for page in PdfReader(io.BytesIO(part)).pages]
    width, height = float(pages[0].mediabox.width), float(pages[0].mediabox.height)
    writer = PdfWriter()
    for spread in spreads(len(pages)):
        side = writer.add_blank_page(2 * width, height)
        for half, number in enumerate(spread):
            if number <= len(pages):
                side.merge_transformed_page(pages[number - 1], Transformation().translate(half * width, 0))
        side.compress_content_streams()
    return written(writer, title, {"/Duplex": "/DuplexFlipShortEdge"})
