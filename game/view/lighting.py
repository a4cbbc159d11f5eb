"""A mood's gloom, which darkens the backdrop and the scenery away from the player, and never an actor or a hazard."""

from typing import NamedTuple

from game.schema.moods import Mood
from game.sim.physics.shapes import Rect
from game.view.sprite_batch import SpriteBatch, Tint, rect_around, tint_of
from game.view.texture_cache import TextureCache

GLOW_SHARE = 0.4  # Of the light's radius, which has its colour.


class Gloom(NamedTuple):
    """The uniforms of the same names, for the shaders of the backdrop and of sprites."""

    lamp: tuple[float, float, float, float]  # The light's middle, and 1 over its radii, where the view is -1 to 1.
    gloom: Tint  # The share of red, green and blue that is lost beyond it.


NO_GLOOM = Gloom((0.0, 0.0, 0.0, 0.0), (0.0, 0.0, 0.0))


def absorbed(mood: Mood, strength: float) -> Tint:
    """Shadows take on the hue of the mood's ink."""
    ink = tint_of(mood.ink)
    red, green, blue = (strength * (1 - 0.35 * (part / (max(ink) or 1)) ** 2) for part in ink)
    return red, green, blue


def gloom_around(x: float, y: float, mood: Mood | None, view: Rect) -> Gloom:
    if mood is None or not mood.light.gloom:
        return NO_GLOOM
    left, bottom, right, top = view
    half_width, half_height, radius = (right - left) / 2, (top - bottom) / 2, mood.light.radius
    lamp = (x - left) / half_width - 1, (y - bottom) / half_height - 1, half_width / radius, half_height / radius
    return Gloom(lamp, absorbed(mood, mood.light.gloom))


def add_player_light(batch: SpriteBatch, textures: TextureCache, x: float, y: float, mood: Mood | None) -> None:
    if mood and mood.light.gloom:
        reach = mood.light.radius * GLOW_SHARE
        glow = textures["effects/glow"]
        batch.add_stretched(glow, rect_around(x, y, reach, reach), tint_of(mood.light.colour), mood.light.gloom * 0.6)
