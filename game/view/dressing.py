"""Scatters a mood's plants and relics along a level's edges, the same way every time, and adds supports to planks."""

import random

from game.schema.moods import Mood
from game.sim.physics.shapes import Rect, overlap
from game.view.sprite_batch import SpriteBatch, blend, rect_around, tint_of
from game.view.terrain_outline import TerrainEdge, TerrainOutline
from game.view.texture_cache import TextureCache

KEPT_CLEAR = ("door", "sign", "save_point", "pickup")
MIN_SPACING = 1.6  # Tiles.
TALL = 1.7  # Tiles. Nothing taller grows in front of a level's own scenery.
HAZE = 0.42  # Dressing is tinted this far from the mood's ink colour toward its paper colour.


def add_dressing(
    batch: SpriteBatch, textures: TextureCache, outline: TerrainOutline, mood: Mood, edge: TerrainEdge
) -> None:
    if edge.material == "one_way" and not edge.angle:
        _add_plank_supports(batch, textures, outline, edge)
    surface = _surface_of(outline, edge)
    tint = blend(tint_of(mood.ink), tint_of(mood.paper), HAZE)
    along, across = (edge.y, edge.x) if surface == "wall" else (edge.x, edge.y)
    taken: list[float] = []
    for dressing in (dressing for dressing in mood.dressing if dressing.on == surface):
        segment = along // dressing.every  # One position per segment. Dressing listed earlier wins.
        rng = random.Random(f"{dressing.id} {segment} {round(across)}")
        position = (segment + rng.uniform(0.15, 0.85)) * dressing.every
        crowded = any(abs(position - other) < MIN_SPACING for other in taken)
        taken = [*taken, position]
        if abs(position - along) < edge.length / 2 and not crowded:
            sprite = textures[f"dressing/{dressing.id}"]
            size = rng.uniform(0.85, 1.15)
            facing = (1 if edge.angle < 0 else -1) if surface == "wall" else rng.choice((-1, 1))
            x, y = edge.x + facing * (sprite.left + sprite.width / 2), edge.y + sprite.bottom + sprite.height / 2
            supported = surface != "floor" or all(
                outline.has_material_at(edge.x + side * min(1.4, sprite.width / 2), edge.y - 0.1, "solid")
                for side in (-1, 1)
            )
            is_tall = sprite.height > TALL and surface == "floor"
            if is_tall and _is_before_scenery(outline, x, y):
                continue
            if supported and _is_clear(outline, rect_around(x, y, sprite.width * 0.35, sprite.height * 0.35)):
                batch.add(sprite, edge.x, edge.y, 0, facing * size, size, tint)


def _surface_of(outline: TerrainOutline, edge: TerrainEdge) -> str | None:
    if edge.material == "water" and not edge.angle:
        return "water"
    if edge.material != "solid":
        return None
    if not edge.angle:
        return "bed" if outline.has_material_at(edge.x, edge.y + 0.3, "water") else "floor"
    return {90: "wall", 180: "ceiling"}.get(abs(round(edge.angle)))


def _is_before_scenery(outline: TerrainOutline, x: float, y: float) -> bool:
    """A sprite's width is not its rectangle's, so it is taken to be about as wide as it is tall."""
    behind = (obj for obj in outline.level.all("scenery") if not obj.props.front)
    return any(abs(x - obj.x) < obj.height * 0.7 and obj.y < y < obj.y + obj.height for obj in behind)


def _is_clear(outline: TerrainOutline, rect: Rect) -> bool:
    """Whether a rectangle is clear of terrain, hazards, and objects that the player must not overlook."""
    level_objects = (level_object for kind in KEPT_CLEAR for level_object in outline.level.all(kind))
    return not (
        any(collider.material != "water" and collider.touches(*rect) for _, collider in outline.shapes_near(rect))
        or any(overlap(rect, rect_around(level_object.x, level_object.y + 1, 1, 1)) for level_object in level_objects)
    )


def _add_plank_supports(batch: SpriteBatch, textures: TextureCache, outline: TerrainOutline, edge: TerrainEdge) -> None:
    """Adds a stilt under the free end of a run of planks if ground is near below, or else a rope above it."""
    for side in (-1, 1):
        if not outline.has_material_at(edge.x + side * edge.length, edge.y - 0.05, "one_way", "solid"):
            grounded = any(outline.has_material_at(edge.x, edge.y - drop, "solid", "water") for drop in (1, 2, 3, 4))
            batch.add(textures["ground/stilt" if grounded else "ground/rope"], edge.x, edge.y - 0.1, 0, side)
