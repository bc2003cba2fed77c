"""Build KitgenSigns.ttf from its outlines in KitgenSigns.toml: python templates/fonts/build_signs.py"""

import tomllib
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

SOURCE = Path(__file__).with_name("KitgenSigns.toml")
NAMES = {
    "familyName": "Kitgen Signs",
    "styleName": "Regular",
    "fullName": "Kitgen Signs",
    "psName": "KitgenSigns-Regular",
    "licenseDescription": "MIT, as the rest of kitgen",
}


def build(target):
    signs = tomllib.loads(SOURCE.read_text(encoding="utf-8"))
    names = {sign: f"uni{ord(sign):04X}" for sign in signs}
    glyphs, metrics = {}, {}
    for name, sign in {".notdef": signs["□"], **{names[each]: signs[each] for each in signs}}.items():
        pen = TTGlyphPen(None)
        parse_path(sign["path"], pen)
        glyphs[name] = glyph = pen.glyph(dropImpliedOnCurves=True)
        metrics[name] = (sign["width"], min((x for x, _ in glyph.coordinates), default=0))
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(sign): name for sign, name in names.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=750, descent=-250)
    font.setupNameTable(NAMES)
    font.setupOS2(fsType=0, sTypoAscender=750, sTypoDescender=-250, usWinAscent=750, usWinDescent=250)
    font.setupPost()
    font.save(target)


if __name__ == "__main__":
    build(SOURCE.with_suffix(".ttf"))
