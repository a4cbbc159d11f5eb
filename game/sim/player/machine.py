"""The player's state machine, with one slot for the body's state and one for an action on top of it."""

from game.schema import content_keys as keys
from game.schema.declare import ticks
from game.schema.moves import CancelWindow, FollowWindow
from game.schema.moveset import MoveDef
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.events import Refusal, StateEntered
from game.sim.physics.mover import wall_beside
from game.sim.physics.shapes import SKIN

WALL_PROBE = 16 * SKIN  # How near a wall must be to be grabbed.


def outranked(ctx: PlayerContext, name: str) -> Refusal | None:
    """Names the running state, if any, that this one may not interrupt."""
    rules = ctx.content.states
    states: dict[str, PlayerState] = ctx.content.registry.player_states
    for old in (ctx.actor.state, ctx.actor.action):
        if old is None or (states[name].is_free and (states[old].is_free or states[old].runs_over_movement)):
            continue
        if old == ctx.actor.action and (move := ctx.tick.running_move):
            window, timing = cancel_window(ctx, move, name)
            if window:
                return timing
        allowed = rules[old].interrupted_by
        if not (rules[name].priority > rules[old].priority if allowed is None else name in allowed):
            return Refusal("priority", keys.player_state(old), subject=old)
    return None


def cancel_window(ctx: PlayerContext, running: MoveDef, name: str) -> tuple[CancelWindow | None, Refusal | None]:
    """The window in which a move or a state may cut the running move short, and how far that is from being open."""
    for window in running.move.cancels:
        if window.id == name:
            return window, window_timing(running, window, ctx.actor.now - ctx.actor.move_started_at, window.end)
    return None, None


def window_timing(
    owner: MoveDef, window: FollowWindow | CancelWindow, elapsed: int, end: float | None
) -> Refusal | None:
    """By how many ticks it is too early or too late for a window."""
    is_cancel = isinstance(window, CancelWindow)
    key = f"{owner.key}.{'cancels' if is_cancel else 'follows'}.{window.id}"
    subject = f"{window.id} to {'cancel' if is_cancel else 'follow'} {owner.move.id}"
    if elapsed < ticks(window.start):
        return Refusal("link_early", f"{key}.start", ticks(window.start) - elapsed, subject=subject)
    if end is not None and elapsed > ticks(end):
        key = "player.combat.swings.combo_window" if window.end is None else f"{key}.end"
        return Refusal("link_late", key, elapsed - ticks(end), subject=subject)
    return None


def is_locked(ctx: PlayerContext, state: PlayerState) -> bool:
    return state.name in ctx.content.lacking_states or bool(state.ability and not ctx.tick.has_ability(state.ability))


def try_enter(ctx: PlayerContext, name: str) -> Refusal | None:
    """Enters a state if the old one may be interrupted and the new one may start, or says why not."""
    state: PlayerState = ctx.content.registry.player_states[name]
    if is_locked(ctx, state):
        return Refusal("locked", "player.stats.abilities", subject=state.ability)
    refusal = outranked(ctx, name) or state.refusal(ctx)
    if refusal is None:
        enter(ctx, name)
    return refusal


def enter(ctx: PlayerContext, name: str) -> None:
    """Enters a state, whatever is running."""
    player, tick = ctx.actor, ctx.tick
    states: dict[str, PlayerState] = ctx.content.registry.player_states
    state = states[name]
    if not state.is_free:
        _end_action(ctx)
    if state.runs_over_movement:
        if not states[player.state].is_free:
            enter(ctx, free_state(ctx))
        player.action = name
    else:
        states[player.state].exit(ctx)
        player.state = name
        player.entered_at = player.now
    state.enter(ctx)
    tick.entered_states = [*tick.entered_states, name]
    tick.events.append(StateEntered(name))


def _end_action(ctx: PlayerContext) -> None:
    if action := ctx.actor.action:
        ctx.content.registry.player_states[action].exit(ctx)
        ctx.actor.action = None


def update(ctx: PlayerContext) -> None:
    """Runs both slots. A state that ends by itself hands over to a free state."""
    player = ctx.actor
    states: dict[str, PlayerState] = ctx.content.registry.player_states
    if player.action and not states[player.action].update(ctx):
        _end_action(ctx)
    if not states[player.state].update(ctx):
        enter(ctx, free_state(ctx))


def is_free(ctx: PlayerContext) -> bool:
    state: PlayerState = ctx.content.registry.player_states[ctx.actor.state]
    return state.is_free


def switch_free_state(ctx: PlayerContext) -> None:
    """Changes from one free state to another, as the contacts and the stick have changed."""
    old = ctx.actor.state
    if ctx.content.registry.player_states[old].is_free and (name := free_state(ctx)) != old:
        enter(ctx, name)


def free_state(ctx: PlayerContext) -> str:
    """The free state that the contacts and the stick call for."""
    player, tick = ctx.actor, ctx.tick
    jumping = player.jump_rising and player.vy > 0
    lacking = ctx.content.lacking_states
    if (
        not jumping
        and tick.has_ability("swim")
        and "swim" not in lacking
        and tick.space.water_at(player.x, player.middle)
    ):
        return "swim"
    if player.grounded:
        return "run" if tick.side else "idle"
    side = tick.side or (player.wall_grip.side if player.wall_grip and player.state == "wall_grab" else 0)
    if not side or player.vy > 0 or player.within(ctx.content.movement.wall.steer_lock, player.wall_jumped_at):
        return "air"
    can_grab = tick.has_ability("wall_grab") and "wall_grab" not in lacking
    return "wall_grab" if can_grab and wall_beside(player, tick.space, side, WALL_PROBE) else "air"


def cooldown_refusal(ctx: PlayerContext, seconds: float, since: int, key: str) -> Refusal | None:
    """`key` is the setting that gives the seconds."""
    player = ctx.actor
    return Refusal("cooldown", key, player.now - since, ticks(seconds)) if player.within(seconds, since) else None
