"""Makes moves for the fairness search out of the player's `movement` moves and the states that plug-ins add."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from editor.analysis.fairness.input_plans import PlanMove, form_button
from editor.analysis.reach.traversal import abilities_asked
from editor.documents.messages import message
from game.language import N_
from game.schema.content import Content
from game.schema.declare import ticks

HOLD_TICKS = (12, 180)  # How long a button is held, after any charge.
RISE_TICKS = 20  # From a jump to a move that follows it in the air.
LEADS = (8, 40)
NAMES = {0: "{move}", 1: N_("{move} in"), -1: N_("{move} away")}  # By the side that the stick is on.


class _Control(NamedTuple):
    """What starts a move or a state. `switch` is the button of its form, if the player must first change to that."""

    name: str
    button: str
    charge: int = 0
    up: int = 0
    switch: str = ""


def added_moves(content: Content, form: str, abilities: Collection[str]) -> list[PlanMove]:
    """Each control that a player in this form has, held briefly and for long, from the ground and from a jump."""
    return [move for control in _controls(content, form, abilities) for move in _uses_of(control)]


def _controls(content: Content, form: str, abilities: Collection[str]) -> Iterator[_Control]:
    for name, state in content.registry.added_player_states.items():
        if state.buttons and (not state.ability or state.ability in abilities):
            yield _Control(name, state.buttons[0])
    seen = set()
    for each_form in sorted(content.forms, key=lambda name: name != form):
        switch = "" if each_form == form else form_button(content, each_form)
        for each in content.move_index.moveset(each_form).moves.values():
            wanted = each.move.input
            is_usable = each.move.category == "movement" and all(it in abilities for it in abilities_asked(each))
            if wanted and is_usable and each.key not in seen and (not switch or switch in content.registry.button_bits):
                seen.add(each.key)
                up = {"up": 1, "down": -1}.get(wanted.direction, 0)
                yield _Control(each.move.id, wanted.button, ticks(wanted.charge), up, switch)


def _uses_of(control: _Control) -> Iterator[PlanMove]:
    first = 1 if control.switch else 0
    switch = [(control.switch, 0, 1)] * first
    jump = "jump", first, first + RISE_TICKS - 1
    for side, template in NAMES.items():
        name = message(template, move=control.name)
        from_jump = message(N_("jump, then {move}"), move=name)
        for label, before, start in ((name, switch, first), (from_jump, [*switch, jump], first + RISE_TICKS)):
            for length in HOLD_TICKS:
                end = start + control.charge + length
                yield PlanMove(label, side, end + 1, (*before, (control.button, start, end)), LEADS, up=control.up)
