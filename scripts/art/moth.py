"""The parts of the Moon Moth."""

from collections.abc import Iterator

from art.canvas import EVEN, GOLD, INK, IVORY, LEAF, SLATE, SOOT, VERMILION, WHITE, InkCanvas, Rgb, arc, curve, toward
from art.sprite_sheet import SpriteSheet

JADE, SHADED_JADE, VEIN = (218, 236, 216), (146, 176, 168), (110, 146, 138)


def _eyespot(canvas: InkCanvas, x: float, y: float, radius: float) -> None:
    """A crescent moon in a night sky."""
    canvas.dot(x, y, radius * 1.45, WHITE, 0.7, bleed=0.06)
    canvas.wash(arc(x, y, radius, radius), SOOT, line=0.04)
    canvas.dot(x, y, radius * 0.72, GOLD)
    canvas.dot(x - radius * 0.27, y + radius * 0.15, radius * 0.6, SOOT)


def _forewing(canvas: InkCanvas, colour: Rgb) -> None:
    margin = "1.05,2.95 .35,2.72 -.35,2.55 -1.15,1.95"
    canvas.wash(f".1,-.05 .62,.9 .98,2 1.05,2.95 {margin} -1.15,1.95 -.75,.9 -.2,0", colour, line=0.06, wet=0.7)
    canvas.stroke(".92,2.72 .3,2.5 -.32,2.33 -.98,1.85", 0.26, VEIN, (0.5, 1, 1, 0.5), dry=0.7, alpha=0.6)
    for x, y in curve(margin, steps=2)[1:-1]:
        canvas.stroke([(0, 0.1), (x * 0.6 + 0.06, y * 0.5), (x, y - 0.05)], 0.03, VEIN, EVEN, dry=0.4)
    canvas.stroke(".1,-.02 .62,.9 .98,2 1.08,3.05", 0.17, INK, (1, 0.9, 0.7, 0.1), dry=0.3)
    canvas.stroke(".04,.1 .52,.95 .86,1.95 .97,2.7", 0.07, VERMILION, LEAF)
    _eyespot(canvas, 0.1, 1.65, 0.3)


def _hindwing(canvas: InkCanvas, colour: Rgb) -> None:
    tail = "-2.3,.72 -2.9,.2 -3.6,.02 -3.95,-.35 -3.95,-.35 -3.4,-.36 -2.75,-.08 -1.9,.12"
    canvas.wash(f"0,0 -.3,.9 -.9,1.65 -1.6,1.75 -2.1,1.35 {tail} -.9,-.05", colour, line=0.06, wet=0.7)
    canvas.stroke("-.95,1.5 -1.55,1.55 -1.98,1.2 -2.15,.65", 0.22, VEIN, (0.5, 1, 1, 0.5), dry=0.7, alpha=0.6)
    for x, y in ((-1.0, 1.6), (-1.6, 1.65), (-2.05, 1.25), (-2.3, 0.55)):
        canvas.stroke([(-0.1, 0.08), (x * 0.5, y * 0.56), (x, y)], 0.03, VEIN, EVEN, dry=0.4)
    canvas.stroke("-2.3,.38 -2.85,.06 -3.5,-.16 -3.9,-.33", 0.13, VERMILION, (0.1, 0.6, 1, 0.2), dry=0.3)
    _eyespot(canvas, -1.35, 0.88, 0.24)


def _feelers(canvas: InkCanvas) -> None:
    for shaft, colour in (("0,0 .05,.55 .3,1.05 .62,1.3", SLATE), ("0,0 .35,.42 .85,.66 1.3,.62", INK)):
        points = curve(shaft, steps=5)
        for index in range(2, len(points) - 1):
            (x, y), (dx, dy) = points[index], points[index + 1] - points[index - 1]
            reach = 6.5 * index / len(points) * (1.05 - index / len(points))
            for side in (-reach, reach):
                barb = [(x, y), (x + dx * 0.6 - dy * side, y + dy * 0.6 + dx * side)]
                canvas.stroke(barb, 0.11, colour, (1, 0.8, 0.1))
                canvas.stroke(barb, 0.055, GOLD, (1, 0.8, 0))
        canvas.stroke(shaft, 0.06, colour, (1, 0.8, 0.3))


def moon_moth() -> SpriteSheet:
    sheet = SpriteSheet("moon_moth", width=1024)
    for side, colour in (("", JADE), ("far_", SHADED_JADE)):
        _forewing(sheet.sprite(f"{side}forewing", 3.6), colour)
        _hindwing(sheet.sprite(f"{side}hindwing", 4.4), colour)
    _feelers(sheet.sprite("feelers"))
    canvas = sheet.sprite("abdomen")
    canvas.wash(".1,.3 -.5,.36 -1.1,.12 -1.45,-.22 -1.45,-.22 -.9,-.42 -.3,-.46 .1,-.3", IVORY, line=0.06, wet=0.8)
    for x, top, bottom in ((-0.3, 0.34, -0.44), (-0.58, 0.31, -0.44), (-0.85, 0.22, -0.41), (-1.1, 0.09, -0.35)):
        canvas.stroke([(x, top), (x - 0.09, (top + bottom) / 2), (x, bottom)], 0.08, SLATE, dry=0.5)
    canvas = sheet.sprite("thorax")
    tufts = [(turn, toward(0, 0, turn, 0.4), canvas.uniform(0.3, 0.42)) for turn in range(0, 360, 18)]
    for colour, width, shorter in ((INK, 0.27, 0.0), (IVORY, 0.19, 0.07)):
        for turn, root, length in tufts:
            canvas.stroke([root, toward(*root, turn + 25, length - shorter)], width, colour, (1, 0.7, 0))
    canvas.wash(arc(0, 0, 0.5, 0.5), IVORY, wet=0.7)
    canvas.stroke(".28,.45 .4,0 .26,-.45", 0.15, VERMILION, dry=0.5)
    canvas = sheet.sprite("head")
    canvas.stroke(".42,-.16 .66,-.34 .62,-.58 .44,-.58 .44,-.44 .54,-.44", 0.05, INK, (1, 0.8, 0.5))
    canvas.wash(arc(0.18, 0, 0.36, 0.33), IVORY, line=0.055)
    canvas.wash(".08,.14 .3,.16 .48,-.02 .36,-.17 .14,-.08", INK)
    canvas.dot(0.32, 0, 0.07, VERMILION)
    canvas.dot(0.34, 0.02, 0.028, GOLD)
    canvas = sheet.sprite("legs")
    for x, knee in ((0.25, 0.4), (0, 0.2), (-0.25, -0.1)):
        canvas.stroke(
            [(x, 0), (x + knee, -0.22), (x + knee, -0.22), (x + knee - 0.12, -0.55)], 0.09, INK, (1, 0.9, 0.2)
        )
    return sheet


def sheets() -> Iterator[SpriteSheet]:
    yield moon_moth()
