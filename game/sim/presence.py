"""Which level objects are there now, and the foes that they place."""

from game.schema.level import LevelObject
from game.sim import actors, conditions
from game.sim.context import TickContext
from game.sim.events import ObjectAppeared, ObjectVanished
from game.sim.physics.shapes import SKIN, overlap
from game.sim.state.enemy import Enemy
from game.sim.state.player import progress_id


def refresh(tick: TickContext, is_arriving: bool = False) -> None:
    """Asks each object that can come and go whether it is there. A solid one waits for the player to leave it."""
    world, ctx = tick.world, tick.player_context()
    absent = []
    for obj in tick.level.with_hook.get("is_present", ()):
        was_there = obj.id not in world.absent
        is_there = conditions.holds(ctx, obj.props.when) and obj.props.is_present(obj, tick)
        if is_there and (is_arriving or not was_there) and _would_trap_player(obj, tick):
            is_there = False
        if not is_there:
            absent.append(obj.id)
        if is_there != was_there and not is_arriving:
            event = ObjectAppeared if is_there else ObjectVanished
            tick.events.append(event(obj.x, obj.y + obj.height / 2, obj.id, obj.props.type))
    if absent != world.absent:
        world.absent = absent
        tick.read_room()
        if not is_arriving:
            place_foes(tick)


def _would_trap_player(obj: LevelObject, tick: TickContext) -> bool:
    collider = obj.props.collider(obj, tick, None)
    left, bottom, right, top = tick.player.rect
    body = left + SKIN, bottom + SKIN, right - SKIN, top - SKIN
    return collider is not None and collider.material == "solid" and overlap(collider.rect, body)


def place_foes(tick: TickContext) -> None:
    """Spawns each foe whose object is new, has appeared or has been edited, and leaves all the others as they are."""
    content, level, world = tick.content, tick.level, tick.world
    world.digest = level.digest
    bosses = {start.object_id: start for start in content.boss_starts(world.level)}
    objects = [*level.with_hook.get("foe", ()), *(level.by_id[key] for key in bosses if key)]
    wanted = {obj.id: _signature(obj) for obj in objects}
    world.placed = {key: placed for key, placed in world.placed.items() if wanted.get(key) == placed}
    for foe in [foe for foe in tick.foes if foe.object_id and foe.object_id not in world.placed]:
        actors.remove_foe(tick, foe, "removed")
    for obj in (obj for obj in objects if obj.id not in world.placed and obj.id not in world.absent):
        world.placed[obj.id] = wanted[obj.id]
        kind, facing = obj.props.foe() or (obj.props.kind, 0)
        is_slain = progress_id(world.level, obj.id) in tick.progress.slain and not _is_in_wave(obj)
        is_gone = is_slain or kind in tick.progress.bosses or kind not in content.foes
        if not is_gone and (spawned := actors.spawn_foe(tick, kind, obj.x, obj.y)):
            spawned.object_id = obj.id
            spawned.facing = facing or spawned.facing
    if (implied := bosses.get(0)) and implied.kind not in tick.progress.bosses and not tick.room.bosses:
        actors.spawn_foe(tick, implied.kind, implied.x, implied.y)


def _signature(obj: LevelObject) -> str:
    """What a foe starts from. A change of its route needs no new start."""
    return f"{obj.props.foe() or obj.props.kind} {obj.x} {obj.y}"


def _is_in_wave(obj: LevelObject) -> bool:
    return bool(getattr(obj.props, "wave", 0))


def respawn_enemies(tick: TickContext) -> None:
    """What a rest does. An encounter that is under way keeps its own."""
    reset = {obj.id for obj in tick.level.with_hook.get("foe", ()) if not _is_in_wave(obj)}
    tick.foes[:] = [foe for foe in tick.foes if not (type(foe) is Enemy and foe.object_id in reset)]
    tick.world.placed = {key: placed for key, placed in tick.world.placed.items() if key not in reset}
    place_foes(tick)
