"""The two-slot state machine. Who may interrupt whom is in content/player/states.toml."""

from game.schema.player import StateName
from game.sim.events import Refusal, StateEntered
from game.sim.player.frame import Frame
from game.sim.player.states import actions, dashes, locomotion, stances
from game.sim.player.states.base import State

STATES: dict[StateName, State] = {
    "dead": stances.Dead(),
    "hurt": stances.Hurt(),
    "dash": dashes.Dash(),
    "plunge": dashes.Plunge(),
    "soul_skill": actions.Skill("soul"),
    "spirit_skill": actions.Skill("spirit"),
    "parry": stances.Parry(),
    "attack": actions.Attack(),
    "spring": stances.Spring(),
    "interact": stances.Interact(),
    "wall_grab": locomotion.WallGrab(),
    "air": locomotion.Walking(),
    "run": locomotion.Walking(),
    "swim": locomotion.Swim(),
    "idle": locomotion.Walking(),
}


def outranked(f: Frame, name: StateName) -> Refusal | None:
    """The running state, if any, that this one may not interrupt."""
    me, rules, is_free = f.me, f.content.states, STATES[name].is_free
    for old in (me.state, me.action):
        if old is None or (is_free and (STATES[old].is_free or STATES[old].is_action)):
            continue
        allowed = rules[old].interrupted_by
        if not (rules[name].priority > rules[old].priority if allowed is None else name in allowed):
            return Refusal("priority", f"player.states.{old}", subject=old)
    return None


def attempt(f: Frame, name: StateName) -> Refusal | None:
    """Enters a state if the old may exit and the new may enter, or says why not."""
    refusal = outranked(f, name) or STATES[name].refusal(f)
    if refusal is None:
        force(f, name)
    return refusal


def force(f: Frame, name: StateName) -> None:
    me, state = f.me, STATES[name]
    if not state.is_free:
        end_action(f)
    if state.is_action:
        if not STATES[me.state].is_free:
            force(f, locomotion.called_for(f))
        me.action = name
    else:
        STATES[me.state].exit(f)
        me.state, me.entered_at = name, me.now
    state.enter(f)
    f.scene.events.append(StateEntered(name))


def end_action(f: Frame) -> None:
    if f.me.action:
        STATES[f.me.action].exit(f)
        f.me.action = None


def update(f: Frame) -> None:
    """Runs both slots. A state that ends by itself hands over to the free one that is called for."""
    me = f.me
    if me.action and not STATES[me.action].update(f):
        end_action(f)
    if not STATES[me.state].update(f):
        force(f, locomotion.called_for(f))


def settle(f: Frame) -> None:
    """Changes among the free states."""
    if STATES[f.me.state].is_free and (name := locomotion.called_for(f)) != f.me.state:
        force(f, name)
