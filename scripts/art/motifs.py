"""The motifs that backdrops are made of, in greys that a mood turns into its own paper and ink colours."""

from itertools import product

import numpy as np

from art.canvas import EVEN, LEAF, Array, InkCanvas, Rgb, arc, toward
from art.props import box, roof
from game.schema.level import Point

WIDTH, HEIGHT = 48, 18
SIZE = 2048, 768


def grey(darkness: float) -> Rgb:
    shade = round(255 * (1 - darkness))
    return shade, shade, shade


def smooth(value: Array) -> Array:
    value = np.clip(value, 0, 1)
    return np.asarray(value * value * (3 - 2 * value))


def peak(
    canvas: InkCanvas, x: float, top: float, half: float, foot: float, dark: float, hanging: bool = False
) -> Array:
    """One crag, inked at its ridge and lost in mist at its foot. Returns its skyline."""
    ys = canvas.grid()[1]
    columns = (
        np.arange(-round(half * 1.7 * canvas.scale), round(half * 1.7 * canvas.scale)) + round(x * canvas.scale)
    ) % SIZE[0]
    out = np.linspace(-1.7, 1.7, len(columns))[None, :]
    ys = HEIGHT - ys[:, columns] if hanging else ys[:, columns]
    crags = canvas.grain(ys.shape, 22, 26)
    bent = out + crags * 0.055 + canvas.uniform(-0.03, 0.03) * (top - ys)
    fall = np.abs(bent) ** (1.0 if hanging else canvas.uniform(1.9, 2.7))
    depth = top - (top - foot) * (1 - np.exp(-1.25 * fall)) * 1.15 + canvas.grain(ys.shape, 9, 9) * 0.07 - ys
    inward = np.maximum(depth, 0) / (1 + 2.2 * np.abs(bent) * (top - foot) / half * np.exp(-fall))
    mist = smooth((ys - foot + canvas.grain(ys.shape, 110, 22) * 0.7) / (top - foot) * 1.25)
    folds = np.exp(-np.abs(canvas.grain(ys.shape, 26, 110) + bent * 1.5) * 5) * smooth(crags * 0.5 + 0.6)
    scrapes = smooth(canvas.grain(ys.shape, 2.5, 16) * 0.5 + crags * 0.35)
    shade = 0.2 + 0.34 * np.exp(-inward / 0.8) + 0.5 * np.exp(-inward / 0.08) + 0.5 * folds + 0.26 * scrapes
    ink = np.clip((shade + 0.14 * np.tanh(bent * 3)) * dark * mist, 0, 1)
    cover = smooth(depth * 14) * smooth((ys - foot + 0.5) / 2) * smooth((1.7 - np.abs(out)) * 4)
    canvas.lay(cover, (255 * (1 - ink))[..., None], int(columns[0]))
    return np.stack([x + out[0] * half, np.where(depth > 0, ys, 0).max(axis=0)], axis=1)


def ground_at(canvas: InkCanvas, x: float) -> float:
    """The height of the highest rock that has been painted there."""
    return HEIGHT - int(np.argmax(canvas.pixels[:, round(x * canvas.scale), 3] > 0.9)) / canvas.scale


def massif(canvas: InkCanvas, x: float, top: float, half: float, foot: float, dark: float) -> None:
    """A summit with its shoulders, dotted with far trees."""
    for side, share in ((0, 1), (-0.75, 0.78), (0.8, 0.66), (0.1, 0.5)):
        tall = foot + (top - foot) * share * (canvas.uniform(0.9, 1.1) if side else 1)
        skyline = peak(canvas, x + side * half, tall, half * (0.55 + 0.3 * share), foot, dark * (0.7 + 0.3 * share))
        for across, up in skyline[canvas.rng.integers(len(skyline), size=46)]:
            if up > foot + (tall - foot) * 0.72:
                for _ in range(2):
                    point = (across + canvas.uniform(-0.1, 0.1), up + canvas.uniform(-0.2, 0.08))
                    wide = canvas.uniform(0.06, 0.16)
                    canvas.wash(arc(*point, wide, wide * 0.5), grey(dark), 0.7, bleed=0.012)


def pine(canvas: InkCanvas, x: float, y: float, size: float, lean: float, dark: float) -> None:
    trunk = [
        (x + across * lean * size, y + up * size) for across, up in ((0, -0.1), (0.2, 0.3), (0.12, 0.6), (0.42, 0.95))
    ]
    canvas.stroke(trunk, size * 0.085, grey(dark), (1, 0.7, 0.3), dry=0.35)
    for (fork_x, fork_y), reach in ((trunk[1], 0.55), (trunk[2], -0.36), (trunk[2], 0.5), (trunk[3], 0.06)):
        end = fork_x + reach * lean * size, fork_y + size * 0.08
        canvas.stroke([(fork_x, fork_y), ((fork_x + end[0]) / 2, end[1] + size * 0.02), end], size * 0.03, grey(dark))
        canvas.wash(
            arc(end[0], end[1] + size * 0.04, size * 0.26, size * 0.05), grey(dark * 0.8), 0.6, bleed=size * 0.018
        )
        for _ in range(9):
            tuft = end[0] + canvas.uniform(-0.24, 0.24) * size, end[1] + canvas.uniform(-0.01, 0.06) * size
            for turn in range(15, 180, 30):
                canvas.stroke([tuft, toward(*tuft, turn, size * 0.075)], size * 0.012, grey(dark), (1, 0.3))


def pagoda(canvas: InkCanvas, x: float, y: float, half: float, storeys: int, dark: float) -> None:
    for _ in range(storeys):
        tall = half * 0.5
        box(canvas, x - half * 0.52, y - tall * 0.4, x + half * 0.52, y + tall, grey(dark * 0.3))
        for post in (-0.5, -0.17, 0.17, 0.5):
            canvas.stroke(
                [(x + post * half, y - tall * 0.4), (x + post * half, y + tall)], half * 0.07, grey(dark * 0.85), EVEN
            )
        roof(canvas, x, y + tall * 0.85, half, tall * 0.72, grey(dark))
        y = y + tall * 1.6
        half = half * 0.87
    canvas.stroke([(x, y - 0.1), (x, y + half * 0.8)], half * 0.12, grey(dark), (1, 0.2))


def mist(canvas: InkCanvas, low: float, high: float) -> None:
    """Thins what is painted below a height, as ground mist does."""
    ys = canvas.grid()[1]
    canvas.pixels *= smooth((ys - low + canvas.grain(ys.shape, 120, 20) * 0.45) / (high - low))[..., None]


def stalk(canvas: InkCanvas, x: float, lean: float, width: float, dark: float) -> None:
    y = canvas.uniform(-1, 0)
    while y < HEIGHT:
        top = y + canvas.uniform(1.5, 2.1)
        low, high = (x + lean * y * y / HEIGHT, y + 0.05), (x + lean * top * top / HEIGHT, top - 0.05)
        canvas.stroke([low, high], width, grey(dark * 0.8), (1.2, 0.9, 0.9, 0.9, 1.2), dry=0.45)
        canvas.stroke(
            [(high[0] - width * 0.7, top), (high[0], top - 0.04), (high[0] + width * 0.7, top)], 0.07, grey(dark)
        )
        if top > 7.5 and canvas.uniform(0, 1) < 0.7:
            side = canvas.rng.choice((-1, 1))
            twig = [high, (high[0] + side * 0.6, top + 0.55), (high[0] + side * canvas.uniform(1.1, 1.7), top + 0.65)]
            canvas.stroke(twig, 0.04, grey(dark))
            for point in twig[1:]:
                for turn in (-8, -38, -66, -100):
                    heading = turn + canvas.uniform(-14, 14)
                    length = canvas.uniform(0.75, 1.3)
                    tip = toward(*point, heading if side > 0 else 180 - heading, length)
                    canvas.stroke([point, tip], 0.17, grey(dark * canvas.uniform(0.7, 1)), LEAF, alpha=0.92)
        y = top


def bough(canvas: InkCanvas, x: float, y: float, turn: float, length: float, width: float, colour: Rgb) -> list[Point]:
    """It forks and elbows as a plum branch does. Returns places along its twigs."""
    elbow = toward(x, y, turn + canvas.uniform(-20, 20), length * 0.5)
    end = toward(x, y, turn, length)
    canvas.stroke([(x, y), elbow, end], width, colour, (1, 0.8, 0.62), dry=0.4 * (width > 0.12))
    places = [elbow, end] if width < 0.13 else []
    if width > 0.045:
        side = canvas.rng.choice((-1, 1))
        places += bough(canvas, *end, turn + side * canvas.uniform(10, 32), length * 0.76, width * 0.62, colour)
        places += bough(canvas, *end, turn - side * canvas.uniform(25, 55), length * 0.66, width * 0.5, colour)
    return places


def blossom(canvas: InkCanvas, x: float, y: float, size: float, petal: Rgb, heart: Rgb) -> None:
    start = canvas.uniform(0, 72)
    for turn in range(0, 360, 72):
        canvas.dot(*toward(x, y, start + turn, size * 0.6), size * 0.48, petal, 0.9)
    canvas.dot(x, y, size * 0.26, heart)


def bell(canvas: InkCanvas, x: float, y: float, size: float, metal: Rgb, line: Rgb) -> None:
    """It hangs from (x, y), and is `size` tall."""
    side = [(0.2, 0.14), (0.32, 0.4), (0.35, 0.8), (0.44, 1), (0.44, 1)]
    outline = [*side, *((-across, down) for across, down in reversed(side))]
    canvas.stroke(arc(x, y - size * 0.1, size * 0.08, size * 0.1, -30, 210), size * 0.05, line, EVEN)
    canvas.wash([(x + across * size, y - down * size) for across, down in outline], metal, wet=1)
    for half, down in ((0.28, 0.3), (0.34, 0.66), (0.35, 0.74), (0.42, 0.96)):
        band = [(x + side * half * size, y - (down + 0.02 * (not side)) * size) for side in (-1, 0, 1)]
        canvas.stroke(band, size * 0.028, line, EVEN, dry=0.3)
    for across, down in product((-0.2, -0.1, 0.1, 0.2), (0.42, 0.54)):
        canvas.dot(x + across * size, y - down * size, size * 0.022, line)
