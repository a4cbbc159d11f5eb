"""Draws a level's untiled shapes as ink terrain, in the colours of the level's mood."""

import math
import random
from array import array
from itertools import pairwise
from typing import NamedTuple

from arcade import ArcadeContext, gl

from game.schema.moods import GroundStyle, Mood
from game.sim.physics.shapes import Collider, Rect
from game.view.camera import Camera
from game.view.dressing import add_dressing
from game.view.edging import EdgeShaper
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


class BlockSprites(NamedTuple):
    """The packed sprites of one block, from back to front. The ground's fill goes over the first."""

    dressing: bytes
    stones: bytes
    strokes: bytes


def add_row(
    batch: SpriteBatch, sprite: Sprite, rect: Rect, tint: Tint = NO_TINT, alpha: float = 1.0, pitch: float = 1.0
) -> None:
    """Fills a rectangle with copies of a sprite side by side, each about `pitch` wide."""
    left, bottom, right, top = rect
    count = max(1, min(400, round((right - left) / pitch)))
    step = (right - left) / count
    for index in range(count):
        batch.add_stretched(
            sprite, (left + step * (index - 0.04), bottom, left + step * (index + 1.04), top), tint, alpha
        )


def add_planks(batch: SpriteBatch, textures: TextureCache, rect: Rect, alpha: float = 1.0) -> None:
    add_row(batch, textures["ground/plank"], (rect[0], rect[3] - 0.5, rect[2], rect[3] + 0.03), alpha=alpha)


def add_slabs(batch: SpriteBatch, textures: TextureCache, rect: Rect, alpha: float = 1.0) -> None:
    left, bottom, right, top = rect
    rows = max(1, min(40, round(top - bottom)))
    step = (top - bottom) / rows
    for low in (bottom + step * row for row in range(rows)):
        add_row(batch, textures["ground/slab"], (left, low - 0.03, right, low + step + 0.03), alpha=alpha)


def _visible_rect(camera: Camera, margin: float = 1.0) -> Rect:
    left, bottom, right, top = camera.view
    near = (camera.width / BLOCK_SIZE + 1) * (camera.height / BLOCK_SIZE + 1) <= MAX_BLOCKS
    return (left - margin, bottom - margin, right + margin, top + margin) if near else (0, 0, -1, -1)


class TerrainRenderer:
    def __init__(self, gl_context: ArcadeContext, textures: TextureCache) -> None:
        self._gl_context = gl_context
        self._textures = textures
        self._batch = SpriteBatch(gl_context)
        self._program = gl_context.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)

    def set_level(self, outline: TerrainOutline, mood: Mood | None) -> None:
        """Sets the level and mood to draw, and drops all cached sprites."""
        self._outline = outline
        self.mood = mood
        self._style = mood.ground if mood else GroundStyle()
        self._block_sprites: dict[BlockCoord, BlockSprites] = {}
        self._water_sprites: dict[int, bytes] = {}  # By the identity of a shape.
        self._program["colour"] = tint_of(self._style.colour)
        self._has_water = any(shape.material == "water" for shape in outline.level.shapes)
        corners = array("f", [0.0] * 6)  # A buffer may not be empty.
        for shape in outline.level.shapes:
            if shape.material == "solid" and not shape.drawn_by_map:
                for second, third in pairwise(shape.points[1:]):
                    corners.extend((*shape.points[0], *second, *third))
        self._fill_geometry = self._gl_context.geometry(
            [gl.BufferDescription(self._gl_context.buffer(data=corners), "2f", ["place"])]
        )
        self._blocks_to_prepare = blocks_of((0, 0, outline.level.width, outline.level.height))

    def draw_fill(self, view: Rect) -> None:
        self._program["view"] = view
        self._textures.backdrop(self._style.image).use(0)
        self._gl_context.disable(self._gl_context.BLEND)  # type: ignore[no-untyped-call]
        self._fill_geometry.render(self._program)

    def add_dressing(self, batch: SpriteBatch, camera: Camera) -> None:
        for block in blocks_of(_visible_rect(camera, OVERHANG)):
            batch.add_packed(self._sprites_of_block(block).dressing)

    def add_stones(self, batch: SpriteBatch, camera: Camera) -> None:
        for block in blocks_of(_visible_rect(camera, 2.0)) if self._style.edging != "none" else ():
            batch.add_packed(self._sprites_of_block(block).stones)

    def add_strokes(self, batch: SpriteBatch, camera: Camera) -> None:
        if self._blocks_to_prepare:  # One block a frame, so that neither a door nor a moving camera waits for many.
            self._sprites_of_block(self._blocks_to_prepare.pop())
        for block in blocks_of(_visible_rect(camera)):
            batch.add_packed(self._sprites_of_block(block).strokes)

    def add_water(self, batch: SpriteBatch, camera: Camera) -> None:
        """Adds the visible water. Call this after the actors are added, so that it covers swimmers."""
        near = self._outline.shapes_near(_visible_rect(camera)) if self._has_water else ()
        for shape, collider in {id(pair[0]): pair for pair in near}.values():
            if shape.material == "water" and not shape.drawn_by_map:
                if id(shape) not in self._water_sprites:
                    self._water_sprites[id(shape)] = self._packed_water(collider)
                batch.add_packed(self._water_sprites[id(shape)])

    def _packed_water(self, water: Collider) -> bytes:
        """Columns of water, with gaps where ground stands in it."""
        depths = sub_sprite(self._textures["ground/depths"], 0.1, 0.05, 0.9, 0.95)
        near = self._outline.shapes_near(water.rect)
        solids = list({id(it): it for _, it in near if it.material == "solid" and it.touches(*water.rect)}.values())
        cuts = {side for it in (water, *solids) for side in (it.left, it.right)}
        for slope in (it for it in (water, *solids) if it.edges):
            columns = max(1, min(400, round((slope.right - slope.left) * 8)))
            cuts |= {slope.left + (slope.right - slope.left) * column / columns for column in range(columns)}
        for left, right in pairwise(sorted(cut for cut in cuts if water.left <= cut <= water.right)):
            bottom, top = water.heights(left, right)
            middle, low = (left + right) / 2, bottom
            ground = sorted(it.heights(middle, middle) for it in solids if it.left < middle < it.right)
            for start, end in (*ground, (top, top)):
                if (high := min(start, top)) > low:
                    part = sub_sprite(depths, 0, (low - bottom) / (top - bottom), 1, (high - bottom) / (top - bottom))
                    self._batch.add_stretched(part, (left, low, right, high), WATER, 0.8)
                low = max(low, end)
        return self._batch.take_packed()

    def _sprites_of_block(self, block: BlockCoord) -> BlockSprites:
        """They are built on first use."""
        if block not in self._block_sprites:
            edges = list(self._outline.edges(block))
            batch, mood = self._batch, self.mood
            shapers = []
            if mood:
                for edge in edges:
                    add_dressing(batch, self._textures, self._outline, mood, edge)
                    if edge.material == "solid" and mood.ground.edging != "none":
                        shapers.append(EdgeShaper(self._textures, self._outline, mood, edge))
            for shaper in shapers:
                shaper.add_back_rocks(batch)
            dressing = batch.take_packed()
            for shaper in shapers:
                shaper.add_stones(batch)
            stones = batch.take_packed()
            for edge in edges:
                self._add_stroke(edge)
            for shaper in shapers:
                shaper.add_overhangs(batch)
            self._block_sprites[block] = BlockSprites(dressing, stones, batch.take_packed())
        return self._block_sprites[block]

    def _add_stroke(self, edge: TerrainEdge) -> None:
        material, x, y, angle, length = edge
        batch = self._batch
        textures = self._textures
        rng = random.Random(hash((x, y)))
        upward = abs(angle) < 60
        scale_x = length * rng.choice((-1, 1))
        if material == "one_way" and upward:
            batch.add(textures["ground/plank"], x, y, angle, length)
        elif material == "water" and upward:
            batch.add(textures["ground/ripple"], x, y, angle, scale_x)
        elif material == "hazard":
            self._add_thorns(x, y, angle, length, rng)
        elif material == "solid":
            weight = 1.0 if self._style.edging == "none" else 0.5  # Stones have ink edges of their own.
            batch.add(textures[f"ground/edge{rng.randrange(4)}"], x, y, angle, scale_x, weight)
            if upward and not self._outline.has_material_at(x, y + 0.3, "hazard", "water"):
                turf = tint_of(self._style.turf)
                depth = 1.0 if self._style.edging == "none" else 0.62 + 0.16 * math.sin(x * 0.9)
                batch.add(textures[f"ground/turf{rng.randrange(4)}"], x, y, angle, scale_x, depth, turf)
                if rng.random() < self._style.grass:
                    across = rng.uniform(-0.2, 0.2) * (not angle)
                    batch.add(textures[f"ground/grass{rng.randrange(4)}"], x + across, y, angle, tint=turf)

    def _add_thorns(self, x: float, y: float, angle: float, length: float, rng: random.Random) -> None:
        """Adds thorns that are rooted as deep as the hazard goes, with their tips at its edge."""
        in_x, in_y = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
        depth = 0.25
        while depth < 1.5 and self._outline.has_material_at(
            x + in_x * (depth + 0.1), y + in_y * (depth + 0.1), "hazard"
        ):
            depth += 0.25
        rooted = self._outline.has_material_at(x + in_x * (depth + 0.15), y + in_y * (depth + 0.15), "solid")
        depth = depth if rooted else min(depth, 0.6)
        scale_x = length * rng.choice((-1, 1))
        self._batch.add(
            self._textures["ground/thorns"], x + in_x * depth, y + in_y * depth, angle, scale_x, depth * 1.05
        )
