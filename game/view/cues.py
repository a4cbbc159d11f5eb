"""Works out from an event which presets it calls for, whom they are played on, and where."""

from collections.abc import Iterator
from typing import NamedTuple

from game.schema.feedback import Cues
from game.schema.level import Point
from game.sim import events
from game.sim.boss import windows
from game.sim.records import PLAYER_ID, Actor
from game.sim.state import Cast

ANY = "any"
CLOSED = "#8d897f"  # The colour of a weak point that has closed.


class Cue(NamedTuple):
    preset: str
    actor: Actor
    place: Point
    facing: int
    colour: str  # For whatever in the preset has none of its own.


def _side(target: events.Target) -> str:
    return target if isinstance(target, str) else "enemy"


def variety_of(event: events.Event, cast: Cast) -> str:
    """What tells events of one type apart."""
    match event:
        case events.Hit():
            return "weak_point" if event.weak_point else _side(event.target)
        case events.Staggered() | events.StatusGained():
            return _side(event.target)
        case events.StageEntered():
            warns = (
                event.stage == "telegraph" and event.actor != PLAYER_ID and event.pattern in cast.scene.content.blows
            )
            return event.parry if warns else event.stage
        case events.Swung() | events.FormSwitched():
            return event.form
        case events.StateEntered():
            return event.state
    return str(getattr(event, "kind", ANY))


def _actor_of(event: events.Event, cast: Cast) -> Actor:
    scene = cast.scene
    if isinstance(event, events.WindowOpened | events.WindowClosed | events.PhaseStarted | events.BossDied):
        return cast.bout.me if cast.bout else scene.player
    if isinstance(event, events.Blocked):
        return min(scene.foes, key=lambda foe: abs(foe.x - event.x), default=scene.player)
    named = next((getattr(event, field) for field in ("target", "actor", "enemy") if hasattr(event, field)), None)
    return next((foe for foe in scene.foes if named in (foe.id, foe.as_target)), scene.player)


def cues_of(event: events.Event, cast: Cast) -> Iterator[Cue]:
    """The preset that the event itself names, as a boss's window does, or else the one in content/cues.toml."""
    table: Cues = cast.scene.content.tables["cues"]
    row, player, bout = table.get(event.type, {}), cast.scene.player, cast.bout
    preset = getattr(event, "feedback", None) or (row and row.get(variety_of(event, cast), row.get(ANY)))
    if preset:
        actor = _actor_of(event, cast)
        colour = CLOSED if isinstance(event, events.WindowClosed) else cast.frame.form.accent
        if isinstance(event, events.WindowOpened) and bout and (window := windows.of(bout, bout.me.window)):
            colour = window.colour
        place = (event.x, event.y) if isinstance(event, events.Placed) else (actor.x, actor.middle)
        thrown = actor is not player and isinstance(event, events.Hit | events.EnemyDied)
        yield Cue(preset, actor, place, (1 if actor.x > player.x else -1) if thrown else actor.facing, colour)
