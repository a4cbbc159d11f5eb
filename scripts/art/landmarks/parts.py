"""The stones, timbers, roofs, plants and lanterns that landmarks share."""

from itertools import pairwise

import numpy as np

from art.canvas import LEAF, WHITE, PathPoints, Rgb, arc, curve, toward
from art.painting import LINE, STONE, Painting, mirrored, points_of, rectangle, sharp
from game.schema.level import Point

PLASTER, SILK, SHADOW = (238, 232, 216), (244, 240, 228), (84, 84, 96)
TIMBER, BARK, LACQUER, THATCH = (156, 128, 102), (124, 112, 106), (160, 112, 100), (208, 184, 128)
TILE, BRONZE, CLAY = (116, 128, 140), (124, 156, 140), (196, 160, 128)
GREEN, SAGE, WATER, INDIGO = (86, 122, 96), (146, 170, 126), (176, 208, 214), (104, 124, 168)
PINK, BLUSH, AMBER, HONEY = (226, 146, 166), (250, 216, 220), (222, 160, 66), (252, 220, 136)


def moss(canvas: Painting, x: float, y: float, half: float, count: int = 14) -> None:
    for _ in range(count):
        size = canvas.uniform(0.07, 0.17)
        spot = arc(x + canvas.uniform(-half, half), y + canvas.uniform(-0.12, 0.14), size, size * 0.6)
        canvas.wash(spot, GREEN if canvas.uniform(0, 1) < 0.6 else SAGE, 0.85)


def crag(canvas: Painting, points: PathPoints, colour: Rgb = STONE) -> None:
    """Rock, with a broken edge and the axe-cut strokes of a landscape painter."""
    corners = points_of(points)
    ragged = []
    for start, end in pairwise(np.vstack([corners, corners[0]])):
        count = max(1, round(float(np.linalg.norm(end - start)) / 0.9))
        ragged += [start + (end - start) * step / count + canvas.rng.uniform(-0.13, 0.13, 2) for step in range(count)]
    canvas.form(np.repeat(ragged, canvas.rng.integers(1, 3, len(ragged)), axis=0), colour, 0.11, rough=1.5)
    low, high = corners.min(axis=0), corners.max(axis=0)
    with canvas.clipped():
        for _ in range(round(np.prod(high - low) * 0.45) + 1):
            x, y = canvas.rng.uniform(low, high)
            wide, drop = canvas.uniform(0.3, 0.8), canvas.uniform(0.7, 2)
            fold = [(x - wide, y + 0.15), (x, y), (x, y), (x + 0.12, y - drop / 2), (x + 0.05, y - drop)]
            canvas.stroke([(x + 0.2, y), (x + 0.34, y - drop)], 0.5, SHADOW, (1, 0.8, 0.2), 0.9, 0.25)
            canvas.stroke(fold, 0.07, LINE, (0.2, 1, 0.6, 0), alpha=0.7)


def boulder(canvas: Painting, x: float, half: float, tall: float, y: float = -0.2) -> None:
    shape = np.array([(-1, 0), (-0.8, 0.6), (-0.3, 1), (0.45, 0.9), (0.85, 0.45), (1, 0)])
    crag(canvas, shape * (half, tall) + (x, y))
    moss(canvas, x - half * 0.1, y + tall * 0.92, half * 0.45, round(half * 9))


def block(canvas: Painting, left: float, bottom: float, right: float, top: float, colour: Rgb = STONE) -> None:
    canvas.form(rectangle(left, bottom, right, top), colour, 0.065, relief=0.7)


def beam(canvas: Painting, start: Point, end: Point, width: float, colour: Rgb = TIMBER) -> None:
    canvas.limb([start, end], width, width, colour, min(0.06, width / 4))


def masonry(canvas: Painting, points: PathPoints, colour: Rgb = STONE, course: float = 0.6) -> None:
    canvas.form(points, colour, 0.1, relief=0.7)
    (left, bottom), (right, top) = points_of(points).min(axis=0), points_of(points).max(axis=0)
    with canvas.clipped():
        for row, y in enumerate(np.arange(bottom, top, course)):
            for x in np.arange(left - row % 2 * course, right, course * 2):
                if canvas.uniform(0, 1) < 0.3:
                    canvas.wash(rectangle(x, y, x + course * 2, y + course), SHADOW, canvas.uniform(0.06, 0.22))
                if canvas.uniform(0, 1) < 0.75:
                    joint = sharp([(x, y + course), (x, y), (x + course * 2, y)])
                    canvas.stroke(joint, 0.05, LINE, (0.4, 1, 0.3), alpha=0.6)


def stone_ring(canvas: Painting, inner: float, outer: float, start: float, end: float, count: int) -> None:
    """Wedges of stone round the origin, between two angles."""
    for first, last in pairwise(np.linspace(start, end, count + 1)):
        rim = outer + canvas.uniform(-0.06, 0.06)
        wedge = [toward(0, 0, turn, out) for turn, out in ((first, inner), (first, rim), (last, rim), (last, inner))]
        tone = round(canvas.uniform(165, 205))
        canvas.form(sharp(wedge), (tone, tone, tone - 6), 0.075, relief=0.8)


def steps(canvas: Painting, half: float, count: int, rise: float = 0.4, inset: float = 0.45) -> None:
    for step in range(count):
        block(canvas, inset * step - half, rise * step, half - inset * step, rise * (step + 1))


def roof(canvas: Painting, x: float, y: float, half: float, tall: float, ridge: float = 0.55) -> None:
    """Tiles over (x, y), with eaves that turn up, and brackets under them. `ridge` is a share of its width."""
    with canvas.placed(x, y):
        block(canvas, -half * 0.7, -0.32, half * 0.7, 0.1, SHADOW)
        for across in np.linspace(-half * 0.66, half * 0.66, round(half * 2.6)):
            canvas.wash(np.add(sharp("-.14,0 .14,0 .05,-.26 -.05,-.26"), (across, 0)), THATCH, 0.8)
        tip = min(tall * 0.55, half * 0.2)
        top, eave = (ridge * half, tall), (half, tip)
        hip = [top, top, ((ridge * 0.6 + 0.38) * half, tall * 0.3 + tip * 0.4), eave, eave]
        canvas.form(mirrored([*hip, (half * 0.8, tip * 0.15), (half * 0.4, 0)]), TILE, 0.09, relief=0.6)
        with canvas.clipped():
            for share in np.linspace(-1, 1, round(half * 6)):
                rib = np.multiply([(ridge, 1), (ridge * 0.7 + 0.3, 0.4), (1, -0.1)], (share * half, tall))
                canvas.stroke(rib, 0.07, LINE, (0.4, 1), alpha=0.6)
        canvas.line([(-half, tip), (-half * 0.75, tip * 0.1), (0, 0), (half * 0.75, tip * 0.1), eave], 0.09, PLASTER)
        crest = np.multiply([(1.08, 1), (0.9, 0.15), (0.3, 0)], (ridge * half + 0.05, 0.4)) + np.array([0, tall])
        canvas.stroke(np.vstack([crest, crest[::-1] * (-1, 1)]), 0.2, LINE, (0.2, 1, 1, 1, 1, 0.2))


def writing(canvas: Painting, x: float, y: float, size: float, colour: Rgb = LINE) -> None:
    """A mark like a character, which spells nothing."""
    strokes = ["-.4,.3 .4,.36", "-.45,0 .45,.04", "0,.5 0,-.5", "0,0 -.15,-.25 -.45,-.45", "0,0 .2,-.3 .5,-.42"]
    strokes += "-.3,.45 -.32,-.2", "-.3,.2 .3,.24 .3,.24 .26,-.4", "-.4,-.4 .4,-.38", ".2,.5 .35,.35"
    for index in canvas.rng.choice(len(strokes), 5, replace=False):
        canvas.stroke(points_of(strokes[index]) * size + (x, y), size * 0.14, colour, (1, 0.8, 0.4))


def plaque(canvas: Painting, x: float, y: float, half: float) -> None:
    block(canvas, x - half, y - 0.45, x + half, y + 0.45, SHADOW)
    for across in np.arange(0.5 - half, half - 0.3, 0.7):
        writing(canvas, x + across, y, 0.52, HONEY)


def lattice(canvas: Painting, left: float, bottom: float, right: float, top: float, colour: Rgb = HONEY) -> None:
    """A paper window."""
    canvas.form(rectangle(left, bottom, right, top), colour, 0.1, relief=0.3, rough=0.3)
    for x in np.linspace(left, right, round((right - left) / 0.34) + 1):
        canvas.line([(x, bottom), (x, top)], 0.04)
    for y in np.linspace(bottom, top, round((top - bottom) / 0.45) + 1):
        canvas.line([(left, y), (right, y)], 0.04)


def lantern(canvas: Painting, x: float, y: float, size: float, drop: float = 0.3, colour: Rgb = HONEY) -> None:
    """It hangs `drop` under (x, y), and is `size` wide."""
    canvas.line([(x, y), (x, y - drop)], 0.035)
    with canvas.placed(x, y - drop - size * 0.55, size):
        canvas.dot(0, 0, 0.7, HONEY, 0.4, bleed=0.22)
        canvas.stroke("0,-.5 .01,-.8 -.02,-1.05", 0.14, AMBER, (0.4, 1, 1), dry=0.4)
        canvas.form(arc(0, 0, 0.5, 0.5), colour, 0.045, relief=0.4, rough=0.2)
        canvas.dot(0, 0, 0.22, WHITE, 0.9, bleed=0.12)
        for across in (-0.33, 0, 0.33):
            canvas.line([(across / 2, 0.46), (across, 0), (across / 2, -0.46)], 0.03, AMBER)
        for end in (-0.5, 0.5):
            canvas.line([(-0.2, end), (0.2, end)], 0.11)


def rope(canvas: Painting, points: PathPoints, width: float) -> None:
    path = curve(points, steps=40)
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    canvas.line(points, width * 1.25)
    for index in np.searchsorted(along, np.arange(0, along[-1], width * 0.8)).clip(1):
        (x, y), (dx, dy) = path[index], path[index] - path[index - 1]
        turn = float(np.degrees(np.arctan2(dy, dx))) + 50
        twist = [toward(x, y, turn, side * width * 0.7) for side in (-1, 1)]
        canvas.stroke(twist, width * 0.55, THATCH, (0.3, 1, 0.3))


def vines(canvas: Painting, x: float, y: float, half: float, drop: float) -> None:
    for across in np.arange(x - half, x + half, 0.24):
        length = drop * canvas.uniform(0.25, 1)
        canvas.line([(across, y), (across + 0.05, y - length / 2), (across, y - length)], 0.03, GREEN)
        for down in np.arange(0, length, 0.15):
            leaf = [(across, y - down), toward(across, y - down, canvas.uniform(200, 340), 0.28)]
            canvas.stroke(leaf, 0.13, GREEN if canvas.uniform(0, 1) < 0.6 else SAGE, LEAF)
    moss(canvas, x, y, half, round(half * 16))


def grass(canvas: Painting, *places: float) -> None:
    for x in places:
        for turn in canvas.rng.uniform(45, 135, 8):
            length = canvas.uniform(0.6, 1.4)
            blade = [(x, 0), toward(x, 0, 45 + turn / 2, length * 0.6), toward(x, 0, turn, length)]
            canvas.stroke(blade, 0.08, GREEN, LEAF)


def needles(canvas: Painting, x: float, y: float, half: float) -> None:
    """A flat cloud of pine."""
    canvas.wash(arc(x, y + 0.1, half, half * 0.26), SAGE, 0.8, bleed=0.06)
    for _ in range(round(half * 20)):
        across = canvas.uniform(-1, 1)
        tuft = x + across * half * 0.9, y + canvas.uniform(-0.12, 0.3 * half * (1 - across**2))
        for turn in range(10, 180, 26):
            canvas.stroke([tuft, toward(*tuft, turn, 0.28)], 0.04, GREEN, (1, 0.3))


def pine(canvas: Painting, x: float, y: float, size: float, flip: bool = False) -> None:
    """It is about 4.5 tiles tall at a size of 1."""
    with canvas.placed(x, y, size, flip=flip):
        canvas.limb("0,-.2 .3,1 0,2.1 .7,3.1 1,4", 0.45, 0.1, BARK)
        for across, up, reach in ((0.2, 1.6, 1.7), (0, 2.3, -1.1), (0.7, 3.1, 1.4), (0.9, 3.7, -0.2)):
            canvas.stroke([(across, up), (across + reach / 2, up + 0.3), (across + reach, up + 0.2)], 0.13, LINE)
            needles(canvas, across + reach, up + 0.3, 0.95)


def twigs(canvas: Painting, x: float, y: float, turn: float, length: float, width: float) -> list[Point]:
    """A branch that forks and elbows. Returns places along its twigs."""
    elbow, end = toward(x, y, turn + canvas.uniform(-26, 26), length / 2), toward(x, y, turn, length)
    canvas.stroke([(x, y), elbow, elbow, end], width, SHADOW, (1, 0.8, 0.6))
    places = [elbow, end]
    if width > 0.075:
        side = canvas.rng.choice((-1, 1))
        places += twigs(canvas, *end, turn + side * canvas.uniform(8, 28), length * 0.72, width * 0.62)
        places += twigs(canvas, *end, turn - side * canvas.uniform(30, 58), length * 0.6, width * 0.52)
    return places


def tree(canvas: Painting, *limbs: tuple[str, float]) -> list[Point]:
    """Each limb is a path and its width at the root, and the last is in front. Returns places along the twigs."""
    places = []
    for points, width in limbs:
        path = curve(points)
        for share, swerve in ((1, 0), (0.72, 55), (0.5, -55)):
            index = round((len(path) - 1) * share)
            dx, dy = path[index] - path[index - 4]
            x, y = path[index]
            places += twigs(canvas, x, y, float(np.degrees(np.arctan2(dy, dx))) + swerve, 0.95, 0.2)
        canvas.limb(points, width, 0.2, BARK, 0.08)
        with canvas.clipped():
            for _ in range(round(width * 9)):
                start = canvas.rng.integers(len(path) - 8)
                furrow = path[start : start + 18 : 3] + canvas.rng.uniform(-0.4, 0.4, 2) * width
                canvas.stroke(furrow, 0.07, LINE if canvas.uniform(0, 1) < 0.7 else STONE, LEAF, alpha=0.7)
    return places


def cocoon(canvas: Painting, x: float, y: float, size: float, drop: float, glow: Rgb = HONEY) -> None:
    """It hangs `drop` under (x, y), and is `size` tall."""
    canvas.line([(x, y), (x, y - drop - 0.1)], 0.04, SILK)
    with canvas.placed(x, y - drop, size):
        canvas.dot(0, -0.55, 0.42, glow, 0.35, bleed=0.14)
        canvas.form("0,0 0,0 .14,-.2 .28,-.55 .18,-.88 0,-1 -.2,-.86 -.27,-.52 -.13,-.2", SILK, 0.04, rough=0.4)
        with canvas.clipped():
            canvas.dot(0, -0.6, 0.15, glow, 0.9, bleed=0.08)
            for down in np.linspace(0.15, 0.92, round(5 + size * 3)):
                slant = canvas.uniform(-0.12, 0.12)
                wrap = [(-0.3, -down - slant), (0, -down - 0.05), (0.3, -down + slant)]
                canvas.stroke(wrap, 0.04 / size, SHADOW, LEAF, alpha=0.6)


def cloud(canvas: Painting, x: float, y: float, half: float) -> None:
    """A scroll of painted cloud, with a tail to the right."""
    with canvas.placed(x, y, half):
        canvas.form("-1,0 -.6,.12 .4,.1 1.3,.02 1.3,.02 .4,-.1 -.6,-.14", SILK, 0.03, 0.4, 0.2)
        for across, up, radius in ((0.2, 0.1, 0.2), (-0.62, 0.08, 0.22), (-0.22, 0.17, 0.3)):
            canvas.form(arc(across, up, radius * 1.2, radius), SILK, 0.03, 0.4, 0.2)
            curl = [toward(across, up, 200 - step * 55, radius * (0.8 - step / 12)) for step in range(9)]
            canvas.stroke(curl, 0.025, SHADOW, alpha=0.7)


def falling_water(canvas: Painting, x: float, y: float, half: float) -> None:
    canvas.wash(sharp([(x - half, y), (x + half, y), (x + half * 1.2, 0), (x - half * 1.2, 0)]), WATER, 0.75)
    for across in canvas.rng.uniform(-half, half, round(half * 16) + 2):
        stream = [(x + across, y * canvas.uniform(0.6, 1)), (x + across * 1.2, 0)]
        canvas.stroke(stream, 0.12, WHITE if canvas.uniform(0, 1) < 0.7 else INDIGO, LEAF, 0.5, 0.7)
    for across in np.arange(-half * 1.4, half * 1.5, 0.35):
        canvas.dot(x + across, canvas.uniform(0.1, 0.5), canvas.uniform(0.25, 0.5), WHITE, 0.8, bleed=0.06)
