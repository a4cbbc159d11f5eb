"""Writes a project's translations and fonts."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'  # Four lines.


def write_catalog(project, code, entries):
    path = project / f"content/locale/{code}.po"
    path.write_text(HEADER + entries, "utf-8")
    return path


def write_font(project, letters, width=1000):
    """A font that draws each of its letters as a block. `width` is in thousandths of its size."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 700), (width, 700), (width, 0)):
        pen.lineTo(point)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "block"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "block": (width, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupPost()
    (path := project / "content/fonts/blocks.ttf").parent.mkdir(exist_ok=True)
    builder.save(path)
    (project / "content/hud.toml").write_text('fonts = ["blocks.ttf"]\n')
    return path
