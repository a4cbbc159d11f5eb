"""Paints a level's plain shapes in ink. Only edges that face open air get a stroke, so touching shapes join up."""

import math
import random
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product

from arcade import ArcadeContext, gl

from game.schema.level import Level, Point, Shape
from game.sim.physics.shapes import Piece, Rect
from game.view.batch import PLAIN, Batch, Sprite, Tint, tint_of
from game.view.camera import Lens
from game.view.library import Library

BLOCK = 8  # Tiles. Strokes are worked out a block at a time, as each comes into view.
MOST_BLOCKS = 300  # A camera that sees more is too far out for strokes to show.
PROBE = 0.04  # How far beyond an edge a neighbour is looked for.
WATER = tint_of("#5f93a6")

VERTEX = """#version 330
uniform vec4 view;
in vec2 place;
out vec2 uv;
void main() {
    uv = place / 12.0;
    gl_Position = vec4((place - view.xy) / (view.zw - view.xy) * 2.0 - 1.0, 0.0, 1.0);
}"""
FRAGMENT = """#version 330
uniform sampler2D image;
in vec2 uv;
out vec4 pixel;
void main() { pixel = vec4(texture(image, uv).rgb * vec3(1.0, 1.0, 1.12), 1.0); }"""

Block = tuple[int, int]


def _blocks(rect: Rect) -> list[Block]:
    left, bottom, right, top = (math.floor(side / BLOCK) for side in rect)
    return list(product(range(left, right + 1), range(bottom, top + 1)))


def row(batch: Batch, sprite: Sprite, rect: Rect, tint: Tint = PLAIN, alpha: float = 1.0, pitch: float = 1.0) -> None:
    """Fills a box with copies side by side, each about `pitch` wide."""
    left, bottom, right, top = rect
    count = max(1, min(400, round((right - left) / pitch)))
    step = (right - left) / count
    for index in range(count):
        batch.fit(sprite, (left + step * (index - 0.04), bottom, left + step * (index + 1.04), top), tint, alpha)


def planks(batch: Batch, library: Library, rect: Rect, alpha: float = 1.0) -> None:
    row(batch, library["ground/plank"], (rect[0], rect[3] - 0.5, rect[2], rect[3] + 0.03), alpha=alpha)


class Outline:
    """The shapes of a level that are ours to paint, by where they are."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._near: dict[Block, list[tuple[Shape, Piece]]] = defaultdict(list)
        for shape in level.shapes:
            piece = Piece.of(shape.material, shape.points)
            left, bottom, right, top = piece.rect
            for block in _blocks((max(0, left), max(0, bottom), min(level.width, right), min(level.height, top))):
                self._near[block].append((shape, piece))

    def pieces(self, rect: Rect) -> Iterator[tuple[Shape, Piece]]:
        for block in _blocks(rect):
            yield from self._near.get(block, ())

    def holds(self, x: float, y: float, *materials: str) -> bool:
        """Beyond the level's bounds counts as solid."""
        if not (0 <= x <= self.level.width and 0 <= y <= self.level.height):
            return "solid" in materials
        spot = x - 1e-4, y - 1e-4, x + 1e-4, y + 1e-4
        near = self._near.get((int(x // BLOCK), int(y // BLOCK)), ())
        return any(piece.material in materials and piece.touches(*spot) for _, piece in near)

    def edges(self, block: Block) -> Iterator[tuple[str, Point, float, float]]:
        """The material, middle, angle and length of each open stretch of edge. Open air is to its left."""
        for shape, _ in self._near.get(block, ()):
            sides = list(pairwise((*shape.points, shape.points[0])))
            anticlockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in sides) > 0
            for side in () if shape.tiled else sides:
                (x1, y1), (x2, y2) = side[::-1] if anticlockwise else side
                length, angle = math.hypot(x2 - x1, y2 - y1), math.atan2(y2 - y1, x2 - x1)
                count = max(1, round(length))
                for share in ((index + 0.5) / count for index in range(count if length else 0)):
                    x, y = x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
                    out_x, out_y = -math.sin(angle) * PROBE, math.cos(angle) * PROBE
                    here = ((x - out_x) // BLOCK, (y - out_y) // BLOCK) == block
                    if here and not self.holds(x + out_x, y + out_y, "solid", shape.material):
                        yield shape.material, (x, y), math.degrees(angle), length / count


class Ground:
    def __init__(self, ctx: ArcadeContext, library: Library) -> None:
        self._ctx, self._library, self._brush = ctx, library, Batch(ctx)
        self._program = ctx.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)

    def paint(self, outline: Outline) -> None:
        """Starts on another level."""
        self._outline = outline
        self._strokes: dict[Block, list[float]] = {}
        corners = array("f", [0.0] * 6)  # A buffer may not be empty.
        for shape in outline.level.shapes:
            if shape.material == "solid" and not shape.tiled:
                for second, third in pairwise(shape.points[1:]):
                    corners.extend((*shape.points[0], *second, *third))
        self._fill = self._ctx.geometry([gl.BufferDescription(self._ctx.buffer(data=corners), "2f", ["place"])])

    def draw_fill(self, view: Rect) -> None:
        self._program["view"] = view
        self._library.backdrop("stone").use(0)
        with self._ctx.enabled_only():
            self._fill.render(self._program)

    def put_strokes(self, batch: Batch, lens: Lens) -> None:
        for block in _blocks(self._seen(lens)):
            if block not in self._strokes:
                self._brush.numbers = []
                for edge in self._outline.edges(block):
                    self._stroke(*edge)
                self._strokes[block] = self._brush.numbers
            batch.numbers += self._strokes[block]

    def put_water(self, batch: Batch, lens: Lens) -> None:
        """Water, over whoever is in it."""
        for shape, piece in {id(each[0]): each for each in self._outline.pieces(self._seen(lens))}.values():
            if shape.material == "water" and not shape.tiled:
                columns = max(1, min(200, round((piece.right - piece.left) * 4))) if piece.edges else 1
                step = (piece.right - piece.left) / columns
                for left in (piece.left + step * column for column in range(columns)):
                    bottom, top = piece.heights(left, left + step)
                    batch.fit(self._library.fill, (left, bottom, left + step, top), WATER, 0.45)

    def _seen(self, lens: Lens) -> Rect:
        left, bottom, right, top = lens.view
        near = (lens.width / BLOCK + 1) * (lens.height / BLOCK + 1) <= MOST_BLOCKS
        return (left - 1, bottom - 1, right + 1, top + 1) if near else (0, 0, -1, -1)

    def _stroke(self, material: str, middle: Point, angle: float, length: float) -> None:
        brush, library, dice, (x, y) = self._brush, self._library, random.Random(hash(middle)), middle
        upward, variety = abs(angle) < 60, dice.randrange(4)
        if material == "one_way" and upward:
            brush.put(library["ground/plank"], x, y, angle, length)
        elif material == "water" and upward:
            brush.put(library["ground/ripple"], x, y, angle, length * dice.choice((-1, 1)))
        elif material == "hazard":
            self._thorns(x, y, angle, length, dice)
        elif material == "solid":
            covered = self._outline.holds(x, y + 0.3, "hazard", "water")
            if upward and not covered and dice.random() < 0.6:
                brush.put(library[f"ground/grass{variety}"], x + dice.uniform(-0.2, 0.2) * (not angle), y, angle)
            elif abs(angle) > 135 and dice.random() < 0.5:
                brush.put(library[f"ground/vine{variety}"], x, y)
            brush.put(library[f"ground/edge{dice.randrange(4)}"], x, y, angle, length * dice.choice((-1, 1)))

    def _thorns(self, x: float, y: float, angle: float, length: float, dice: random.Random) -> None:
        """Their tips reach the edge, from as deep in the hazard as it goes."""
        in_x, in_y = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
        depth = 0.25
        while depth < 1.5 and self._outline.holds(x + in_x * (depth + 0.1), y + in_y * (depth + 0.1), "hazard"):
            depth += 0.25
        rooted = self._outline.holds(x + in_x * (depth + 0.15), y + in_y * (depth + 0.15), "solid")
        depth = depth if rooted else min(depth, 0.6)
        wide = length * dice.choice((-1, 1))
        self._brush.put(self._library["ground/thorns"], x + in_x * depth, y + in_y * depth, angle, wide, depth * 1.05)
