"""Paints the rocks that shape the edges of ground, and the silhouettes that pass in front of a level."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image, ImageFilter

from art.canvas import DEEP, EVEN, INK, LEAF, TINT, Array, arc, toward
from art.landmarks import parts
from art.motifs import blossom, bough
from art.painting import Painting, mirrored, rectangle, sharp
from art.sprite_sheet import SpriteSheet
from game.schema.moods import VARIETIES

LIT, FAR = (138, 138, 138), (134, 134, 134)


def _canvas(sheet: SpriteSheet, name: str, reach: float) -> Painting:
    half = round(reach * sheet.scale)
    canvas = Painting(f"{sheet.name}/{name}", (2 * half, 2 * half), (half, half), sheet.scale)
    sheet.add(name, canvas)
    return canvas


def _faceted(canvas: Painting, points: Array) -> Array:
    return np.repeat(points + canvas.rng.uniform(-0.05, 0.05, points.shape), canvas.rng.integers(1, 3, len(points)), 0)


def _stone(canvas: Painting, outline: Array, relief: float) -> None:
    """It fills the square of side 1 round its pivot, and is lit from above."""
    canvas.form(outline, LIT, 0, relief, relief)
    with canvas.clipped():
        canvas.stroke("-.55,.22 -.2,.4 .4,.36", 0.1, (150, 150, 150), LEAF, 0.6, 0.5)
        x = canvas.uniform(-0.2, 0.3)
        canvas.stroke(sharp([(x, 0.1), (x + 0.08, -0.1), (x - 0.03, -0.25), (x + 0.05, -0.5)]), 0.035, DEEP, LEAF)
    canvas.stroke([*outline, outline[0]], 0.035, (50, 50, 50), (0.6, 1.3, 0.6, 1.4, 0.8))


def _far(canvas: Painting, outline: Array) -> None:
    canvas.form(outline, FAR, 0, 0.55, 0.9)
    canvas.stroke(outline, 0.035, (104, 104, 104), (0.4, 1.2, 0.5, 1.2, 0.3), alpha=0.8)


def _rock(sheet: SpriteSheet, index: int) -> None:
    """What stands behind an edge has the open air above its pivot, and reaches a tile to each side."""
    canvas = _canvas(sheet, f"rock_stone{index}", 0.7)
    corners = np.array([toward(0, 0, turn + index * 14, 0.6) for turn in range(0, 360, 52)]).clip(-0.47, 0.47)
    _stone(canvas, _faceted(canvas, corners + canvas.rng.uniform(-0.04, 0.04, (7, 2))), 1.25)
    shape = np.array([(-1, -0.6), (-0.9, 0.2), (-0.5, 0.85), (0.1, 1), (0.65, 0.7), (0.95, 0.1), (1, -0.6)])
    for surface, tall in (("floor", 0.18 + index * 0.11), ("wall", 0.4 + index * 0.17)):
        canvas = _canvas(sheet, f"rock_{surface}{index}", 1.4)
        for x, half, share in ((-0.2, 0.8, 1), (0.55, 0.45, 0.6), (-0.7, 0.3, 0.4)):
            _far(canvas, _faceted(canvas, shape * (half, tall * share) + (x, 0)))
    canvas = _canvas(sheet, f"rock_ceiling{index}", 2.2)
    _far(canvas, _faceted(canvas, shape * (1, 0.35)))
    for x, share in zip(canvas.rng.permutation([-0.6, -0.15, 0.25, 0.65]), (1, 0.55, 0.3, 0.2), strict=True):
        spike = np.array([(-0.3, -0.2), (-0.2, 0.4), (-0.09, 0.85), (0.03, 1), (0.12, 0.6), (0.3, -0.2)])
        _far(canvas, spike * (0.5 + share * 0.6, share * (0.55 + index * 0.4)) + (x, 0))


def _ashlar(sheet: SpriteSheet, index: int) -> None:
    canvas = _canvas(sheet, f"ashlar_stone{index}", 0.7)
    cut = 0.04 + index * 0.03
    corners = [(-0.48, -0.48), (-0.48, 0.48 - cut), (cut - 0.48, 0.48), (0.48, 0.48), (0.48, cut - 0.48), (0.4, -0.48)]
    _stone(canvas, sharp(corners), 0.7)
    if index == 0:
        canvas.line(sharp("-.24,-.22 -.24,.2 .24,.2 .24,-.2 -.04,-.2 -.04,.02"), 0.05, DEEP)
    canvas = _canvas(sheet, f"ashlar_floor{index}", 1.4)
    if index < 2:  # A balustrade, whole or broken.
        _far(canvas, rectangle(-0.85, 0.42, 0.85 - index * 0.9, 0.56))
        for x in (-0.4, 0, 0.4):
            _far(canvas, rectangle(x - 0.05, -0.1, x + 0.05, 0.42 if x <= 0 or not index else 0.2))
        for x, tall in ((-0.85, 0.7), (0.85, 0.7 - index * 0.35)):
            _far(canvas, rectangle(x - 0.1, -0.1, x + 0.1, tall))
        _far(canvas, arc(-0.85, 0.79, 0.11, 0.11))
    else:
        for x, half, tall in ((-0.4, 0.45, 0.1 * index + 0.1), (0.45, 0.3, 0.18)):
            with canvas.placed(x, 0, turn=canvas.uniform(-12, 12)):
                _far(canvas, rectangle(-half, -0.2, half, tall))
    canvas = _canvas(sheet, f"ashlar_wall{index}", 1.4)
    for left in (-1, -0.5, 0, 0.5):
        _far(canvas, rectangle(left, -0.2, left + 0.5, canvas.uniform(0.2, 0.4 + index * 0.14)))
    canvas = _canvas(sheet, f"ashlar_ceiling{index}", 1.4)
    for step in range(2 + index % 2, -1, -1):  # A corbel.
        _far(canvas, rectangle(step * 0.24 - 0.95, step * 0.2 - 0.1, 0.95 - step * 0.24, step * 0.2 + 0.18))


def _turf(sheet: SpriteSheet, index: int) -> None:
    """Moss that spills over a ledge, whose corner is at the pivot, with the drop to the right."""
    canvas = _canvas(sheet, f"overhang{index}", 1.6)
    canvas.wash("-.6,-.04 -.1,.04 .16,-.06 .18,-.3 0,-.42 -.3,-.3", (104, 104, 104), wet=0.8)
    for x in np.linspace(-0.35, 0.16, 8):
        drop = canvas.uniform(0.35, 0.65 + index * 0.2) * (0.8 + x)
        canvas.stroke([(x - 0.1, -0.08), (x + 0.04, -0.25), (x + 0.03, -0.2 - drop)], 0.11, TINT, LEAF, dry=0.3)


def edging() -> SpriteSheet:
    sheet = SpriteSheet("edging", 1024, 80)
    for index in range(VARIETIES):
        for paint in (_rock, _ashlar, _turf):
            paint(sheet, index)
    return sheet


# A silhouette's pivot is on the screen's edge. It reaches about 3 tiles down from the top, or 2 up from the bottom.


def _fan(canvas: Painting, x: float, y: float, turns: Array, length: float, width: float) -> None:
    for turn in turns:
        reach = length * canvas.uniform(0.6, 1)
        middle = toward(x, y, turn + (np.mean(turns) - turn) * 0.35, reach * 0.6)
        canvas.stroke([(x, y), middle, toward(x, y, turn, reach)], width, INK, LEAF)


def bamboo(canvas: Painting) -> None:
    for stem in ("-3,.3 -1,-.7 1.6,-1.2", "-1.4,.3 .6,-.3 2.8,-.3", "-2.8,.3 -2.2,-.6 -1.2,-1.4"):
        canvas.stroke(stem, 0.1, INK, (1, 0.5))
        for x, y in sharp(stem)[2::2]:
            _fan(canvas, x, y, np.linspace(-140, 5, 4), 1.9, 0.2)


def plum(canvas: Painting) -> None:
    for x, y in bough(canvas, -3.4, 0.2, -4, 1.9, 0.34, INK):
        blossom(canvas, x + canvas.uniform(-0.15, 0.15), y + canvas.uniform(-0.15, 0.15), 0.14, INK, INK)


def twigs(canvas: Painting) -> None:
    for x, y in bough(canvas, 3.4, 0.3, 186, 1.9, 0.4, INK)[::4]:
        canvas.stroke([(x, y), (x + 0.03, y - 0.5), (x, y - canvas.uniform(0.5, 1.2))], 0.12, INK, dry=0.6)


def pine(canvas: Painting) -> None:
    canvas.stroke("-3.4,.4 -2,-.7 -.4,-.6 1,-1.5 2.8,-1.6", 0.45, INK, (1, 0.7, 0.3))
    for x, y, half in ((-1.9, -1.3, 1), (0.2, -0.4, 1.2), (2.3, -1.6, 1.2)):
        for across in np.linspace(-half, half, 5):
            _fan(
                canvas,
                x + across,
                y - 0.2 * abs(across) + canvas.uniform(-0.2, 0.2),
                np.linspace(-170, 40, 9),
                0.7,
                0.08,
            )


def vines(canvas: Painting) -> None:
    for x, drop in ((-2, 1.4), (-0.6, 3), (0.8, 2), (2, 1)):
        canvas.wash(arc(x, 0.1, 1, 0.5), INK)
        with canvas.placed(x, 0, 1.35):
            parts.vines(canvas, 0, 0, 0.45, drop / 1.35)


def stalactites(canvas: Painting) -> None:
    canvas.wash("-3.6,.4 -2.4,-.4 0,-.8 2.4,-.4 3.6,.4", INK)
    for x, drop in ((-2.3, 1.2), (-1.4, 2.1), (-0.3, 3.1), (0.6, 1.7), (1.5, 2.3), (2.4, 1.1)):
        spike = np.array([(-0.6, 0), (-0.3, -0.4), (-0.16, -0.62), (0, -1), (0, -1), (0.2, -0.5), (0.6, 0)])
        canvas.wash(spike * (1, drop) + (x, 0), INK)


def webs(canvas: Painting) -> None:
    turns = np.linspace(185, 355, 8)
    for turn in turns:
        canvas.stroke([(0, 0.2), toward(0, 0.2, turn, 3)], 0.08, INK, (1, 0.7, 0))
        for out in np.arange(0.6, 2.7, 0.5) if turn < turns[-1] else ():
            strand = [toward(0, 0.2, turn + by, out * sag) for by, sag in ((0, 1), (12, 0.88), (24, 1))]
            canvas.stroke(strand, 0.06, INK, EVEN)
    canvas.line("2.4,0 2.4,-1.6", 0.06)
    canvas.wash(arc(2.4, -2.1, 0.3, 0.6), INK)


def lanterns(canvas: Painting) -> None:
    canvas.stroke("-3.8,.2 0,-1 3.8,.2", 0.08, INK, EVEN)
    for x, y in ((-1.9, -0.55), (0, -1), (1.9, -0.55)):
        canvas.line([(x, y), (x, y - 1.3)], 0.07)
        canvas.wash(arc(x, y - 0.7, 0.45, 0.42), INK)
        canvas.wash(rectangle(x - 0.2, y - 1.2, x + 0.2, y - 0.2), INK)
        canvas.stroke([(x, y - 1.2), (x, y - 1.8)], 0.16, INK, (0.4, 1))


def pennants(canvas: Painting) -> None:
    for drop, half in ((1.5, 3.8), (0.6, 2.6)):
        string = [(x * half, 0.2 - drop * (1 - x * x)) for x in np.linspace(-1, 1, round(half * 3))]
        canvas.stroke(string, 0.06, INK, EVEN)
        for x, y in string[1:-1]:
            canvas.wash(sharp([(x - 0.24, y), (x + 0.24, y), (x + 0.2, y - 0.7)]), INK)


def chains(canvas: Painting) -> None:
    swag = [(x * 2.4 - 1, 0.2 - 1.7 * (1 - x * x)) for x in np.linspace(-1, 1, 21)]
    for x, y in (*swag, *((2.3, -down) for down in np.arange(0, 2.3, 0.28))):
        canvas.stroke(arc(x, y, 0.13, 0.16, 0, 360), 0.09, INK, EVEN)
    canvas.stroke(arc(2.3, -2.65, 0.26, 0.3, 90, 380), 0.16, INK, (1, 1, 0.2))


def grass(canvas: Painting) -> None:
    for x, tall in ((-1.7, 1.3), (-0.7, 2.3), (0.5, 1.8), (1.6, 1.2)):
        _fan(canvas, x, -0.2, np.linspace(40, 135, 11), tall, 0.15)


def reeds(canvas: Painting) -> None:
    _fan(canvas, 0, -0.2, np.linspace(25, 155, 14), 1.8, 0.14)
    for x in np.linspace(-1.2, 1.2, 6):
        tip = x * 1.3 + 0.3, canvas.uniform(1, 2)
        canvas.stroke([(x, -0.2), (x * 1.1, tip[1] * 0.6), tip], 0.07, INK, EVEN)
        canvas.stroke([tip, (tip[0] + 0.12, tip[1] + 0.65)], 0.2, INK, (0.5, 1, 1, 0.5))


def ferns(canvas: Painting) -> None:
    for turn in (18, 48, 80, 118, 155):
        for share in np.linspace(0.1, 1, 13):
            x, y = toward(0, -0.2, 90 + (turn - 90) * (0.5 + 0.5 * share), share * 2.4)
            for side in (-65, 65, 0):
                canvas.stroke([(x, y), toward(x, y, turn + side, 0.6 - share * 0.42)], 0.13, INK, LEAF)


def rocks(canvas: Painting) -> None:
    canvas.wash(sharp("-2.8,-.3 -2.2,.6 -1.5,.8 -1,1.7 -.2,1.9 .4,1 1.2,1.2 2,.5 2.8,-.3"), INK)
    for x, y in ((-2, 0.5), (0.7, 0.9)):
        _fan(canvas, x, y, np.linspace(50, 130, 6), 1, 0.1)


def lotus(canvas: Painting) -> None:
    for x, y, turn in ((-1.4, 1, 14), (1.2, 1.4, -12), (0, 0.5, 0)):
        canvas.stroke([(x * 0.6, -0.3), (x, y)], 0.1, INK, EVEN)
        with canvas.placed(x, y, turn=turn):
            canvas.wash(mirrored(".3,.3 .7,.22 1.05,.3 1.05,.3 .6,-.05 .1,-.15"), INK)
    canvas.stroke("0,0 -.2,1 -.1,1.8", 0.08, INK, EVEN)
    _fan(canvas, -0.1, 1.7, np.linspace(35, 145, 5), 0.9, 0.3)


def graves(canvas: Painting) -> None:
    for x, size, turn in ((-1.1, 1, 9), (0.7, 0.72, -11)):
        with canvas.placed(x, -0.2, size, turn):
            canvas.wash(rectangle(-0.45, 0, 0.45, 1.9), INK)
            canvas.wash(mirrored(sharp(".35,2.3 .85,2 .5,1.8")), INK)
    for x in (-2, 0, 1.7):
        _fan(canvas, x, -0.2, np.linspace(40, 135, 8), 1.2, 0.12)


SILHOUETTES: tuple[Callable[[Painting], None], ...] = (
    *(bamboo, plum, twigs, pine, vines, stalactites, webs, lanterns, pennants, chains),
    *(grass, reeds, ferns, rocks, lotus, graves),
)


def foreground() -> SpriteSheet:
    """Each is a little out of focus, so that it is not taken for ground."""
    sheet = SpriteSheet("foreground", 1024, 36)
    for paint in SILHOUETTES:
        canvas = _canvas(sheet, paint.__name__, 5)
        paint(canvas)
        cover = np.clip(canvas.pixels[..., 3] * 1.3, 0, 1)
        ys = canvas.grid()[1]
        cover *= ys * np.sign((cover * ys).sum()) > -0.2  # Nothing is kept that lies far off the screen.
        blurred = Image.fromarray((cover * 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(1.1))
        canvas.pixels = (np.asarray(blurred, np.float32)[..., None] / 255) * np.array((0.5, 0.5, 0.5, 1))
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield from (edging(), foreground())
