"""Shows that a charged move is building, and that it is ready."""

import math

from game.schema.declare import ticks
from game.sim.context import TickContext
from game.sim.player.moves import candidates
from game.view.rig_renderer import DrawnActor
from game.view.sprite_batch import WHITE, SpriteBatch, rect_around, tint_of
from game.view.texture_cache import TextureCache

TAP_SHARE = 0.3  # A hold shows nothing until this much of the charge has passed, so a plain press shows nothing.
SPARKS = 8


def charge_share(tick: TickContext) -> float:
    """From 0 to 1: how near a held button is to the soonest charged move that letting go could start."""
    shares = [0.0]
    for button, held in tick.player.held_for.items():
        releases = tick.moveset.by_input.get((button, "release"), []) if held > 0 else []
        for candidate in candidates(tick.player_context(), releases) if releases else ():
            if (wanted := candidate.definition.move.input) and ticks(wanted.charge):
                shares.append(min(1.0, held / ticks(wanted.charge)))
    return max(shares)


def add_charge_glow(
    batch: SpriteBatch, textures: TextureCache, tick: TickContext, drawn: DrawnActor, clock: float
) -> None:
    """Sparks and a ring close in on the player. When the move is ready the ring holds, with stars that circle."""
    share = (charge_share(tick) - TAP_SHARE) / (1 - TAP_SHARE)
    if share <= 0:
        return
    x, y, tint = drawn.x, drawn.y + drawn.actor.height / 2, tint_of(tick.form.accent)
    radius = 1.25 + 1.3 * (1 - share) if share < 1 else 1.3 + 0.06 * math.sin(clock * 16)
    batch.add_stretched(textures["effects/glow"], rect_around(x, y, 2, 2), tint if share < 1 else WHITE, share * 0.9)
    ring = textures["effects/whirl"]
    batch.add_stretched(textures["effects/halo"], rect_around(x, y, radius * 1.25, radius * 1.25), tint, share * 0.8)
    if share == 1:
        scale_x, scale_y = 2 * radius / ring.width, 2 * radius / ring.height
        batch.add(ring, x, y, clock * 420, scale_x, scale_y, tint)
    for spark in range(SPARKS if share < 1 else 3):
        turn = spark * math.tau / SPARKS + share if share < 1 else spark * math.tau / 3 - clock * 4
        out = radius * (1.3 - (clock * 2.5 + spark * 0.37) % 1 * 0.7) if share < 1 else radius
        place = x + out * math.cos(turn), y + out * math.sin(turn)
        if share < 1:
            batch.add(textures["effects/drop"], *place, math.degrees(turn) + 180, 0.9, 0.5, tint, share)
        else:
            batch.add(textures["effects/star"], *place, 0, 0.38, 0.38, tint)
