"""Backdrops, in greys that a mood turns into its own paper and ink. Each is 48 by 18 tiles, and tiles sideways."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from art.brush import EVEN, LEAF, Canvas, Colour, Field, arc, noise, toward
from art.props import box, roof

WIDTH, HEIGHT = 48, 18
SIZE = 2048, 768


def grey(darkness: float) -> Colour:
    shade = round(255 * (1 - darkness))
    return shade, shade, shade


def _smooth(value: Field) -> Field:
    value = np.clip(value, 0, 1)
    return np.asarray(value * value * (3 - 2 * value))


def _peak(c: Canvas, x: float, top: float, half: float, foot: float, dark: float, hanging: bool = False) -> Field:
    """One crag, inked at its ridge and lost in mist at its foot. Returns its skyline."""
    ys = c.grid()[1]
    columns = (np.arange(-round(half * 1.7 * c.scale), round(half * 1.7 * c.scale)) + round(x * c.scale)) % SIZE[0]
    out = np.linspace(-1.7, 1.7, len(columns))[None, :]
    ys = HEIGHT - ys[:, columns] if hanging else ys[:, columns]
    crags = c.grain(ys.shape, 22, 26)
    bent = out + crags * 0.055 + c.between(-0.03, 0.03) * (top - ys)
    fall = np.abs(bent) ** (1.0 if hanging else c.between(1.9, 2.7))
    depth = top - (top - foot) * (1 - np.exp(-1.25 * fall)) * 1.15 + c.grain(ys.shape, 9, 9) * 0.07 - ys
    inward = np.maximum(depth, 0) / (1 + 2.2 * np.abs(bent) * (top - foot) / half * np.exp(-fall))
    mist = _smooth((ys - foot + c.grain(ys.shape, 110, 22) * 0.7) / (top - foot) * 1.25)
    folds = np.exp(-np.abs(c.grain(ys.shape, 26, 110) + bent * 1.5) * 5) * _smooth(crags * 0.5 + 0.6)
    scrapes = _smooth(c.grain(ys.shape, 2.5, 16) * 0.5 + crags * 0.35)
    shade = 0.2 + 0.34 * np.exp(-inward / 0.8) + 0.5 * np.exp(-inward / 0.08) + 0.5 * folds + 0.26 * scrapes
    ink = np.clip((shade + 0.14 * np.tanh(bent * 3)) * dark * mist, 0, 1)
    cover = _smooth(depth * 14) * _smooth((ys - foot + 0.5) / 2) * _smooth((1.7 - np.abs(out)) * 4)
    c.lay(cover, (255 * (1 - ink))[..., None], int(columns[0]))
    return np.stack([x + out[0] * half, np.where(depth > 0, ys, 0).max(axis=0)], axis=1)


def _ground_at(c: Canvas, x: float) -> float:
    """The height of the highest rock that has been painted there."""
    return HEIGHT - int(np.argmax(c.pixels[:, round(x * c.scale), 3] > 0.9)) / c.scale


def _range(c: Canvas, x: float, top: float, half: float, foot: float, dark: float) -> None:
    """A summit with its shoulders, dotted with far trees."""
    for side, share in ((0, 1), (-0.75, 0.78), (0.8, 0.66), (0.1, 0.5)):
        tall = foot + (top - foot) * share * (c.between(0.9, 1.1) if side else 1)
        skyline = _peak(c, x + side * half, tall, half * (0.55 + 0.3 * share), foot, dark * (0.7 + 0.3 * share))
        for across, up in skyline[c.dice.integers(len(skyline), size=46)]:
            if up > foot + (tall - foot) * 0.72:
                for _ in range(2):
                    spot, wide = (across + c.between(-0.1, 0.1), up + c.between(-0.2, 0.08)), c.between(0.06, 0.16)
                    c.wash(arc(*spot, wide, wide * 0.5), grey(dark), 0.7, bleed=0.012)


def _pine(c: Canvas, x: float, y: float, size: float, lean: float, dark: float) -> None:
    trunk = [
        (x + across * lean * size, y + up * size) for across, up in ((0, -0.1), (0.2, 0.3), (0.12, 0.6), (0.42, 0.95))
    ]
    c.stroke(trunk, size * 0.085, grey(dark), (1, 0.7, 0.3), dry=0.35)
    for (fork_x, fork_y), reach in ((trunk[1], 0.55), (trunk[2], -0.36), (trunk[2], 0.5), (trunk[3], 0.06)):
        end = fork_x + reach * lean * size, fork_y + size * 0.08
        c.stroke([(fork_x, fork_y), ((fork_x + end[0]) / 2, end[1] + size * 0.02), end], size * 0.03, grey(dark))
        c.wash(arc(end[0], end[1] + size * 0.04, size * 0.26, size * 0.05), grey(dark * 0.8), 0.6, bleed=size * 0.018)
        for _ in range(9):
            tuft = end[0] + c.between(-0.24, 0.24) * size, end[1] + c.between(-0.01, 0.06) * size
            for turn in range(15, 180, 30):
                c.stroke([tuft, toward(*tuft, turn, size * 0.075)], size * 0.012, grey(dark), (1, 0.3))


def _pagoda(c: Canvas, x: float, y: float, half: float, storeys: int, dark: float) -> None:
    for _ in range(storeys):
        tall = half * 0.5
        box(c, x - half * 0.52, y - tall * 0.4, x + half * 0.52, y + tall, grey(dark * 0.3))
        for post in (-0.5, -0.17, 0.17, 0.5):
            c.stroke(
                [(x + post * half, y - tall * 0.4), (x + post * half, y + tall)], half * 0.07, grey(dark * 0.85), EVEN
            )
        roof(c, x, y + tall * 0.85, half, tall * 0.72, grey(dark))
        y, half = y + tall * 1.6, half * 0.87
    c.stroke([(x, y - 0.1), (x, y + half * 0.8)], half * 0.12, grey(dark), (1, 0.2))


def _mist(c: Canvas, low: float, high: float) -> None:
    """Thins what is painted below a height, as ground mist does."""
    ys = c.grid()[1]
    c.pixels *= _smooth((ys - low + c.grain(ys.shape, 120, 20) * 0.45) / (high - low))[..., None]


def peaks(c: Canvas) -> None:
    for x, top in ((2, 10), (13, 11), (21, 9), (33, 11.5), (41, 9.5)):
        _peak(c, x, top, 4.6, 5, 0.26)
    for x, top, half in ((7, 14.5, 2.6), (18, 11.5, 2.2), (27, 13, 2.8), (38, 11, 2.4), (45, 12.6, 2)):
        _range(c, x, top, half, 3.5, 0.62)
    for _ in range(7):
        bird, span = np.array([c.between(13, 19), c.between(13.5, 15.5)]), c.between(0.14, 0.24)
        for side in (-1, 1):
            c.stroke(bird + np.array([(0, 0), (side / 2, 0.5), (side * 1.2, 0.5)]) * span, 0.05, grey(0.9))


def temples(c: Canvas) -> None:
    _pagoda(c, 10, 7.2, 0.85, 5, 1)
    _pagoda(c, 33, 6.1, 1.25, 2, 1)
    for x, top, half in ((10, 7.7, 3.4), (22.5, 5.6, 2.6), (33, 6.6, 4.2), (43.5, 9, 2.2)):
        _range(c, x, top, half, 1.6, 1)
    for x, size, lean in ((12.6, 1.7, 1), (22.3, 1.8, -1), (29.8, 1.9, -1), (43.6, 2, 1)):
        _pine(c, x, _ground_at(c, x) - 0.1, size, lean, 1)


def _stalk(c: Canvas, x: float, lean: float, width: float, dark: float) -> None:
    y = c.between(-1, 0)
    while y < HEIGHT:
        top = y + c.between(1.5, 2.1)
        low, high = (x + lean * y * y / HEIGHT, y + 0.05), (x + lean * top * top / HEIGHT, top - 0.05)
        c.stroke([low, high], width, grey(dark * 0.8), (1.2, 0.9, 0.9, 0.9, 1.2), dry=0.45)
        c.stroke([(high[0] - width * 0.7, top), (high[0], top - 0.04), (high[0] + width * 0.7, top)], 0.07, grey(dark))
        if top > 7.5 and c.between(0, 1) < 0.7:
            side = c.dice.choice((-1, 1))
            twig = [high, (high[0] + side * 0.6, top + 0.55), (high[0] + side * c.between(1.1, 1.7), top + 0.65)]
            c.stroke(twig, 0.04, grey(dark))
            for spot in twig[1:]:
                for turn in (-8, -38, -66, -100):
                    heading, length = turn + c.between(-14, 14), c.between(0.75, 1.3)
                    tip = toward(*spot, heading if side > 0 else 180 - heading, length)
                    c.stroke([spot, tip], 0.17, grey(dark * c.between(0.7, 1)), LEAF, alpha=0.92)
        y = top


def bamboo(c: Canvas) -> None:
    for grove in (2, 27):
        for dark, width in ((0.35, 0.14), (0.4, 0.16), (0.5, 0.18), (0.75, 0.22), (1, 0.3)):
            _stalk(c, grove + c.between(-2.6, 2.6), c.between(-0.11, 0.11), width, dark)
    _mist(c, 0, 9)


def pines(c: Canvas) -> None:
    for x, top, size, lean in ((4, 5.5, 7.5, 1), (31, 4.6, 6, -1)):
        _range(c, x, top, 2.6, -0.5, 0.7)
        _pine(c, x, _ground_at(c, x) - 0.1, size, lean, 1)
    _mist(c, -1, 6)


def cavern(c: Canvas) -> None:
    for dark, reach in ((0.45, 9), (0.75, 6.5), (1.1, 4)):
        for x in np.arange(0, WIDTH, 4.0):
            _peak(c, x + c.between(-1.5, 1.5), reach * c.between(0.5, 1.1), c.between(1.2, 2.2), -7, dark, hanging=True)
    for x in (3.0, 11.0, 20.0, 29.0, 41.0):
        _range(c, x, c.between(4.5, 8), 1.3, 0, 0.75)


def webs(c: Canvas) -> None:
    for x, y, size in ((4, 14, 5.5), (20, 16, 4), (33, 13.5, 6)):
        turns = [turn + c.between(-9, 9) for turn in range(0, 360, 33)]
        for turn, following in zip(turns, [*turns[1:], turns[0] + 360], strict=True):
            c.stroke([(x, y), toward(x, y, turn, size * 1.5)], 0.05, grey(0.9), (1, 0.8, 0.1), dry=0.3)
            for out in np.arange(0.6, size * c.between(0.6, 1), 0.6):
                sag = toward(x, y, (turn + following) / 2, out * 0.88)
                c.stroke([toward(x, y, turn, out), sag, toward(x, y, following, out)], 0.03, grey(0.8), EVEN)
    for x, y in ((12, 11), (14, 13), (25, 10.5), (43, 12)):
        c.stroke([(x, HEIGHT), (x, y)], 0.04, grey(0.9), EVEN)
        c.wash(arc(x, y - 0.7, 0.36, 0.85), grey(0.3))
        for drop in np.arange(0.15, 1.4, 0.2):
            c.stroke([(x - 0.33, y - drop), (x + 0.33, y - drop + c.between(-0.2, 0.2))], 0.05, grey(0.9), LEAF)
    _mist(c, 3, 10)


def hall(c: Canvas) -> None:
    for x in range(4, WIDTH, 12):
        c.stroke([(x, 16), (x, 8), (x, 0)], 0.8, grey(0.8), EVEN, dry=0.5)
        for half, y in ((0.8, 14.3), (1.4, 14.75), (2.1, 15.2)):
            c.stroke([(x - half, y + 0.1), (x, y), (x + half, y + 0.1)], 0.36, grey(0.9), (0.6, 1, 1, 0.6))
        c.stroke([(x - 6.2, 15.8), (x + 6.2, 15.8)], 0.6, grey(0.95), EVEN, dry=0.2)
        box(c, x - 6.05, 16.9, x + 6.05, 18.2, grey(0.85))
        for post in np.arange(x - 6, x + 6, 0.75):
            c.stroke([(post, 16), (post, 17)], 0.12, grey(0.8), EVEN)
        for across, y in ((x + 4, 13.2), (x + 6, 12.2), (x + 8, 13.5)):
            c.stroke([(across, 15.6), (across, y)], 0.04, grey(0.9), EVEN)
            c.wash(arc(across, y - 0.45, 0.45, 0.5), grey(0.05))
            for bulge in (-0.45, -0.2, 0.2, 0.45):
                c.stroke(
                    [(across + bulge / 3, y), (across + bulge, y - 0.45), (across + bulge / 3, y - 0.93)],
                    0.04,
                    grey(0.8),
                    EVEN,
                )
            c.stroke([(across, y - 0.95), (across, y - 1.6)], 0.14, grey(0.8), dry=0.6)
    _mist(c, -1, 10)


def _stone(path: Path) -> None:
    """What solid ground is filled with. It tiles both ways."""
    strata = np.exp(-np.abs(noise(70, 22) + noise(9, 9) * 0.12) * 7)
    shade = 0.2 + 0.035 * noise(60, 40) + 0.022 * noise(3, 12) - 0.085 * strata + 0.012 * noise(1, 1)
    Image.fromarray((shade.clip(0.05, 1) * 255).astype(np.uint8)).reduce(2).save(path, optimize=True)


LAYERS: list[Callable[[Canvas], None]] = [peaks, temples, bamboo, pines, cavern, webs, hall]


def make(root: Path) -> None:
    folder = root / "content/art/backdrops"
    for paint in LAYERS:
        canvas = Canvas(paint.__name__, SIZE, (0, SIZE[1]), SIZE[0] / WIDTH)
        paint(canvas)
        coarse = canvas.image().convert("LA").point(lambda value: min(255, (value + 2) // 4 * 4))  # Packs smaller.
        coarse.save(folder / f"{paint.__name__}.png", optimize=True)
    _stone(folder / "stone.png")
