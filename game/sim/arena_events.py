"""Schedules, begins and ends arena events. Each has an owner: the boss or the player whose act caused it."""

from collections.abc import Callable

from game.schema.declare import ticks
from game.schema.patterns import HitData
from game.sim.arena import action_of, begun_events, playing_cutscene, raised_hazards
from game.sim.context import TickContext
from game.sim.definitions import ActionContext
from game.sim.events import ArenaEventBegan
from game.sim.hitboxes import ActiveHitbox
from game.sim.intent import BUTTON_BITS
from game.sim.state.attacks import DamageSource
from game.sim.state.world import ActiveArenaEvent


def schedule(tick: TickContext, key: str, source: DamageSource) -> None:
    tick.world.arena_events.append(ActiveArenaEvent(tick.new_id(), key, source))


def cancel(tick: TickContext, owner: int, which: Callable[[ActiveArenaEvent], bool] = lambda active: True) -> None:
    """Undoes some or all of an actor's arena events."""
    world = tick.world
    world.arena_events = [active for active in world.arena_events if active.source.owner != owner or not which(active)]


def advance(tick: TickContext) -> None:
    """Begins the arena events that are due, removes those that are over, and runs the actions of the rest."""
    kept: list[ActiveArenaEvent] = []
    for active in tick.world.arena_events:
        event = tick.content.arena_events.get(active.key)
        if event is None or (active.begun and event.duration and active.clock >= ticks(event.duration)):
            continue
        if not active.begun and active.clock >= ticks(event.delay):
            active.begun = True
            active.clock = 0
            # A second toggle undoes the first, so both must stay.
            if not action_of(event, tick.content).toggles_darkness:
                same = active.key, active.source.owner
                kept = [older for older in kept if not (older.begun and (older.key, older.source.owner) == same)]
            tick.events.append(ArenaEventBegan(active.source.attack, event.action, active.key))
        active.clock += 1
        kept.append(active)
    tick.world.arena_events = kept
    for active, event, action in list(begun_events(tick.world, tick.content)):
        ctx = ActionContext(tick, event, active)
        if active.clock == 1:
            action.start(ctx)
        action.update(ctx)


def advance_cutscene(tick: TickContext) -> bool:
    """Returns whether a cutscene is playing. One holds everything else still, until it ends or is skipped."""
    if playing := playing_cutscene(tick.world, tick.content):
        active, event = playing
        active.clock += 1
        if active.clock >= ticks(event.duration) or tick.intent.pressed & BUTTON_BITS["interact"]:
            tick.world.arena_events.remove(active)
    return playing is not None


def hitboxes(tick: TickContext) -> list[ActiveHitbox]:
    return [
        ActiveHitbox(active.id, active.source, HitData(damage=max(1, round(event.intensity))), target.rect, target.x)
        for active, event, target in raised_hazards(tick.world, tick.content, tick.level)
    ]
