"""Shapes the edges of solid ground: stones set into it, rocks that stand behind it, and turf over its ledges."""

import math
import random

from game.schema.moods import VARIETIES, Mood
from game.view.sprite_batch import SpriteBatch, blend, tint_of
from game.view.terrain_outline import TerrainEdge, TerrainOutline
from game.view.texture_cache import TextureCache

STONE_BRIGHTNESS = 1.5  # Times the ground's colour.
BOULDER_CHANCE = 0.42
THIN_STONE = 0.45  # Tiles, in ground that is too thin for more.
WALL_BULGE = 0.18  # Tiles that a stone may stand out of a wall or a ceiling. None stands out of a floor.
BACK_HAZE = 0.36  # Rocks behind the ground are tinted this far from its colour toward the mood's paper colour.


class EdgeShaper:
    """Adds the sprites of the `edging` sheet for one edge, the same way every time."""

    def __init__(self, textures: TextureCache, outline: TerrainOutline, mood: Mood, edge: TerrainEdge) -> None:
        self._textures = textures
        self._outline = outline
        self._mood = mood
        self._edge = edge
        self._rng = random.Random(hash((edge.y, edge.x)))
        self._cos, self._sin = math.cos(math.radians(edge.angle)), math.sin(math.radians(edge.angle))
        self._surface = "floor" if self._cos > 0.5 else "ceiling" if self._cos < -0.5 else "wall"

    def _point(self, along: float, depth: float) -> tuple[float, float]:
        return (
            self._edge.x + along * self._cos + depth * self._sin,
            self._edge.y + along * self._sin - depth * self._cos,
        )

    def _is_solid(self, along: float, depth: float) -> bool:
        return self._outline.has_material_at(*self._point(along, depth), "solid")

    def _variety(self, name: str) -> str:
        return f"edging/{name}{self._rng.randrange(VARIETIES)}"

    def add_stones(self, batch: SpriteBatch) -> None:
        """Ashlar is an even course. Rock is small stones, and over them boulders where the ground has room."""
        rng, length = self._rng, self._edge.length
        if self._mood.ground.edging == "ashlar":
            is_long = self._surface == "wall" and round(self._edge.y + 0.25) % 2
            self._add_stone(batch, length * 1.03, 1.25 if is_long else 0.72)
            return
        along, depth = rng.uniform(0.8, 1.4), rng.uniform(1.1, 2.0)
        corners = ((side * along * 0.9, inward) for side in (-1, 1) for inward in (0.1, depth * 0.85))
        if rng.random() < BOULDER_CHANCE and all(self._is_solid(*corner) for corner in corners):
            self._add_stone(batch, along * 2, depth)
        else:
            self._add_stone(batch, length * 1.08, rng.uniform(0.5, 0.95))

    def _add_stone(self, batch: SpriteBatch, length: float, depth: float) -> None:
        """It stays upright, since its light is from above."""
        rng, ground = self._rng, self._mood.ground
        if depth := next((each for each in (depth, THIN_STONE) if self._is_solid(0, each - 0.05)), 0):
            inward = depth / 2 - (0.0 if self._surface == "floor" else rng.uniform(0, WALL_BULGE))
            upright = {"floor": 0, "ceiling": 180, "wall": math.copysign(90, self._sin)}[self._surface]
            wide, tall = (depth, length) if self._surface == "wall" else (length, depth)
            tint = blend((0.0, 0.0, 0.0), tint_of(ground.colour), STONE_BRIGHTNESS * rng.uniform(0.88, 1.08))
            sprite = self._textures[self._variety(f"{ground.edging}_stone")]
            batch.add(sprite, *self._point(0, inward), self._edge.angle - upright, wide, tall, tint)

    def add_back_rocks(self, batch: SpriteBatch) -> None:
        """They never reach past the end of the ground, where they would look like more of it."""
        rng, mood, (_, x, y, angle, _) = self._rng, self._mood, self._edge
        if (int(x) + int(y)) % 2 or (self._surface == "floor" and rng.random() < 0.5):
            return
        if self._is_solid(-1, 0.1) and self._is_solid(1, 0.1) and not self._is_solid(0, -2):
            tint = blend(tint_of(mood.ground.colour), tint_of(mood.paper), BACK_HAZE * rng.uniform(0.9, 1.2))
            sprite = self._textures[self._variety(f"{mood.ground.edging}_{self._surface}")]
            batch.add(sprite, x, y, angle, rng.choice((-1, 1)), 1, tint)

    def add_overhangs(self, batch: SpriteBatch) -> None:
        edge, ground = self._edge, self._mood.ground
        if (
            not edge.angle
            and ground.grass
            and not self._outline.has_material_at(edge.x, edge.y + 0.3, "hazard", "water")
        ):
            for side in (-1, 1):
                end = side * edge.length / 2
                if not self._is_solid(end + side * 0.1, 0.3):
                    sprite = self._textures[self._variety("overhang")]
                    batch.add(sprite, edge.x + end, edge.y, 0, side, 1, tint_of(ground.turf))
