"""Timeline marks: the events of a game that the timeline shows."""

from collections.abc import Iterable

from msgspec import Struct

from game.sim import events as sim_events
from game.sim.events import Event


class TimelineMark(Struct, frozen=True, order=True, gc=False):
    """`kind` is hurt, hit, parry, death, skill, room or bookmark."""

    tick: int
    kind: str
    label: str


def marks_of(tick: int, events: Iterable[Event]) -> list[TimelineMark]:
    return [TimelineMark(tick, *description) for event in events if (description := _kind_and_label(event))]


def _kind_and_label(event: Event) -> tuple[str, str] | None:
    match event:
        case sim_events.Hit(target="player"):
            return "hurt", f"{event.attack} hurts for {event.damage}"
        case sim_events.Hit():
            return "hit", f"{event.attack} deals {event.damage}"
        case sim_events.Parried():
            return "parry", f"{event.kind} parry of {event.attack}"
        case sim_events.PlayerDied():
            return "death", "the player dies"
        case sim_events.BossDied():
            return "death", f"{event.boss} dies"
        case sim_events.EnemyDied():
            return "death", f"a {event.kind} dies"
        case sim_events.SkillStarted() | sim_events.SkillCast():
            return "skill", event.skill
        case sim_events.RoomEntered():
            return "room", event.level
    return None
