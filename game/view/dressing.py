"""Strews a mood's plants and relics along a level's edges, the same way every time, and props up its planks."""

import random

from game.schema.moods import Mood
from game.sim.physics.shapes import Rect, overlap
from game.view.sprite_batch import SpriteBatch, rect_around, tint_of
from game.view.terrain_outline import TerrainEdge, TerrainOutline
from game.view.texture_cache import TextureCache

KEPT_CLEAR = ("door", "sign", "save_point", "pickup")
MIN_SPACING = 1.6  # Tiles.
HAZE = 0.42  # The share of a mood's paper, beside its ink, in the light that dressing is seen by.


def add_dressing(
    batch: SpriteBatch, library: TextureCache, outline: TerrainOutline, mood: Mood, edge: TerrainEdge
) -> None:
    if edge.material == "one_way" and not edge.angle:
        _add_plank_supports(batch, library, outline, edge)
    side = _surface_of(outline, edge)
    red, green, blue = (
        ink + (paper - ink) * HAZE for ink, paper in zip(tint_of(mood.ink), tint_of(mood.paper), strict=True)
    )
    along, across = (edge.y, edge.x) if side == "wall" else (edge.x, edge.y)
    taken: list[float] = []
    for each in (each for each in mood.dressing if each.on == side):
        stretch = along // each.every  # Each stretch of each floor has one spot, and those listed first come first.
        dice = random.Random(f"{each.id} {stretch} {round(across)}")
        spot = (stretch + dice.uniform(0.15, 0.85)) * each.every
        crowded, taken = any(abs(spot - other) < MIN_SPACING for other in taken), [*taken, spot]
        if abs(spot - along) < edge.length / 2 and not crowded:
            sprite, size = library[f"dressing/{each.id}"], dice.uniform(0.85, 1.15)
            facing = (1 if edge.angle < 0 else -1) if side == "wall" else dice.choice((-1, 1))
            x, y = edge.x + facing * (sprite.left + sprite.width / 2), edge.y + sprite.bottom + sprite.height / 2
            footed = side != "floor" or all(
                outline.holds(edge.x + way * min(1.4, sprite.width / 2), edge.y - 0.1, "solid") for way in (-1, 1)
            )
            if footed and _is_clear(outline, rect_around(x, y, sprite.width * 0.35, sprite.height * 0.35)):
                batch.add(sprite, edge.x, edge.y, 0, facing * size, size, (red, green, blue))


def _surface_of(outline: TerrainOutline, edge: TerrainEdge) -> str | None:
    if edge.material == "water" and not edge.angle:
        return "water"
    if edge.material != "solid":
        return None
    if not edge.angle:
        return "bed" if outline.holds(edge.x, edge.y + 0.3, "water") else "floor"
    return {90: "wall", 180: "ceiling"}.get(abs(round(edge.angle)))


def _is_clear(outline: TerrainOutline, rect: Rect) -> bool:
    """Of ground, of what hurts, and of what the player must not overlook."""
    things = (thing for kind in KEPT_CLEAR for thing in outline.level.all(kind))
    return not (
        any(piece.material != "water" and piece.touches(*rect) for _, piece in outline.pieces(rect))
        or any(overlap(rect, rect_around(thing.x, thing.y + 1, 1, 1)) for thing in things)
    )


def _add_plank_supports(batch: SpriteBatch, library: TextureCache, outline: TerrainOutline, edge: TerrainEdge) -> None:
    """The free end of a run of planks stands on a stilt if ground is near below, and else hangs from a rope."""
    for way in (-1, 1):
        if not outline.holds(edge.x + way * edge.length, edge.y - 0.05, "one_way", "solid"):
            grounded = any(outline.holds(edge.x, edge.y - drop, "solid", "water") for drop in (1, 2, 3, 4))
            batch.add(library["ground/stilt" if grounded else "ground/rope"], edge.x, edge.y - 0.1, 0, way)
