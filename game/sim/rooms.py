"""Starts games and rooms, and keeps a room in step with content that changes under it."""

from game.schema.content import Content
from game.schema.level import Level, Thing
from game.schema.objects import EnemyStart
from game.sim.boss import controller as bosses
from game.sim.boss.records import NO_KIT, Bout
from game.sim.enemy import controller as enemies
from game.sim.events import Ending, Event, RoomEntered
from game.sim.player import controller as players
from game.sim.player.records import Place, Progress
from game.sim.player.surroundings import label
from game.sim.records import Cheats, Dice, World
from game.sim.state import Cast, Room, State


def new_game(content: Content, level: str, seed: int = 0, progress: Progress | None = None) -> State:
    """A game at a level's spawn, or with saved progress at its last save point."""
    progress = progress or Progress(Place(level), next(iter(content.forms)), content.stats.springs.max)
    state = State(progress, _bare_room(progress.home, progress, content), Dice(seed % 2**64), Cheats())
    reconcile(state, content, [])
    players.find_footing(state.room.player, Cast(state, content).scene)
    return state


def enter(cast: Cast, place: Place, reason: Ending, through_door: bool = False) -> None:
    """Leaves the room for a fresh one. Only a player who walks there keeps their wounds and their stride."""
    state, content, events, old = cast.state, cast.scene.content, cast.scene.events, cast.state.room.player
    if cast.bout:
        bosses.stand_down(cast.bout, reason)
    if not through_door:
        state.progress.slain = []
    state.room = _bare_room(place, state.progress, content)
    reconcile(state, content, events)
    me = state.room.player
    if through_door:
        me.hp, me.spirit, me.facing, me.vx, me.vy = old.hp, old.spirit, old.facing, old.vx, old.vy
        me.heading, me.running = old.heading, old.running
    players.find_footing(me, Cast(state, content).scene)
    events.append(RoomEntered(state.room.world.level))


def _bare_room(place: Place, progress: Progress, content: Content) -> Room:
    """A room with the player in it. A place that is gone falls back to its level's spawn, or to the first level's."""
    name = place.level if place.level in content.levels else next(iter(content.levels))
    level = content.levels[name]
    thing = _arrival(level, place.name)
    player = players.born(*((thing.x, thing.y) if thing else level.spawn), progress, content)
    player.in_doorway = True
    if name not in progress.seen:
        progress.seen.append(name)
    return Room(World(name, digest=""), player)


def _arrival(level: Level, name: str) -> Thing | None:
    things = [*level.all("door"), *level.all("save_point")]
    return next((thing for thing in things if name and name in (thing.name, str(thing.id))), None)


def reconcile(state: State, content: Content, events: list[Event]) -> None:
    """Lets go of what the content no longer has, and fills a level that is new or has been redrawn."""
    room, progress = state.room, state.progress
    if progress.form not in content.forms:
        progress.form = next(iter(content.forms))
    if room.world.level not in content.levels:
        state.room = room = _bare_room(progress.home, progress, content)
    if room.enemies:
        room.enemies = [enemy for enemy in room.enemies if enemy.kind in content.enemies]
    if (boss := room.boss) and boss.kind not in content.bosses:
        room.boss = None
        bosses.stand_down(Bout(boss, NO_KIT, Cast(state, content, events=events).scene), "removed")
    if room.world.digest != content.levels[room.world.level].digest:
        populate(Cast(state, content, events=events))


def populate(cast: Cast) -> None:
    """Puts the level's own enemies and boss in their places."""
    room, progress, scene = cast.state.room, cast.state.progress, cast.scene
    name, level = room.world.level, scene.level
    room.world.digest = level.digest
    room.enemies = [enemy for enemy in room.enemies if not enemy.thing]
    for thing in level.all("enemy"):
        role = thing.role
        alive = label(name, thing.id) not in progress.slain
        if alive and isinstance(role, EnemyStart) and role.kind in scene.content.enemies:
            enemy = enemies.born(role.kind, thing.x, thing.y, scene)
            enemy.thing, enemy.facing = thing.id, -1 if role.faces_left else 1
            room.enemies.append(enemy)
    if room.boss is None and name in scene.content.bosses and name not in progress.bosses:
        marker = level.named("marker", "boss")
        room.boss = bosses.born(name, *((marker.x, marker.y) if marker else (level.width / 2, level.spawn[1])), scene)
