"""Turns an event into cues: which feedback presets to play, on which actor, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from game.schema.feedback import FeedbackCues
from game.schema.level import Point
from game.sim import events
from game.sim.boss import windows
from game.sim.context import TickContext
from game.sim.state.actor import PLAYER_ID, Actor
from game.sim.state.boss import Boss

ANY = "any"
CLOSED_WINDOW_COLOUR = "#8d897f"  # The colour of a weak point that has closed.


class Cue(NamedTuple):
    preset: str
    actor: Actor
    place: Point
    facing: int
    colour: str  # Used by each part of the preset that has no colour of its own.


def _target_kind(target: events.Target) -> str:
    return target if isinstance(target, str) else "enemy"


def variant_of(event: events.Event, tick: TickContext) -> str:
    """The key that tells events of one type apart in content/cues.toml, such as who was hit."""
    match event:
        case events.Hit():
            return "weak_point" if event.weak_point else _target_kind(event.target)
        case events.Staggered() | events.StatusGained():
            return _target_kind(event.target)
        case events.StageEntered():
            warns = event.stage == "telegraph" and event.actor != PLAYER_ID and event.pattern in tick.content.hit_data
            return event.parry if warns else event.stage
        case events.Swung() | events.FormSwitched():
            return event.form
        case events.StateEntered():
            return event.state
    return str(getattr(event, "kind", ANY))


def _actor_of(event: events.Event, tick: TickContext) -> Actor:
    """The actor that an event is about, which is the player if the event names none."""
    return tick.room.find_actor(getattr(event, "actor", getattr(event, "enemy", PLAYER_ID))) or tick.player


def cues_of(event: events.Event, tick: TickContext) -> Iterator[Cue]:
    """Yields the cue of the preset that the event names, as a boss's window does, or that content/cues.toml gives."""
    table: FeedbackCues = tick.content.tables["cues"]
    row = table.get(event.type, {})
    player = tick.player
    preset = getattr(event, "feedback", None) or (row and row.get(variant_of(event, tick), row.get(ANY)))
    preset = preset or getattr(event, "feedback_preset", "")
    if preset:
        actor = _actor_of(event, tick)
        colour = CLOSED_WINDOW_COLOUR if isinstance(event, events.WindowClosed) else tick.form.accent
        if isinstance(event, events.WindowOpened) and isinstance(actor, Boss):
            window = windows.settings_of(tick.context_of(actor), actor.window)
            colour = window.colour if window else colour
        place = (event.x, event.y) if isinstance(event, events.PositionedEvent) else (actor.x, actor.middle)
        knocked_back = actor is not player and isinstance(event, events.Hit | events.EnemyDied)
        yield Cue(preset, actor, place, (1 if actor.x > player.x else -1) if knocked_back else actor.facing, colour)
