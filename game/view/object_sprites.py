"""Adds the sprites of level objects: doors, save points, signs, pickups, platforms, traps and coins."""

import math
from collections.abc import Iterable

from game.schema.declare import DT, ticks
from game.schema.level import LevelObject
from game.sim.arena import action_of, action_targets, raised_hazards
from game.sim.context import TickContext
from game.sim.objects.arena import Platform
from game.sim.objects.door import door_surface
from game.sim.objects.progression import remaining_pickups
from game.sim.physics.shapes import Rect, overlap
from game.view.mechanism_sprites import SELF_DRAWN
from game.view.sprite_batch import ASH, DANGER, GOLD, WHITE, SpriteBatch, rect_around
from game.view.terrain_renderer import add_planks, add_row, add_slabs
from game.view.texture_cache import TextureCache

DOOR_SIZE = 1.6, 3.0  # The opening of the gate as it is painted, in tiles.


def add_static_objects(batch: SpriteBatch, textures: TextureCache, tick: TickContext, clock: float) -> None:
    """Adds doors, signs, save points and pickups, but none that a secret still hides."""
    covers = [obj.rect for obj in tick.with_hook("looks_solid") if obj.props.looks_solid()]

    def in_view(objects: Iterable[LevelObject]) -> list[LevelObject]:
        return [obj for obj in objects if not any(overlap(obj.rect, cover) for cover in covers)]

    glow = textures["effects/glow"]
    bob = math.sin(clock * 2.5)
    for door in in_view(tick.present("door")):
        shut = tick.are_doors_shut
        if door_surface(door, tick) != "wall":  # A way up or down has no gate.
            add_row(batch, textures["things/bars" if shut else "effects/glow"], door.rect, pitch=DOOR_SIZE[0])
            continue
        scale_x, scale_y = max(0.8, min(1.5, door.width / DOOR_SIZE[0])), max(0.8, min(1.4, door.height / DOOR_SIZE[1]))
        batch.add_stretched(glow, rect_around(door.x, door.y + 1.3 * scale_y, 1.4 * scale_x, 2 * scale_y), WHITE, 0.9)
        for name in ("bars", "door") if shut else ("door",):
            batch.add(textures[f"things/{name}"], door.x, door.y, 0, scale_x, scale_y)
    for sign in in_view(tick.present("sign")):
        batch.add(textures["things/sign"], sign.x, sign.y)
    for save_point in in_view(tick.present("save_point")):
        home = tick.progress.home
        lit = (home.level, home.name) == (tick.world.level, save_point.place_name)
        reach = (2.0 if lit else 0.9) + bob * 0.08
        batch.add_stretched(glow, rect_around(save_point.x, save_point.y + 1.25, reach, reach), GOLD, 0.8)
        batch.add(textures["things/save_point"], save_point.x, save_point.y)
        batch.add(
            textures["things/flame"], save_point.x, save_point.y + 1.22, bob * 5, scale_y=1 + 0.1 * math.sin(clock * 11)
        )
    for pickup in in_view(remaining_pickups(tick)):
        y = pickup.y + max(0.7, pickup.height / 2) + bob * 0.1
        batch.add_stretched(glow, rect_around(pickup.x, y, 1.2, 1.2), GOLD, 0.7)
        batch.add(textures["things/pickup"], pickup.x, y, bob * 6)


def add_coins(batch: SpriteBatch, textures: TextureCache, tick: TickContext) -> None:
    if (dropped := tick.progress.dropped_geo) and dropped.level == tick.world.level:
        pulse = 1 + 0.05 * math.sin(tick.world.clock * 0.08)
        batch.add(textures["things/dropped_geo"], dropped.x, dropped.y, 0, pulse, pulse)
    for index, coin in enumerate(tick.world.coins):
        hop = abs(math.sin(coin.clock * 0.13)) * 0.7 * 0.96**coin.clock
        batch.add(
            textures["things/coin"], coin.x, coin.y + hop, scale_x=0.65 + 0.35 * math.cos(coin.clock * 0.2 + index)
        )


def _add_platform(batch: SpriteBatch, textures: TextureCache, rect: Rect, one_way: bool, alpha: float = 1.0) -> None:
    if one_way:
        add_planks(batch, textures, rect, alpha)
    else:
        add_slabs(batch, textures, rect, alpha)


def add_platforms(batch: SpriteBatch, textures: TextureCache, tick: TickContext, tick_fraction: float) -> None:
    tick_offset = 0.0 if tick.state.frozen else tick_fraction - 1
    for collider in tick.space.platforms:
        if (obj := tick.level.by_id.get(collider.object_id)) and obj.props.type in SELF_DRAWN:
            continue
        dx, dy = collider.dx * tick_offset, collider.dy * tick_offset
        rect = collider.left + dx, collider.bottom + dy, collider.right + dx, collider.top + dy
        _add_platform(batch, textures, rect, collider.material == "one_way")


def add_warning(
    batch: SpriteBatch, textures: TextureCache, rect: Rect, progress: float, tint: tuple[float, float, float]
) -> None:
    """Marks a rectangle that is about to hurt. The mark fills from the ground as `progress` goes from 0 to 1."""
    left, bottom, right, top = rect
    pulse = 0.75 + 0.25 * math.sin(progress * progress * 30)
    batch.add_stretched(textures.fill, rect, tint, 0.1)
    batch.add_stretched(textures["effects/fade"], (left, bottom, right, bottom + (top - bottom) * progress), tint, 0.6)
    add_row(batch, textures["things/hatching"], (left, bottom, right, min(top, bottom + 0.45)), tint, pulse, pitch=0.8)
    for x in (left, right):
        batch.add_stretched(textures["effects/fade"], (x - 0.04, bottom, x + 0.04, top + 0.4), tint, pulse)


def add_hazards(batch: SpriteBatch, textures: TextureCache, tick: TickContext, clock: float) -> None:
    """Adds traps, raised hazards, and the warnings of arena events that have not begun."""
    thorns = textures["ground/thorns"]
    for trap in tick.present("trap"):
        left, bottom, right, _ = trap.rect
        add_row(batch, thorns, (left, bottom, right, bottom + 0.16), alpha=0.5)
    for collider in tick.space.traps:
        add_row(batch, thorns, collider.rect)
    for _, _, level_object in raised_hazards(tick.world, tick.content, tick.level):
        left, bottom, right, top = rect = level_object.rect
        if level_object.props.type == "trap":
            add_row(batch, thorns, rect)
        else:
            batch.add_stretched(textures["effects/fade"], (left, bottom, right, top + 0.8), DANGER, 0.6)
            for phase, inset in ((0, 0.0), (2, 0.3)):
                flames = left + inset, bottom - 0.1, right - inset, top + 0.15 + 0.12 * math.sin(clock * 13 + phase)
                add_row(batch, textures["looks/flame"], flames, DANGER, 0.9, pitch=0.6)
    for active_event in tick.world.actions:
        pending = None if active_event.begun else tick.content.action_calls.get(active_event.key)
        for level_object in action_targets(pending, tick.level, tick.content) if pending else ():
            assert pending
            progress = active_event.clock / max(1, ticks(pending.delay))
            action = action_of(pending, tick.content)
            if action.switches and isinstance(level_object.props, Platform):
                _add_platform(batch, textures, level_object.rect, level_object.props.one_way, 0.15 + 0.3 * progress)
            elif action.switches is False and isinstance(level_object.props, Platform):
                blink = 0.6 + 0.4 * math.sin(active_event.clock * DT * 25)
                add_row(batch, textures["things/hatching"], level_object.rect, ASH, blink, pitch=0.6)
            elif action.hurts:
                add_warning(batch, textures, level_object.rect, progress, DANGER)
