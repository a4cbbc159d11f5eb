"""Starts games and rooms, and keeps a room in step with content that changes under it."""

from game.schema.content import Content
from game.sim import actors, coins, presence
from game.sim.context import TickContext
from game.sim.events import EndReason, Event, RoomEntered
from game.sim.intent import NO_INPUT, Intent
from game.sim.player.controller import spawn_player
from game.sim.player.movement import find_footing
from game.sim.state.enemy import Enemy
from game.sim.state.game import GameState, Room
from game.sim.state.player import Place, Progress
from game.sim.state.world import Cheats, Rng, World


def new_game(content: Content, level: str, seed: int = 0, progress: Progress | None = None) -> GameState:
    """A game at a level's spawn, or with saved progress at its last save point."""
    progress = progress or Progress(Place(level), next(iter(content.forms)), content.stats.springs.max)
    state: GameState = GameState(progress, _empty_room(progress.home, progress, content), Rng(seed % 2**64), Cheats())
    find_footing(reconcile(state, content).player_context())
    return state


def enter_room(tick: TickContext, place: Place, reason: EndReason, through_door: bool = False) -> None:
    """Replaces the room with a fresh one. Only a player who comes through a door keeps their HP, spirit and speed."""
    old = tick.player
    actors.end_fights(tick, reason)
    for name in (old.action, old.state):  # A plug-in's state may have begun something that outlasts the room.
        if state := tick.content.registry.added_player_states.get(name or ""):
            state.exit(tick.player_context())
    if not through_door:
        tick.progress.slain = []
    _replace_room(tick.state, place, tick.content)
    tick.read_room()
    _fill(tick)
    player = tick.player
    if through_door:
        player.hp = old.hp
        player.spirit = old.spirit
        player.vx, player.vy = old.vx, old.vy
        player.facing = old.facing
        player.heading = old.heading
        player.running = old.running
    find_footing(tick.player_context())
    if through_door and (entrance := tick.level.entrance(place.name)):
        entrance.props.on_arrival(entrance, tick)
    tick.events.append(RoomEntered(tick.world.level))


def _replace_room(state: GameState, place: Place, content: Content) -> None:
    state.progress.geo = coins.geo_with_uncollected(state)
    state.room = _empty_room(place, state.progress, content)


def _empty_room(place: Place, progress: Progress, content: Content) -> Room:
    """A room with only the player. A place that is gone falls back to its level's spawn, or to the first level's."""
    name = place.level if place.level in content.levels else next(iter(content.levels))
    level = content.levels[name]
    x, y = (entrance.x, entrance.y) if (entrance := level.entrance(place.name)) else level.spawn
    if name not in progress.seen:
        progress.seen.append(name)
    content = content.for_player(progress.form, progress.items, progress.charms)
    return Room(World(name, digest=""), spawn_player(x, y, progress, content))


def reconcile(
    state: GameState,
    content: Content,
    intent: Intent = NO_INPUT,
    events: list[Event] | None = None,
    explain: bool = False,
) -> TickContext:
    """Drops from the state what the content no longer has, and fills a level that is new or has been redrawn.

    Returns a context for the state as it then is.
    """
    progress = state.progress
    if progress.form not in content.forms:
        progress.form = next(iter(content.forms))
    if state.room.world.level not in content.levels:
        _replace_room(state, progress.home, content)
    tick = TickContext(state, content, intent, events, explain)
    for foe in tick.foes[:]:
        if foe.kind not in (content.enemies if type(foe) is Enemy else content.bosses):
            actors.remove_foe(tick, foe, "removed")
            tick.read_room()
    if tick.world.digest != tick.level.digest:
        _fill(tick)
    return tick


def _fill(tick: TickContext) -> None:
    """Settles which objects a new or redrawn level has, and places their foes."""
    presence.refresh(tick, is_arriving=True)
    presence.place_foes(tick)
