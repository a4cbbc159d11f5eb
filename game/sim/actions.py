"""Schedules, begins and ends actions. Each has an owner: the actor whose act caused it, or the level."""

from collections.abc import Callable

from game.schema.actions import ActionCall
from game.schema.declare import ticks
from game.schema.patterns import HitData
from game.sim.arena import action_of, begun_actions, playing_cutscene, raised_hazards
from game.sim.context import TickContext
from game.sim.definitions import ActionContext
from game.sim.events import ActionBegan
from game.sim.hitboxes import ActiveHitbox
from game.sim.intent import BUTTON_BITS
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


def cancel(tick: TickContext, owner: int, which: Callable[[RunningAction], bool] = lambda running: True) -> None:
    """Undoes some or all of an actor's actions."""
    world = tick.world
    world.actions = [running for running in world.actions if running.source.owner != owner or not which(running)]


def advance(tick: TickContext) -> None:
    """Begins the actions that are due, removes those that are over, and runs the rest."""
    content = tick.content
    kept: list[RunningAction] = []
    for running in tick.world.actions:
        call = content.action_calls.get(running.key)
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
    for running, call, action in list(begun_actions(tick.world, content)):
        ctx = ActionContext(tick, call, running)
        if running.clock == 1:
            action.start(ctx)
        action.update(ctx)


def _begin(tick: TickContext, running: RunningAction, call: ActionCall) -> None:
    running.begun = True
    running.clock = 1
    tick.events.append(ActionBegan(running.source.attack, call.action, running.key))


def _is_over(running: RunningAction, call: ActionCall, tick: TickContext) -> bool:
    return action_of(call, tick.content).is_instant or (bool(call.duration) and running.clock >= ticks(call.duration))


def advance_cutscene(tick: TickContext) -> bool:
    """Returns whether a cutscene is playing. One holds everything else still, until it ends or is skipped."""
    if playing := playing_cutscene(tick.world, tick.content):
        running, call = playing
        running.clock += 1
        if running.clock >= ticks(call.duration) or tick.intent.pressed & BUTTON_BITS["interact"]:
            tick.world.actions.remove(running)
    return playing is not None


def hitboxes(tick: TickContext) -> list[ActiveHitbox]:
    return [
        ActiveHitbox(running.id, running.source, HitData(damage=max(1, round(call.intensity))), target.rect, target.x)
        for running, call, target in raised_hazards(tick.world, tick.content, tick.level)
    ]
