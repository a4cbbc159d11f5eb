"""Paints the sprites that the game tints: particles, slashes, shots, zones and the HUD."""

from collections.abc import Iterator

import numpy as np

from art.canvas import DEEP, EVEN, GOLD, INK, IVORY, LEAF, PALE, TINT, VERMILION, WHITE, InkCanvas, Rgb, arc, toward
from art.sprite_sheet import SpriteSheet


def _star(canvas: InkCanvas, radius: float, colour: Rgb, line: float = 0, points: int = 4, waist: float = 0.24) -> None:
    outline = []
    for index in range(points):
        turn = 90 + index * 360 / points
        outline += [*[toward(0, 0, turn, radius)] * 2, toward(0, 0, turn + 180 / points, radius * waist)]
    canvas.wash(outline, colour, line=line, wet=0)


def _curl(canvas: InkCanvas, x: float, y: float, radius: float, width: float, colour: Rgb) -> None:
    """The spiral of a painted cloud."""
    canvas.stroke(
        [toward(x, y, 200 - step * 50, radius * (1 - step / 12)) for step in range(11)], width, colour, (0.3, 1, 0.6)
    )


def effects() -> SpriteSheet:
    sheet = SpriteSheet("effects", 1024)
    canvas = sheet.sprite("fill", 0.1)
    canvas.lay(np.ones(canvas.pixels.shape[:2]), TINT)
    canvas = sheet.sprite("glow", 0.8)
    canvas.lay(np.clip(1 - np.hypot(*canvas.grid()) / 0.8, 0, 1) ** 1.6, TINT)
    canvas = sheet.sprite("gloom", 1)
    edge = np.clip((np.hypot(*canvas.grid()) - 0.35) / 0.6, 0, 1)
    canvas.lay(edge * edge * (3 - 2 * edge), TINT)
    canvas = sheet.sprite("fade", 0.4)
    canvas.lay((0.5 - canvas.grid()[1] / 0.8) ** 2, TINT)
    canvas = sheet.sprite("halo", 1)
    canvas.lay(np.exp(-(((np.hypot(*canvas.grid()) - 0.75) / 0.1) ** 2)), TINT)
    canvas = sheet.sprite("ring")
    canvas.stroke(arc(0, 0, 1.3, 1.3, 110, 465), 0.22, DEEP, (0.6, 1, 0.8, 0.3), dry=0.7, alpha=0.5)
    canvas.stroke(arc(0, 0, 1.28, 1.28, 110, 465), 0.15, TINT, (0.6, 1, 0.8, 0.3), dry=0.55)
    canvas = sheet.sprite("puff")
    for x, y, radius in ((-0.25, -0.05, 0.24), (0.02, 0.08, 0.32), (0.28, -0.06, 0.22)):
        canvas.dot(x, y, radius, TINT, 0.6, bleed=0.035)
    _curl(canvas, 0.02, 0.05, 0.26, 0.045, DEEP)
    sheet.sprite("spark").wash("-.5,0 -.5,0 .2,.055 .5,0 .5,0 .2,-.055", TINT, wet=0)
    sheet.sprite("line").stroke("-.9,0 0,0 .9,0", 0.045, TINT, (0, 1, 0))
    sheet.sprite("drop").wash("-.3,0 -.3,0 .08,.12 .24,0 .08,-.12", TINT)
    sheet.sprite("chip").wash("-.2,-.1 -.2,-.1 -.1,.17 -.1,.17 .16,.13 .16,.13 .2,-.1 .2,-.1 0,-.18", TINT, line=0.04)
    sheet.sprite("leaf").stroke("-.3,0 0,.04 .3,-.02", 0.13, TINT, LEAF)
    sheet.sprite("petal").wash("-.16,0 -.16,0 .04,.1 .16,.04 .1,0 .16,-.05 .02,-.09", TINT)
    canvas = sheet.sprite("splat")
    canvas.dot(0, 0, 0.26, TINT)
    for _ in range(11):
        canvas.stroke(
            [(0, 0), toward(0, 0, canvas.uniform(0, 360), canvas.uniform(0.4, 0.9))], 0.2, TINT, (1, 0.35, 0), dry=0.4
        )
    canvas.spatter(0, 0, 1, 22, 0.1, TINT)
    canvas = sheet.sprite("star")
    _star(canvas, 1, TINT, waist=0.17)
    _star(canvas, 0.7, WHITE, waist=0.13)
    _slashes(sheet)
    _warnings(sheet)
    return sheet


def _slashes(sheet: SpriteSheet) -> None:
    """Paints the slashes. Each is stretched over a hitbox, and ends where the blade does."""
    canvas = sheet.sprite("slash")
    sweep = "-.9,-.85 .3,-.82 1.15,-.35 1.2,.3 .3,.85 -1.3,.95"
    canvas.stroke(
        "-.7,-.66 .2,-.6 .8,-.25 .82,.25 .1,.66 -1.2,.8", 0.6, TINT, (0, 0.8, 1, 0.6, 0.2), dry=1.0, alpha=0.45
    )
    canvas.stroke(sweep, 0.46, TINT, (0, 0.8, 1, 0.6, 0.15), dry=0.75)
    canvas.stroke("-.6,-.9 .35,-.9 1.25,-.38 1.3,.33 .5,.88", 0.14, WHITE, (0, 1, 1, 0))
    canvas.stroke("-.8,-.94 .38,-.99 1.36,-.42 1.41,.36 .4,.99 -.8,1.04", 0.07, INK, (0, 1, 1, 0.3), dry=0.6)
    canvas = sheet.sprite("thrust")
    canvas.stroke("1.6,0 .6,0 -1.6,0", 0.6, TINT, (0, 1, 0.8, 0.5), dry=0.95)
    canvas.stroke("1.55,0 .5,0 -.9,0", 0.13, WHITE, (0, 1, 0))
    for side in (-1, 1):
        canvas.stroke([(1.6, 0), (0.6, side * 0.3), (-1, side * 0.34)], 0.05, INK, LEAF, dry=0.6)
    canvas = sheet.sprite("whirl")
    for start in (20, 200):
        canvas.stroke(arc(0, 0, 1.75, 0.95, start, start + 210), 0.42, TINT, (0, 1, 0.7, 0.2), dry=0.85)
        canvas.stroke(arc(0, 0, 1.84, 1.04, start, start + 130), 0.1, WHITE, LEAF)
        canvas.stroke(arc(0, 0, 1.95, 1.15, start, start + 190), 0.06, INK, LEAF, dry=0.6)


def _warnings(sheet: SpriteSheet) -> None:
    """A star can be parried, a ringed star only perfectly, and a triangle not at all."""
    for name in ("parryable", "perfect_only"):
        canvas = sheet.sprite(name)
        if name == "perfect_only":
            canvas.stroke(arc(0, 0, 0.42, 0.42, 0, 360), 0.15, INK, EVEN)
            canvas.stroke(arc(0, 0, 0.42, 0.42, 0, 360), 0.07, WHITE, EVEN)
        _star(canvas, 0.6, GOLD, 0.05, waist=0.3)
        _star(canvas, 0.3, WHITE)
    canvas = sheet.sprite("unblockable")
    canvas.wash("0,.56 0,.56 .58,-.44 .58,-.44 -.58,-.44 -.58,-.44", VERMILION, line=0.07)
    canvas.stroke("0,.26 0,-.12", 0.14, IVORY, (1, 0.5))
    canvas.dot(0, -0.27, 0.065, IVORY)
    canvas = sheet.sprite("weak_point")
    for turn in range(45, 360, 90):
        corner = [toward(0, 0, turn - 22, 1), *[toward(0, 0, turn, 1.3)] * 2, toward(0, 0, turn + 22, 1)]
        canvas.stroke(corner, 0.2, INK, (0.4, 1, 0.4))
        canvas.stroke(corner, 0.13, TINT, (0.3, 1, 0.3))


def looks() -> SpriteSheet:
    """Shots fly to the right, and the square round the pivot whose side is 1 is their hitbox."""
    sheet = SpriteSheet("looks", 1024)
    canvas = sheet.sprite("orb")
    canvas.stroke(".1,0 -.6,.04 -1.5,0", 0.85, TINT, (1, 0.7, 0.1), dry=1, alpha=0.8)
    canvas.wash(arc(0, 0, 0.5, 0.5), TINT, line=0.08)
    canvas.dot(0.08, 0.03, 0.24, WHITE, bleed=0.06)
    canvas = sheet.sprite("crescent")
    for y in (-0.4, 0, 0.4):
        canvas.stroke([(0.1, y), (-1.2, y * 0.8)], 0.2, TINT, dry=1, alpha=0.6)
    canvas.wash("-.35,.72 -.35,.72 .3,.45 .52,0 .3,-.45 -.35,-.72 -.35,-.72 .05,-.3 .12,0 .05,.3", TINT, line=0.04)
    canvas.stroke("0,.54 .3,.3 .4,0 .3,-.3 0,-.54", 0.1, WHITE, (0, 1, 0))
    canvas = sheet.sprite("rock")
    canvas.wash(
        "-.5,-.15 -.5,-.15 -.35,.38 -.35,.38 .15,.52 .15,.52 .52,.15 .52,.15 .35,-.42 .35,-.42 -.15,-.5",
        DEEP,
        line=0.08,
    )
    canvas.stroke("-.3,.3 .1,.38 .36,.12", 0.16, TINT, dry=0.6)
    canvas.stroke("-.1,.2 0,-.05 .25,-.2", 0.05, INK)
    for name, tail in (("bolt", 2.4), ("dart", 1.5)):
        canvas = sheet.sprite(name)
        canvas.stroke([(0, 0), (-tail, 0)], 0.15, INK, EVEN)
        canvas.stroke([(-tail + 0.7, 0), (-tail - 0.4, 0)], 0.55, TINT, (0.2, 1, 0.7), dry=0.7)
        canvas.wash(".65,0 .65,0 -.4,.36 -.4,.36 -.2,0 -.4,-.36 -.4,-.36", TINT, line=0.09)
    canvas = sheet.sprite("web")
    canvas.dot(0, 0, 0.45, WHITE, 0.6, bleed=0.05)
    for turn in range(0, 360, 45):
        canvas.stroke([(0, 0), toward(0, 0, turn, 0.66)], 0.06, DEEP, (1, 0.5))
        for out in (0.28, 0.52):
            canvas.stroke(
                [toward(0, 0, turn + by, out * sag) for by, sag in ((0, 1), (22, 0.84), (45, 1))], 0.055, TINT, EVEN
            )
    canvas = sheet.sprite("flame")
    canvas.wash(
        "0,-.5 .42,-.3 .46,.1 .3,.42 .3,.42 .2,.2 .08,.5 -.05,.85 -.05,.85 -.2,.35 -.42,.5 -.42,.5 -.46,-.2",
        TINT,
        line=0.03,
    )
    canvas.wash("0,-.44 .24,-.25 .14,.05 0,.35 0,.35 -.12,0 -.24,-.22", (215, 200, 150), bleed=0.02)
    canvas = sheet.sprite("quill")
    canvas.stroke("-1.7,0 -.6,0 .75,0", 0.36, INK, (0.2, 1, 0.9, 0))
    canvas.stroke("-1.1,0 -.65,0", 0.2, WHITE, EVEN)
    canvas.stroke("-.3,0 .1,0 .8,0", 0.3, TINT, (1, 0.8, 0))
    canvas = sheet.sprite("scythe")
    canvas.stroke(arc(0, 0, 0.5, 0.5, 100, 400), 0.2, TINT, (0.1, 0.7, 1), dry=0.4, alpha=0.45)
    canvas.wash(
        "-.5,.1 -.5,.1 -.3,.52 .2,.56 .56,.16 .42,-.5 .42,-.5 .32,.02 .06,.26 -.22,.2 -.3,-.04", DEEP, line=0.04
    )
    canvas.stroke("-.2,.27 .1,.32 .38,.04 .43,-.42", 0.09, WHITE, (0.6, 1, 0.8, 0))
    canvas.stroke("-.42,.1 -.44,-.2 -.24,-.42 .02,-.46", 0.1, TINT, LEAF)
    canvas = sheet.sprite("scale")
    canvas.stroke("-.3,0 -1.4,0", 0.5, TINT, (1, 0.1), dry=1, alpha=0.55)
    canvas.wash("-.62,0 -.62,0 -.1,.42 .36,.4 .58,0 .36,-.4 -.1,-.42", TINT, line=0.08)
    canvas.dot(0.16, 0, 0.24, WHITE)
    canvas.dot(0.19, 0, 0.12, INK)
    canvas = sheet.sprite("lantern")
    canvas.dot(0, 0, 0.62, TINT, 0.35, bleed=0.12)
    canvas.stroke("0,-.5 .04,-.75 -.02,-1", 0.12, TINT, (1, 0.6, 0.2))
    canvas.wash(arc(0, 0, 0.48, 0.46), TINT, line=0.06)
    canvas.dot(0, -0.04, 0.22, WHITE, bleed=0.08)
    for bulge in (-0.26, 0.26):
        canvas.stroke([(bulge / 2, 0.43), (bulge, 0), (bulge / 2, -0.43)], 0.035, DEEP, EVEN)
    for y in (0.47, -0.47):
        canvas.stroke([(-0.22, y), (0.22, y)], 0.13, INK, EVEN)
    _zones(sheet)
    return sheet


def _zones(sheet: SpriteSheet) -> None:
    canvas = sheet.sprite("burst")
    for turn in range(0, 360, 15):
        canvas.stroke(
            [(0, 0), toward(0, 0, turn, canvas.uniform(0.8, 1.3))], 0.32, TINT if turn % 45 else INK, LEAF, dry=0.6
        )
    canvas.dot(0, 0, 0.32, WHITE, bleed=0.1)
    canvas = sheet.sprite("spike")
    for x, tall, lean in ((-0.5, 1.2, -0.2), (0.5, 1.45, 0.22), (0, 2.1, 0.08)):
        tip = (x + lean, tall)
        left, right = (x - 0.34, 0), (x + 0.34, 0)
        canvas.wash([left, left, (x - 0.17, tall / 2), tip, tip, (x + 0.25, tall / 2.5), right, right], TINT, line=0.06)
        canvas.stroke([tip, (x + 0.1, tall / 2), (x + 0.14, 0.05)], 0.24, DEEP, (0, 0.8, 1), dry=0.6)
    canvas = sheet.sprite("cloud")
    for x, y, radius in ((-0.9, -0.2, 0.55), (0.9, -0.25, 0.52), (-0.3, 0.3, 0.62), (0.45, 0.2, 0.58), (0, -0.4, 0.5)):
        canvas.dot(x, y, radius, TINT, 0.5, bleed=0.07)
        _curl(canvas, x, y, radius * 0.85, 0.07, DEEP)
    canvas = sheet.sprite("seal")
    canvas.dot(0, 0, 1, TINT, 0.3, bleed=0.03)
    canvas.stroke(arc(0, 0, 1, 1, 0, 360), 0.11, TINT, EVEN, dry=0.35)
    for index in range(8):
        for ring, out in enumerate((0.52, 0.66, 0.8)):
            for start, end in ((-15, -3), (3, 15)) if index >> ring & 1 else ((-15, 15),):
                canvas.stroke([toward(0, 0, index * 45 + turn, out) for turn in (start, end)], 0.07, DEEP, EVEN)
    _curl(canvas, 0, 0, 0.34, 0.12, TINT)
    canvas = sheet.sprite("pillar")
    for x in (-0.42, 0.42, -0.2, 0.2, 0):
        canvas.stroke(
            [(x, -2), (x + canvas.uniform(-0.06, 0.06), 0), (x, 2.2 - abs(x))], 0.36, TINT, (1, 1, 0.9, 0.3), dry=0.75
        )
    canvas.stroke("0,-2 .03,0 0,1.6", 0.32, WHITE, (1, 0.8, 0), dry=0.7)
    canvas = sheet.sprite("wave")
    canvas.wash("-1,-.6 -1,-.6 -.4,-.2 .05,.45 .55,.6 .85,.3 .85,.3 .5,.28 .42,-.15 .8,-.6 .8,-.6", TINT, line=0.05)
    for drop in (0, 0.2):
        canvas.stroke(
            [(0.6, 0.46 - drop), (0.15 + drop / 2, 0.34 - drop), (-0.2 + drop, -0.2), (-0.7 + drop * 2, -0.52)],
            0.08,
            WHITE,
            dry=0.6,
        )
    canvas.spatter(0.7, 0.3, 0.35, 8, 0.07, TINT)


def hud() -> SpriteSheet:
    sheet = SpriteSheet("hud", 1024)
    canvas = sheet.sprite("panel")
    canvas.wash("-1.3,.77 -1.3,.77 1.3,.77 1.3,.77 1.3,-.77 1.3,-.77 -1.3,-.77 -1.3,-.77", TINT, wet=0)
    for y in np.linspace(-0.62, 0.62, 6):
        for side in (-1, 1):
            canvas.stroke([(side * 0.9, y), (side * canvas.uniform(1.7, 1.9), y)], 0.3, TINT, (1, 1, 0.8), dry=1.1)
    canvas = sheet.sprite("bar")
    canvas.stroke("-2.9,0 -1,.012 1,-.01 2.9,0", 0.26, TINT, (0.8, 1, 0.9, 1, 0.9, 0.75), dry=0.32)
    sheet.sprite("disc").dot(0, 0, 0.8, TINT)
    sheet.sprite("circle").stroke(arc(0, 0, 0.86, 0.86, 120, 475), 0.17, INK, (0.7, 1.1, 0.8, 0.4), dry=0.55)
    drop = "0,.3 0,.3 .17,0 .13,-.17 0,-.22 -.13,-.17 -.17,0"
    canvas = sheet.sprite("life")
    canvas.wash(drop, TINT, line=0.04)
    canvas.stroke("-.06,.04 -.09,-.06 -.04,-.13", 0.04, WHITE)
    canvas = sheet.sprite("gourd")
    canvas.wash("0,.24 .11,.17 .07,.04 .2,-.12 .12,-.29 -.12,-.29 -.2,-.12 -.07,.04 -.11,.17", TINT, line=0.045)
    canvas.stroke("0,.22 .02,.34", 0.07, INK, EVEN)
    canvas.stroke("-.09,.04 .09,.04", 0.045, INK, EVEN)
    sheet.sprite("key").wash("-.3,.24 -.24,.3 .24,.3 .3,.24 .3,-.24 .24,-.3 -.24,-.3 -.3,-.24", PALE, wet=0)
    return sheet


def icons() -> SpriteSheet:
    sheet = SpriteSheet("icons")
    canvas = sheet.sprite("sky")
    _curl(canvas, 0.05, 0.14, 0.33, 0.1, INK)
    canvas.stroke("-.52,-.1 -.1,-.17 .3,-.14 .54,-.04", 0.1, INK, dry=0.3)
    canvas.stroke("-.28,-.35 .1,-.37 .36,-.32", 0.08, INK, dry=0.3)
    canvas = sheet.sprite("earth")
    for x, tall in ((-0.28, 0.12), (0.3, 0.2), (0, 0.48)):
        canvas.wash([*[(x - 0.25, -0.3)] * 2, (x - 0.1, tall - 0.2), *[(x, tall)] * 2, *[(x + 0.25, -0.3)] * 2], INK)
    canvas.stroke("0,.3 -.04,0 .04,-.26", 0.04, IVORY)
    canvas = sheet.sprite("death")
    canvas.stroke(arc(0.04, 0, 0.36, 0.38, 55, 320), 0.26, INK, (0, 0.8, 1, 0.8, 0))
    canvas.dot(0.17, 0.02, 0.09)
    return sheet


def emblem() -> InkCanvas:
    """The game's icon: the three souls chase each other round a red sun."""
    canvas = InkCanvas("emblem", (256, 256), (128, 128), 128)
    canvas.dot(0, 0, 0.95, INK)
    canvas.dot(0, 0, 0.88, IVORY)
    for start, accent in ((100, (47, 127, 193)), (220, (185, 130, 43)), (340, (123, 79, 168))):
        canvas.stroke(arc(0, 0, 0.56, 0.56, start, start + 105), 0.4, accent, (1, 0.8, 0.4, 0))
        canvas.dot(*toward(0, 0, start, 0.56), 0.21, accent)
    canvas.dot(0, 0, 0.2, VERMILION)
    return canvas


def sheets() -> Iterator[SpriteSheet]:
    yield from (effects(), looks(), hud(), icons())
