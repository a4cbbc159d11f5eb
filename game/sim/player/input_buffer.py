"""The input buffer: keeps each press until it acts or expires, and turns it into a move, a jump, a form or a state."""

from msgspec.structs import replace

from game.schema.declare import ticks
from game.schema.forms import MAX_FORMS
from game.schema.names import BUILT_IN_BUTTONS
from game.sim.context import PlayerContext, TickContext
from game.sim.definitions import PlayerState
from game.sim.events import FormSwitched, Refusal, Refused
from game.sim.player import machine, moves
from game.sim.player.movement import try_jump
from game.sim.state.player import ARMS_LAYER

FORM_BUTTONS = tuple(f"form{index + 1}" for index in range(MAX_FORMS))
UNBUFFERED = (*FORM_BUTTONS, "soul", "spirit1", "spirit2", "spring", "interact")
# Presses on one tick are tried in this order, and then those of the buttons that plug-ins add.
PRESS_ORDER: tuple[str, ...] = (
    *FORM_BUTTONS,
    "jump",
    "dash",
    "soul",
    "spirit1",
    "spirit2",
    "parry",
    "attack",
    "spring",
    "interact",
)
PRESS_ORDER += tuple(button for button in BUILT_IN_BUTTONS if button not in PRESS_ORDER)


def buffer_presses(tick: TickContext) -> None:
    """Takes in this tick's presses. In hit-stop they wait, without ageing, for the next tick that runs."""
    player, registry = tick.player, tick.content.registry
    if player.state != "dead":
        for button in registry.buttons:
            if tick.intent.pressed & registry.button_bits[button]:
                player.pressed_at[button] = player.now + 1


def try_presses(ctx: PlayerContext) -> None:
    """Tries each buffered press. One is used up when it acts, or when its buffer has run out."""
    player, tick = ctx.actor, ctx.tick
    for button in (*PRESS_ORDER, *ctx.content.registry.buttons[len(BUILT_IN_BUTTONS) :]):
        if button in player.pressed_at:
            tick.button = button
            refusal = _try_press(ctx, button)
            if refusal is not None and not isinstance(refusal, Refusal):
                raise TypeError(f"A press of {button} was refused with {refusal!r}. Return `refuse(…)` or None.")
            if refusal is None or player.now - player.pressed_at[button] >= ticks(_buffer_time(ctx, button)):
                del player.pressed_at[button]
                if refusal and tick.explain:
                    tick.events.append(Refused(button, refusal))


def _buffer_time(ctx: PlayerContext, button: str) -> float:
    if button == "jump":
        return ctx.content.movement.jump.buffer
    return 0.0 if button in UNBUFFERED else ctx.content.movement.input.buffer


def _try_press(ctx: PlayerContext, button: str) -> Refusal | None:
    """A press goes to a plug-in's state, or else to a move, or else does its button's usual work."""
    state = _state_for(ctx, button)
    refusal = None
    if state is None or state.name not in ctx.content.registry.added_player_states:
        is_claimed, refusal = moves.claim_press(ctx, button)
        if is_claimed:
            return _as_pressed(ctx, button, refusal)
    if state:
        refusal = _as_pressed(ctx, button, machine.try_enter(ctx, state.name))
        return refusal and state.explain_refusal(ctx, refusal)
    if button == "jump":
        return try_jump(ctx)
    if button in FORM_BUTTONS:
        _switch_form(ctx, FORM_BUTTONS.index(button))
        return None
    return _as_pressed(ctx, button, refusal)


def _as_pressed(ctx: PlayerContext, button: str, refusal: Refusal | None) -> Refusal | None:
    """A miss of a window is counted from the press, and not from the end of its time in the buffer."""
    if not isinstance(refusal, Refusal) or refusal.reason not in ("link_early", "link_late"):
        return refusal
    waited = ctx.actor.now - ctx.actor.pressed_at[button]
    return replace(refusal, have=max(1, refusal.have + (waited if refusal.reason == "link_early" else -waited)))


def _state_for(ctx: PlayerContext, button: str) -> PlayerState | None:
    """The last definition that claims a press. One that is locked leaves a built-in button to its usual work."""
    states: dict[str, PlayerState] = ctx.content.registry.player_states
    for state in reversed(states.values()):
        if button not in state.buttons or (button in BUILT_IN_BUTTONS and machine.is_locked(ctx, state)):
            continue
        if state.claims_press(ctx):
            return state
    return None


def _switch_form(ctx: PlayerContext, index: int) -> None:
    player, tick, forms = ctx.actor, ctx.tick, list(ctx.content.forms)
    if index < len(forms) and forms[index] != tick.progress.form and player.state != "dead":
        tick.progress.form = forms[index]
        last, window = ctx.content.moves.get(player.combo_from), ctx.content.combat.swings.combo_window
        if (
            last
            and last.move.follows
            and (player.action == "attack" or player.within(window, player.combo_from_ended_at))
        ):
            player.switched_in_combo_at = player.now
        player.combo_from = ""
        if tick.form.switch_clip and player.action is None and machine.is_free(ctx):
            ctx.play(tick.form.switch_clip, ARMS_LAYER, again=True)
        tick.events.append(FormSwitched(player.x, player.middle, tick.progress.form))
