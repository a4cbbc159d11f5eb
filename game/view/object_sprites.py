"""Draws what stands in a level: doors, save points, signs, pickups, platforms, traps and coins."""

import math

from game.schema.declare import DT, ticks
from game.sim.arena import event_targets, raised_hazards
from game.sim.context import TickContext
from game.sim.objects.arena import Platform
from game.sim.objects.progression import remaining_pickups
from game.sim.physics.shapes import Rect
from game.view.sprite_batch import ASH, DANGER, GOLD, WHITE, SpriteBatch, rect_around
from game.view.terrain_renderer import add_planks, add_row
from game.view.texture_cache import TextureCache

DOOR_SIZE = 1.6, 3.0  # The opening of the gate as it is painted, in tiles.


def add_static_objects(batch: SpriteBatch, library: TextureCache, tick: TickContext, clock: float) -> None:
    level, glow, bob = tick.level, library["effects/glow"], math.sin(clock * 2.5)
    for door in level.all("door"):
        shut = tick.in_boss_fight
        if door.width > door.height * 1.5:  # A way up or down has no gate.
            add_row(batch, library["things/bars" if shut else "effects/glow"], door.rect, pitch=DOOR_SIZE[0])
            continue
        wide, tall = max(0.8, min(1.5, door.width / DOOR_SIZE[0])), max(0.8, min(1.4, door.height / DOOR_SIZE[1]))
        batch.add_stretched(glow, rect_around(door.x, door.y + 1.3 * tall, 1.4 * wide, 2 * tall), WHITE, 0.9)
        for name in ("bars", "door") if shut else ("door",):
            batch.add(library[f"things/{name}"], door.x, door.y, 0, wide, tall)
    for sign in level.all("sign"):
        batch.add(library["things/sign"], sign.x, sign.y)
    for shrine in level.all("save_point"):
        home = tick.progress.home
        lit = (home.level, home.name) == (tick.world.level, shrine.place_name)
        reach = (2.0 if lit else 0.9) + bob * 0.08
        batch.add_stretched(glow, rect_around(shrine.x, shrine.y + 1.25, reach, reach), GOLD, 0.8)
        batch.add(library["things/save_point"], shrine.x, shrine.y)
        batch.add(library["things/flame"], shrine.x, shrine.y + 1.22, bob * 5, tall=1 + 0.1 * math.sin(clock * 11))
    for thing in remaining_pickups(tick):
        y = thing.y + max(0.7, thing.height / 2) + bob * 0.1
        batch.add_stretched(glow, rect_around(thing.x, y, 1.2, 1.2), GOLD, 0.7)
        batch.add(library["things/pickup"], thing.x, y, bob * 6)


def add_coins(batch: SpriteBatch, library: TextureCache, tick: TickContext) -> None:
    for index, coin in enumerate(tick.world.coins):
        hop = abs(math.sin(coin.clock * 0.13)) * 0.7 * 0.96**coin.clock
        batch.add(library["things/coin"], coin.x, coin.y + hop, wide=0.65 + 0.35 * math.cos(coin.clock * 0.2 + index))


def _add_platform(batch: SpriteBatch, library: TextureCache, rect: Rect, one_way: bool, alpha: float = 1.0) -> None:
    if one_way:
        add_planks(batch, library, rect, alpha)
        return
    left, bottom, right, top = rect
    courses = max(1, min(40, round(top - bottom)))
    step = (top - bottom) / courses
    for low in (bottom + step * course for course in range(courses)):
        add_row(batch, library["ground/slab"], (left, low - 0.03, right, low + step + 0.03), alpha=alpha)


def add_platforms(batch: SpriteBatch, library: TextureCache, tick: TickContext, between: float) -> None:
    back = 0.0 if tick.state.frozen else between - 1
    for piece in tick.space.platforms:
        dx, dy = piece.dx * back, piece.dy * back
        rect = piece.left + dx, piece.bottom + dy, piece.right + dx, piece.top + dy
        _add_platform(batch, library, rect, piece.material == "one_way")


def add_warning(
    batch: SpriteBatch, library: TextureCache, rect: Rect, progress: float, tint: tuple[float, float, float]
) -> None:
    """Marks a place that will hurt. It fills from the ground as the time runs out."""
    left, bottom, right, top = rect
    beat = 0.75 + 0.25 * math.sin(progress * progress * 30)
    batch.add_stretched(library.fill, rect, tint, 0.1)
    batch.add_stretched(library["effects/fade"], (left, bottom, right, bottom + (top - bottom) * progress), tint, 0.6)
    add_row(batch, library["things/hatching"], (left, bottom, right, min(top, bottom + 0.45)), tint, beat, pitch=0.8)
    for x in (left, right):
        batch.add_stretched(library["effects/fade"], (x - 0.04, bottom, x + 0.04, top + 0.4), tint, beat)


def add_hazards(batch: SpriteBatch, library: TextureCache, tick: TickContext, clock: float) -> None:
    """Traps at rest, hazards that are raised, and the warnings of arena events that are still to come."""
    scene, thorns = tick, library["ground/thorns"]
    for trap in scene.level.all("trap"):
        left, bottom, right, _ = trap.rect
        add_row(batch, thorns, (left, bottom, right, bottom + 0.16), alpha=0.5)
    for piece in scene.space.traps:
        add_row(batch, thorns, piece.rect)
    for _, event, thing in raised_hazards(scene.world, scene.content, scene.level):
        left, bottom, right, top = rect = thing.rect
        if event.action == "activate_hazard":
            add_row(batch, thorns, rect)
        else:
            batch.add_stretched(library["effects/fade"], (left, bottom, right, top + 0.8), DANGER, 0.6)
            for phase, inset in ((0, 0.0), (2, 0.3)):
                tongues = left + inset, bottom - 0.1, right - inset, top + 0.15 + 0.12 * math.sin(clock * 13 + phase)
                add_row(batch, library["looks/flame"], tongues, DANGER, 0.9, pitch=0.6)
    for change in scene.world.arena_events:
        coming = None if change.begun else scene.content.arena_events.get(change.key)
        for thing in event_targets(coming, scene.level) if coming else ():
            assert coming
            progress = change.clock / max(1, ticks(coming.delay))
            if coming.action == "spawn_platform" and isinstance(thing.props, Platform):
                _add_platform(batch, library, thing.rect, thing.props.one_way, 0.15 + 0.3 * progress)
            elif coming.action == "destroy_platform":
                blink = 0.6 + 0.4 * math.sin(change.clock * DT * 25)
                add_row(batch, library["things/hatching"], thing.rect, ASH, blink, pitch=0.6)
            elif coming.action != "deactivate_hazard":
                add_warning(batch, library, thing.rect, progress, DANGER)
