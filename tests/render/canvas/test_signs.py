"""The font of suits and signs is the one that its source builds."""

import re
import runpy

import pytest
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from kitgen.store.bundled import TEMPLATES


def numbers(path):
    """Each character's code, its width and the points of its outline."""
    with TTFont(path) as font:
        glyphs = font.getGlyphSet()
        for code, name in sorted(font.getBestCmap().items()):
            glyphs[name].draw(pen := SVGPathPen(glyphs))
            yield from (code, glyphs[name].width, *map(float, re.findall(r"-?[\d.]+", pen.getCommands())))


def test_the_signs_font_is_built_from_its_source(tmp_path):
    runpy.run_path(str(TEMPLATES / "fonts/build_signs.py"))["build"](tmp_path / "built.ttf")
    shipped = list(numbers(TEMPLATES / "fonts/KitgenSigns.ttf"))
    assert list(numbers(tmp_path / "built.ttf")) == pytest.approx(shipped, abs=0.5)
