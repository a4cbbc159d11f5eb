"""Paints the strokes that edge the terrain, and the level objects."""

from collections.abc import Iterator

import numpy as np

from art.canvas import (
    EVEN,
    GOLD,
    INK,
    IVORY,
    LEAF,
    SLATE,
    SOOT,
    STRAW,
    TINT,
    VERMILION,
    WHITE,
    WOOD,
    InkCanvas,
    Rgb,
    arc,
)
from art.sprite_sheet import SpriteSheet

MOSS, JADE = (62, 78, 64), (70, 150, 128)


def roof(canvas: InkCanvas, x: float, y: float, half: float, tall: float, colour: Rgb = INK) -> None:
    """Eaves that turn up, over (x, y)."""
    side = [(0.4, 1), (0.4, 1), (0.62, 0.5), (1.08, 0.5), (1.08, 0.5), (0.75, 0.02)]
    outline = [*side, *((-across, up) for across, up in reversed(side))]
    canvas.wash([(x + across * half, y + up * tall) for across, up in outline], colour)


def box(canvas: InkCanvas, left: float, bottom: float, right: float, top: float, colour: Rgb, line: float = 0) -> None:
    corners = (left, bottom), (left, top), (right, top), (right, bottom)
    canvas.wash([corner for corner in corners for _ in range(2)], colour, line=line, wet=0.6)


def ground() -> SpriteSheet:
    """An edge runs from -0.5 to 0.5 with the open air above it, and overlaps its neighbours."""
    sheet = SpriteSheet("ground", 1024)
    for index in range(4):
        canvas = sheet.sprite(f"edge{index}")
        canvas.stroke(
            [(-0.56, -0.08), (0, canvas.uniform(-0.1, -0.04)), (0.56, -0.08)],
            0.25,
            INK,
            (0.75, canvas.uniform(0.9, 1.2), 0.7),
        )
        canvas.stroke(
            [(-0.4, -0.22), (0, canvas.uniform(-0.34, -0.24)), (0.45, -0.26)], 0.2, INK, LEAF, dry=0.9, alpha=0.7
        )
        canvas = sheet.sprite(f"grass{index}")
        for _ in range(4 + 2 * index):
            x = canvas.uniform(-0.25, 0.25)
            lean = canvas.uniform(-0.2, 0.3)
            tall = canvas.uniform(0.12, 0.24 + index * 0.09)
            canvas.stroke(
                [(x, -0.04), (x + lean * 0.3, tall * 0.6), (x + lean, tall)], 0.045, (100, 100, 100), (1, 0.7, 0)
            )
        canvas = sheet.sprite(f"turf{index}")
        canvas.stroke(
            [(-0.58, -0.16), (0, canvas.uniform(-0.2, -0.15)), (0.58, -0.16)], 0.2, TINT, (0.8, 1.1, 0.8), dry=0.2
        )
        for x in np.linspace(-0.45, 0.45, 6):
            drip = [(x, -0.16), (x + canvas.uniform(-0.08, 0.08), -canvas.uniform(0.3, 0.75))]
            canvas.stroke(drip, 0.2, TINT, (1, 0.7, 0), dry=0.9, alpha=0.5)
    canvas = sheet.sprite("stilt", 4)
    for x, lean in ((0, 0), (0.02, 0.16)):
        for y in np.arange(0.1, 3.4, 0.7):
            canvas.stroke(
                [(x + lean * y, -y), (x + lean * (y + 0.66), -y - 0.66)], 0.09, (112, 108, 88), (1.2, 0.9, 1.2)
            )
    canvas.pixels *= np.clip(1 + canvas.grid()[1] / 3.5, 0, 1)[..., None]
    canvas = sheet.sprite("rope", 4)
    canvas.stroke("0,0 0,3.8", 0.05, WOOD, EVEN)
    canvas.pixels *= np.clip(1 - canvas.grid()[1] / 3.8, 0, 1)[..., None]
    canvas = sheet.sprite("depths", 0.4)
    canvas.lay(0.62 - canvas.grid()[1] * 0.45, (128 + canvas.grid()[1] * 70)[..., None])
    canvas = sheet.sprite("plank")
    for y, width in ((-0.07, 0.15), (-0.2, 0.11)):
        canvas.stroke([(-0.52, y), (0.52, y)], width + 0.03, INK, EVEN)
        canvas.stroke([(-0.46, y + 0.01), (0.46, y + 0.01)], width * 0.45, (128, 128, 92), EVEN, dry=0.45)
    canvas.stroke("-.04,.02 .04,-.3", 0.06, STRAW, EVEN)
    canvas.stroke(".04,-.28 .07,-.38 .04,-.48", 0.035, WOOD)
    canvas = sheet.sprite("slab")
    box(canvas, -0.5, -0.5, 0.5, 0.5, SOOT, 0.09)
    canvas.stroke(
        "-.25,-.22 -.25,.24 -.25,.24 .25,.24 .25,.24 .25,-.2 .25,-.2 -.05,-.2 -.05,-.2 -.05,.05", 0.05, SLATE, EVEN
    )
    canvas = sheet.sprite("thorns")
    for colour, count, low in ((INK, 5, 0.5), (VERMILION, 4, 0.75)):
        for x in np.linspace(-0.38, 0.38, count):
            lean = canvas.uniform(-0.12, 0.12)
            tall = canvas.uniform(low, low + 0.27)
            canvas.stroke([(x, 0), (x + lean * 0.2, tall / 2), (x + lean, tall)], 0.24, colour, (1, 0.6, 0))
    canvas.stroke("-.52,.04 .52,.04", 0.12, INK, EVEN)
    canvas = sheet.sprite("ripple")
    canvas.stroke("-.55,0 -.25,.04 .1,-.03 .55,.01", 0.06, (52, 92, 112), (0.3, 1, 0.3))
    canvas.stroke("-.3,-.16 0,-.13 .3,-.17", 0.035, WHITE, LEAF, alpha=0.7)
    return sheet


def things() -> SpriteSheet:
    sheet = SpriteSheet("things", 1024)
    canvas = sheet.sprite("door", 4)
    for x in (-0.8, 0.8):
        canvas.stroke([(x, 0), (x * 0.97, 3)], 0.17, WOOD, EVEN)
        box(canvas, x - 0.16, 0, x + 0.16, 0.25, SLATE, 0.04)
    canvas.stroke("-1.05,2.72 1.05,2.72", 0.12, WOOD, EVEN)
    roof(canvas, 0, 3, 1.35, 0.5)
    box(canvas, -0.26, 2.66, 0.26, 3.0, GOLD, 0.04)
    canvas = sheet.sprite("bars", 4)
    for x in np.linspace(-0.56, 0.56, 5):
        canvas.stroke([(x, 0), (x, 2.7)], 0.1, INK, EVEN)
    for lean in (-1, 1):
        canvas.stroke([(-0.6, 1.4 - lean * 0.55), (0.6, 1.4 + lean * 0.55)], 0.24, IVORY, EVEN)
        canvas.stroke([(-0.5, 1.4 - lean * 0.46), (0.5, 1.4 + lean * 0.46)], 0.09, VERMILION, EVEN, dry=0.6)
    canvas = sheet.sprite("save_point")
    stone = (126, 126, 128)
    for half, bottom, top in ((0.5, 0, 0.16), (0.34, 0.16, 0.3), (0.15, 0.3, 0.85), (0.4, 0.85, 1), (0.28, 1, 1.5)):
        box(canvas, -half, bottom, half, top, stone, 0.045)
    box(canvas, -0.16, 1.07, 0.16, 1.44, INK)
    roof(canvas, 0, 1.48, 0.62, 0.32, SOOT)
    canvas.dot(0, 1.88, 0.1, SOOT)
    canvas.spatter(-0.3, 0.16, 0.2, 7, 0.07, MOSS)
    canvas = sheet.sprite("flame")
    canvas.wash("0,-.13 .1,-.04 .05,.1 0,.22 0,.22 -.09,.02", GOLD, wet=0)
    canvas.dot(0, -0.04, 0.05, WHITE, bleed=0.015)
    canvas = sheet.sprite("sign")
    canvas.stroke("0,0 .02,1.1", 0.09, WOOD, EVEN)
    box(canvas, -0.3, 0.5, 0.32, 1.04, (222, 206, 168), 0.045)
    for x in (-0.15, 0.01, 0.17):
        canvas.stroke([(x, 0.95), (x + 0.02, 0.8), (x, 0.6)], 0.05, SOOT, EVEN, dry=0.7)
    roof(canvas, 0.01, 1.03, 0.44, 0.16, WOOD)
    canvas = sheet.sprite("pickup")
    canvas.stroke("0,-.25 .02,-.42 -.02,-.62", 0.1, GOLD, dry=0.4)
    canvas.wash(arc(0, 0, 0.3, 0.3), JADE, line=0.05)
    canvas.stroke(arc(0, 0, 0.2, 0.2, 70, 190), 0.05, WHITE, LEAF)
    canvas.wash(arc(0, 0, 0.09, 0.09), IVORY, line=0.035)
    canvas = sheet.sprite("coin")
    canvas.wash(arc(0, 0, 0.19, 0.19), GOLD, line=0.04)
    box(canvas, -0.055, -0.055, 0.055, 0.055, INK)
    canvas = sheet.sprite("dropped_geo")  # A torn purse, and the soul that keeps it. It stands on its pivot.
    canvas.dot(0, 0.5, 0.55, GOLD, 0.5, bleed=0.2)
    for x, tall in ((-0.14, 1.3), (0.16, 1.15), (0, 1.6)):
        wisp = [(x, 0.5), (x + 0.1, tall * 0.6), (x - 0.08, tall * 0.82), (x + 0.08, tall)]
        canvas.stroke(wisp, 0.2, (96, 150, 190), (0.7, 1, 0.5, 0), dry=0.5, alpha=0.8)
    canvas.wash("-.36,.04 -.4,.3 -.12,.58 -.22,.76 -.22,.76 .2,.78 .2,.78 .12,.58 .4,.3 .36,.04", SOOT, line=0.05)
    canvas.stroke("-.15,.58 .15,.58 .3,.46", 0.06, GOLD, EVEN)
    for x, y in ((0, 0.3), (-0.46, 0.12), (0.34, 0.12), (0.56, 0.12)):
        canvas.wash(arc(x, y, 0.125, 0.125), GOLD, line=0.03)
        box(canvas, x - 0.035, y - 0.035, x + 0.035, y + 0.035, INK)
    canvas = sheet.sprite("hatching")
    for x in (-0.33, 0, 0.33):
        canvas.stroke([(x - 0.15, -0.5), (x + 0.15, 0.5)], 0.1, TINT, (0.6, 1, 0.6), dry=0.3)
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield from (ground(), things())
