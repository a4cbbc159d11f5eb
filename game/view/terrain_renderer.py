"""Paints a level's plain shapes in ink, in the colours of its mood."""

import math
import random
from array import array
from itertools import pairwise

from arcade import ArcadeContext, gl

from game.schema.moods import GroundStyle, Mood
from game.sim.physics.shapes import Rect
from game.view.camera import Camera
from game.view.dressing import add_dressing
from game.view.sprite_batch import NO_TINT, Sprite, SpriteBatch, Tint, sub_sprite, tint_of
from game.view.terrain_outline import BLOCK_SIZE, BlockCoord, TerrainEdge, TerrainOutline, blocks_of
from game.view.texture_cache import TextureCache

MAX_BLOCKS = 300  # A camera that sees more is too far out for strokes to show.
OVERHANG = 6.0  # Tiles that dressing may reach beyond its block.
WATER = tint_of("#4f8ea0")

VERTEX_SHADER = """#version 330
uniform vec4 view;
in vec2 place;
out vec2 uv;
out float light;
void main() {
    uv = place / vec2(9.0, -9.0);
    gl_Position = vec4((place - view.xy) / (view.zw - view.xy) * 2.0 - 1.0, 0.0, 1.0);
    light = gl_Position.y;
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
uniform vec3 colour;
in vec2 uv;
in float light;
out vec4 pixel;
void main() { pixel = vec4(texture(image, uv).rgb * colour * min(2.4, 3.0 + 1.7 * light), 1.0); }"""


def add_row(
    batch: SpriteBatch, sprite: Sprite, rect: Rect, tint: Tint = NO_TINT, alpha: float = 1.0, pitch: float = 1.0
) -> None:
    """Fills a box with copies side by side, each about `pitch` wide."""
    left, bottom, right, top = rect
    count = max(1, min(400, round((right - left) / pitch)))
    step = (right - left) / count
    for index in range(count):
        batch.add_stretched(
            sprite, (left + step * (index - 0.04), bottom, left + step * (index + 1.04), top), tint, alpha
        )


def add_planks(batch: SpriteBatch, library: TextureCache, rect: Rect, alpha: float = 1.0) -> None:
    add_row(batch, library["ground/plank"], (rect[0], rect[3] - 0.5, rect[2], rect[3] + 0.03), alpha=alpha)


def _visible_rect(lens: Camera, margin: float = 1.0) -> Rect:
    left, bottom, right, top = lens.view
    near = (lens.width / BLOCK_SIZE + 1) * (lens.height / BLOCK_SIZE + 1) <= MAX_BLOCKS
    return (left - margin, bottom - margin, right + margin, top + margin) if near else (0, 0, -1, -1)


class TerrainRenderer:
    def __init__(self, ctx: ArcadeContext, library: TextureCache) -> None:
        self._ctx, self._library, self._brush = ctx, library, SpriteBatch(ctx)
        self._program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)

    def paint(self, outline: TerrainOutline, mood: Mood | None) -> None:
        """Starts on another level, or afresh."""
        self._outline, self.mood, self._soil = outline, mood, mood.ground if mood else GroundStyle()
        self._painted: dict[BlockCoord, tuple[bytes, bytes]] = {}
        self._program["colour"] = tint_of(self._soil.colour)
        self._wet = any(shape.material == "water" for shape in outline.level.shapes)
        corners = array("f", [0.0] * 6)  # A buffer may not be empty.
        for shape in outline.level.shapes:
            if shape.material == "solid" and not shape.tiled:
                for second, third in pairwise(shape.points[1:]):
                    corners.extend((*shape.points[0], *second, *third))
        self._fill = self._ctx.geometry([gl.BufferDescription(self._ctx.buffer(data=corners), "2f", ["place"])])
        self._ahead = blocks_of((0, 0, outline.level.width, outline.level.height))

    def draw_fill(self, view: Rect) -> None:
        self._program["view"] = view
        self._library.backdrop(self._soil.image).use(0)
        self._ctx.disable(self._ctx.BLEND)  # type: ignore[no-untyped-call]
        self._fill.render(self._program)

    def put_dressing(self, batch: SpriteBatch, lens: Camera) -> None:
        for block in blocks_of(_visible_rect(lens, OVERHANG)):
            batch.again(self._block(block)[0])

    def put_strokes(self, batch: SpriteBatch, lens: Camera) -> None:
        if self._ahead:  # One a frame, so that neither a door nor a moving camera has to wait for many.
            self._block(self._ahead.pop())
        for block in blocks_of(_visible_rect(lens)):
            batch.again(self._block(block)[1])

    def put_water(self, batch: SpriteBatch, lens: Camera) -> None:
        """Water, over whoever is in it."""
        near = self._outline.pieces(_visible_rect(lens)) if self._wet else ()
        for shape, piece in {id(each[0]): each for each in near}.values():
            if shape.material == "water" and not shape.tiled:
                depths = sub_sprite(self._library["ground/depths"], 0.1, 0.05, 0.9, 0.95)
                columns = max(1, min(200, round((piece.right - piece.left) * 4))) if piece.edges else 1
                step = (piece.right - piece.left) / columns
                for left in (piece.left + step * column for column in range(columns)):
                    bottom, top = piece.heights(left, left + step)
                    batch.add_stretched(depths, (left, bottom, left + step, top), WATER, 0.8)

    def _block(self, block: BlockCoord) -> tuple[bytes, bytes]:
        """Its dressing and its strokes."""
        if block not in self._painted:
            edges = list(self._outline.edges(block))
            for edge in edges:
                self._stroke(edge)
            strokes = self._brush.take()
            if self.mood:
                for edge in edges:
                    add_dressing(self._brush, self._library, self._outline, self.mood, edge)
            self._painted[block] = self._brush.take(), strokes
        return self._painted[block]

    def _stroke(self, edge: TerrainEdge) -> None:
        material, x, y, angle, length = edge
        brush, library, dice = self._brush, self._library, random.Random(hash((x, y)))
        upward, wide = abs(angle) < 60, length * dice.choice((-1, 1))
        if material == "one_way" and upward:
            brush.add(library["ground/plank"], x, y, angle, length)
        elif material == "water" and upward:
            brush.add(library["ground/ripple"], x, y, angle, wide)
        elif material == "hazard":
            self._thorns(x, y, angle, length, dice)
        elif material == "solid":
            brush.add(library[f"ground/edge{dice.randrange(4)}"], x, y, angle, wide)
            if upward and not self._outline.holds(x, y + 0.3, "hazard", "water"):
                turf = tint_of(self._soil.turf)
                brush.add(library[f"ground/turf{dice.randrange(4)}"], x, y, angle, wide, tint=turf)
                if dice.random() < self._soil.grass:
                    across = dice.uniform(-0.2, 0.2) * (not angle)
                    brush.add(library[f"ground/grass{dice.randrange(4)}"], x + across, y, angle, tint=turf)

    def _thorns(self, x: float, y: float, angle: float, length: float, dice: random.Random) -> None:
        """Their tips reach the edge, from as deep in the hazard as it goes."""
        in_x, in_y = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
        depth = 0.25
        while depth < 1.5 and self._outline.holds(x + in_x * (depth + 0.1), y + in_y * (depth + 0.1), "hazard"):
            depth += 0.25
        rooted = self._outline.holds(x + in_x * (depth + 0.15), y + in_y * (depth + 0.15), "solid")
        depth = depth if rooted else min(depth, 0.6)
        wide = length * dice.choice((-1, 1))
        self._brush.add(self._library["ground/thorns"], x + in_x * depth, y + in_y * depth, angle, wide, depth * 1.05)
