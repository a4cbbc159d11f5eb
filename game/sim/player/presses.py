"""Keeps presses until they act or their buffers run out, and turns each into what it asks for."""

from collections.abc import Callable

from game.schema.declare import ticks
from game.schema.forms import MAX_FORMS, Slot
from game.schema.player import StateName
from game.sim.events import FormSwitched, Refusal, Refused
from game.sim.intent import BITS, Intent
from game.sim.player import jumps, machine
from game.sim.player.frame import ARMS, Frame
from game.sim.player.records import Player
from game.sim.player.states.dashes import wants_plunge

Act = Callable[[Frame], Refusal | None]
LATE_PARRY = 20  # Ticks after a hit in which a parry is explained as late, and not as interrupted.


def note(me: Player, intent: Intent) -> None:
    """Takes in this tick's presses. In hit-stop they wait, unaged, for the next tick that runs."""
    if intent.pressed and me.state != "dead":
        for button, bit in BITS.items():
            if intent.pressed & bit:
                me.pressed_at[button] = me.now + 1


def act(f: Frame) -> None:
    """Tries each waiting press. One is used up only when it acts."""
    waiting = f.me.pressed_at
    for button, attempt in ACTS.items():
        if button in waiting:
            refusal = attempt(f)
            if refusal is None or f.me.now - waiting[button] >= ticks(_buffer(f, button)):
                del waiting[button]
                if refusal and f.scene.explain:
                    f.scene.events.append(Refused(button, refusal))


def _buffer(f: Frame, button: str) -> float:
    if button == "jump":
        return f.movement.jump.buffer
    return f.movement.input.buffer if button in ("attack", "dash", "parry") else 0.0


def _jump(f: Frame) -> Refusal | None:
    refusal = machine.outranked(f, "air") or jumps.jump(f)
    if refusal is None and f.me.state != "air" and not f.me.dropping:
        machine.force(f, "air")
    return refusal


def _attack(f: Frame) -> Refusal | None:
    if f.me.action == "attack" and f.me.swing:
        f.me.swing.queued = True
        return None
    return machine.attempt(f, "attack")


def _parry(f: Frame) -> Refusal | None:
    refusal = machine.attempt(f, "parry")
    late = f.me.pressed_at["parry"] - f.me.missed_parry_at
    return Refusal("late", "player.combat.parry.window", late) if refusal and 0 < late <= LATE_PARRY else refusal


def _spirit(slot: Slot) -> Act:
    def cast(f: Frame) -> Refusal | None:
        f.spirit_slot = slot
        return machine.attempt(f, "spirit_skill")

    return cast


def _enter(state: StateName) -> Act:
    return lambda f: machine.attempt(f, state)


def _switch(index: int) -> Act:
    def switch(f: Frame) -> None:
        me, forms = f.me, list(f.content.forms)
        if index < len(forms) and forms[index] != f.progress.form and me.state != "dead":
            f.progress.form, me.combo = forms[index], 0
            if f.form.switch_clip and me.action is None and machine.STATES[me.state].is_free:
                f.play(f.form.switch_clip, ARMS, again=True)
            f.scene.events.append(FormSwitched(me.x, me.middle, f.progress.form))

    return switch


# Presses on one tick are tried in this order.
ACTS: dict[str, Act] = {
    **{f"form{index + 1}": _switch(index) for index in range(MAX_FORMS)},
    "jump": _jump,
    "dash": lambda f: machine.attempt(f, "plunge" if wants_plunge(f) else "dash"),
    "soul": _enter("soul_skill"),
    "spirit1": _spirit("spirit1"),
    "spirit2": _spirit("spirit2"),
    "parry": _parry,
    "attack": _attack,
    "spring": _enter("spring"),
    "interact": _enter("interact"),
}
