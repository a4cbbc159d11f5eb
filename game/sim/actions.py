"""Schedules, begins and ends actions. Each has an owner: the actor whose act caused it, or the level."""

from collections.abc import Callable
from functools import lru_cache

from game.schema import content_keys as keys
from game.schema.actions import ActionCall
from game.schema.declare import ticks
from game.schema.level import LevelObject
from game.schema.patterns import HitData
from game.sim.arena import action_of, begun_actions, playing_cutscene, raised_hazards
from game.sim.context import TickContext
from game.sim.definitions import ActionContext
from game.sim.events import ActionBegan
from game.sim.hitboxes import ActiveHitbox
from game.sim.intent import BUTTON_BITS
from game.sim.state.actor import LEVEL_ID, PLAYER_ID
from game.sim.state.attacks import DamageSource
from game.sim.state.world import RunningAction


def schedule(tick: TickContext, key: str, source: DamageSource) -> None:
    """Schedules the call with this key. With no delay it begins when actions are next advanced."""
    tick.world.actions.append(RunningAction(tick.new_id(), key, source))


def run_list(tick: TickContext, list_key: str, source: DamageSource) -> None:
    """Runs the calls of the list with this key. Instant ones with no delay are done at once, in order."""
    for key in tick.content.action_lists.get(list_key, ()):
        call = tick.content.action_calls[key]
        if action_of(call, tick.content).is_instant and not ticks(call.delay) and tick.is_running:
            _begin(tick, running := RunningAction(0, key, source), call)
            action_of(call, tick.content).start(ActionContext(tick, call, running))
        else:
            schedule(tick, key, source)


def run_property(tick: TickContext, obj: LevelObject, name: str) -> None:
    """Runs the actions that a property of a level object lists."""
    source = DamageSource(LEVEL_ID, obj.name or obj.props.type)
    run_list(tick, keys.level_property(tick.world.level, obj.id, name), source)


def play_cutscene(tick: TickContext, name: str) -> None:
    schedule(tick, keys.cutscene(name), DamageSource(PLAYER_ID, name))


def cancel(tick: TickContext, owner: int, which: Callable[[RunningAction], bool] = lambda running: True) -> None:
    """Undoes some or all of an actor's actions."""
    world = tick.world
    world.actions = [running for running in world.actions if running.source.owner != owner or not which(running)]


def advance(tick: TickContext, only: str | tuple[str, ...] = "") -> None:
    """Begins the actions that are due, ends those that are over, and runs the rest. `only` is a prefix of keys."""
    content = tick.content
    kept: list[RunningAction] = []
    for running in tick.world.actions:
        call = content.action_calls.get(running.key)
        if not running.key.startswith(only):
            kept.append(running)
            continue
        if call is None or (running.begun and _is_over(running, call, tick)):
            continue
        if running.begun or running.clock < ticks(call.delay):
            running.clock += 1
        else:
            _begin(tick, running, call)
            if not action_of(call, content).toggles_darkness:  # A second toggle undoes the first, so both must stay.
                same = running.key, running.source.owner
                kept = [older for older in kept if not (older.begun and (older.key, older.source.owner) == same)]
        kept.append(running)
    tick.world.actions = kept
    for running, call, action in begun_actions(tick.world, content):
        if not running.key.startswith(only):
            continue
        ctx = ActionContext(tick, call, running)
        if running.clock == 1:
            action.start(ctx)
        action.update(ctx)


def _begin(tick: TickContext, running: RunningAction, call: ActionCall) -> None:
    running.begun = True
    running.clock = 1
    tick.events.append(ActionBegan(running.source.attack, call.action, running.key))
    for step in tick.content.action_lists.get(f"{running.key}.actions", ()):  # Only a cutscene has any.
        schedule(tick, step, running.source)


def _is_over(running: RunningAction, call: ActionCall, tick: TickContext) -> bool:
    return action_of(call, tick.content).is_instant or (bool(call.duration) and running.clock >= ticks(call.duration))


def advance_cutscene(tick: TickContext) -> bool:
    """Returns whether a cutscene is playing. One holds everything else still, until it ends or is skipped."""
    if (playing := playing_cutscene(tick.world, tick.content)) is None:
        return False
    running, call = playing
    is_skipped = tick.intent.pressed & BUTTON_BITS["interact"]
    has_steps = f"{running.key}.actions" in tick.content.action_lists
    for _ in range(max(1, ticks(call.duration) - running.clock) if is_skipped else 1):  # A skip loses no action.
        running.clock += 1
        if has_steps:
            advance(tick, only=f"{running.key}.")
    if running.clock >= ticks(call.duration) and running in tick.world.actions:
        tick.world.actions.remove(running)
    for actor in (tick.player, *tick.foes) if has_steps else ():
        actor.mixer.advance(tick.context_of(actor).clips)
    return True


def hitboxes(tick: TickContext) -> list[ActiveHitbox]:
    return [
        ActiveHitbox(running.id, running.source, _hazard_hit(call.intensity), target.rect, target.x)
        for running, call, target in raised_hazards(tick.world, tick.content, tick.level)
    ]


@lru_cache(maxsize=64)
def _hazard_hit(intensity: float) -> HitData:
    return HitData(damage=max(1, round(intensity)))
