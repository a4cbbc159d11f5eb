"""Adds the sprites of a level's `scenery` and `light` objects, and of its mood's foreground."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.schema.level import LevelObject
from game.schema.moods import Mood
from game.sim import conditions
from game.sim.context import TickContext
from game.sim.physics.shapes import Rect, overlap
from game.view.sprite_batch import ASH, INK, Sprite, SpriteBatch, Tint, blend, sub_sprite, tint_of
from game.view.terrain_outline import TerrainOutline
from game.view.texture_cache import TextureCache

if TYPE_CHECKING:
    from game.view.actor_renderer import RenderFrame

HAZE = 0.4  # Scenery is tinted this far from the mood's ink colour toward its paper colour.
FLATNESS = 0.06  # The share of its own shading that it loses, which keeps its blacks lighter than the ground.
FRONT_ALPHA = 0.95
SEE_THROUGH_ALPHA = 0.3  # Of front scenery that covers an actor or a hazard.
FADE_DISTANCE = 1.5  # Tiles from an actor at which front scenery starts to fade.
FOREGROUND_PARALLAX = 1.6
FOREGROUND_VIEW_HEIGHT = 14.0  # Tiles. In a taller view, silhouettes are larger to match.
FOREGROUND_SLIDE = 0.7  # Tiles.
SHAFT_SLANT = 0.3  # Tiles sideways for each tile down, where the rectangle is wide enough.


def _is_shown(obj: LevelObject, tick: TickContext) -> bool:
    return not obj.props.when or conditions.holds(tick.player_context(), obj.props.when)


def _visible_scenery(textures: TextureCache, frame: "RenderFrame", front: bool) -> Iterator[tuple[Sprite, Rect, bool]]:
    """Each one's sprite, the rectangle that the sprite covers, and whether it is flipped."""
    for obj in frame.tick.level.all("scenery"):
        if obj.props.front == front:
            sprite = textures[obj.props.sprite]
            half = obj.height * sprite.width / sprite.height / 2
            rect = obj.x - half, obj.y, obj.x + half, obj.y + obj.height
            if overlap(rect, frame.view) and _is_shown(obj, frame.tick):
                yield sprite, rect, obj.props.flipped


def _mirrored(rect: Rect, flipped: bool) -> Rect:
    left, bottom, right, top = rect
    return (right, bottom, left, top) if flipped else rect


def add_back_scenery(batch: SpriteBatch, textures: TextureCache, frame: "RenderFrame", mood: Mood | None) -> None:
    tint = blend(tint_of(mood.ink), tint_of(mood.paper), HAZE) if mood else ASH
    for sprite, rect, flipped in _visible_scenery(textures, frame, front=False):
        batch.add_stretched(sprite, _mirrored(rect, flipped), tint, solid=FLATNESS)


def add_front_scenery(
    batch: SpriteBatch, textures: TextureCache, frame: "RenderFrame", mood: Mood | None, outline: TerrainOutline
) -> None:
    tint = _front_tint(mood)
    for sprite, rect, flipped in _visible_scenery(textures, frame, front=True):
        batch.add_stretched(sprite, _mirrored(rect, flipped), tint, _front_alpha(rect, frame, outline), solid=1.0)


def add_foreground(
    batch: SpriteBatch, textures: TextureCache, frame: "RenderFrame", mood: Mood, outline: TerrainOutline
) -> None:
    """Adds the mood's silhouettes along the screen's edges. They slide out as the view leaves the level's."""
    left, bottom, right, top = frame.view
    middle, size = (left + right) / 2, (top - bottom) / FOREGROUND_VIEW_HEIGHT
    travelled, reach = middle * FOREGROUND_PARALLAX, (right - left) / size / 2 + 5
    tint = _front_tint(mood)
    for index, silhouette in enumerate(mood.foreground):
        sprite, every = textures[f"foreground/{silhouette.id}"], silhouette.every
        away = max(0.0, frame.tick.level.height - top) if silhouette.on == "top" else min(0.0, -bottom)
        edge = (top if silhouette.on == "top" else bottom) + math.tanh(away / 8) * FOREGROUND_SLIDE * size
        for slot in range(math.floor((travelled - reach) / every), math.floor((travelled + reach) / every) + 1):
            chance = (slot * 0.618 + index * 0.41 + frame.tick.level.width * 0.13) % 1
            x, scale = middle + ((slot + chance) * every - travelled) * size, size * (0.85 + chance * 7 % 1 * 0.35)
            half, low = sprite.width * scale / 2, edge + sprite.bottom * scale
            rect = x - half, low, x + half, low + sprite.height * scale
            if overlap(rect, frame.view):
                batch.add_stretched(sprite, _mirrored(rect, slot % 2 == 1), tint, _front_alpha(rect, frame, outline), 1)


def _front_tint(mood: Mood | None) -> Tint:
    return blend(tint_of(mood.ink), (0.0, 0.0, 0.0), 0.8) if mood else INK


def _front_alpha(rect: Rect, frame: "RenderFrame", outline: TerrainOutline) -> float:
    """How opaque something in front of the actors may be. It fades near one, a hazard or a plank."""
    left, bottom, right, top = rect
    near = left - FADE_DISTANCE, bottom - FADE_DISTANCE, right + FADE_DISTANCE, top + FADE_DISTANCE
    bodies = [it.rect for _, it in outline.shapes_near(near) if it.material in ("hazard", "one_way")]
    bodies += (drawn.actor.rect for drawn in frame.drawn_actors.values())
    gap = min(max(left - east, west - right, bottom - north, south - top) for west, south, east, north in bodies)
    return SEE_THROUGH_ALPHA + (FRONT_ALPHA - SEE_THROUGH_ALPHA) * max(0.0, min(1.0, gap / FADE_DISTANCE))


def add_lights(batch: SpriteBatch, textures: TextureCache, frame: "RenderFrame") -> None:
    for light in frame.tick.level.all("light"):
        if overlap(light.rect, frame.view) and _is_shown(light, frame.tick):
            glow = textures["effects/glow"]
            if light.props.shape == "shaft":
                _add_shaft(batch, glow, light, frame.clock)
            else:
                flicker = 0.7 + 0.04 * math.sin(frame.clock * 2.3 + light.id)
                batch.add_stretched(glow, light.rect, tint_of(light.props.colour), flicker)


def _add_shaft(batch: SpriteBatch, glow: Sprite, light: LevelObject, clock: float) -> None:
    """Each ray is the glow drawn out: its upper half is short, and its lower half reaches the rectangle's bottom."""
    left, bottom, _, top = light.rect
    tint = tint_of(light.props.colour)
    slant = min(SHAFT_SLANT, light.width / light.height / 2)
    span = light.width - slant * light.height
    brightest = top - light.height * 0.12
    halves = (sub_sprite(glow, bottom=0.5), brightest, top), (sub_sprite(glow, top=0.5), bottom, brightest)
    count = max(3, min(12, round(span * 1.2)))
    for ray in range(count + 1):
        width = span * (0.8 + (ray * 0.618 + light.id * 0.3) % 1) / count if ray else span  # The first is a haze.
        start = left + (span - width) * ((ray - 0.5) / count)
        alpha = 0.6 + 0.25 * math.sin(clock * 0.6 + ray * 2.4) if ray else 0.5
        for half, low, high in halves:
            x = start + slant * (top - low)
            batch.add_slanted(half, (x, low, x + width, high), -slant * (high - low), tint, alpha)
