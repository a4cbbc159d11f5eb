"""The moments of a game that a timeline points out."""

from collections.abc import Iterable

from msgspec import Struct

from game.sim import events as happenings
from game.sim.events import Event


class Mark(Struct, frozen=True, order=True, gc=False):
    """`kind` is hurt, hit, parry, death, skill, room or bookmark."""

    tick: int
    kind: str
    label: str


def marks_of(tick: int, events: Iterable[Event]) -> list[Mark]:
    return [Mark(tick, *told) for event in events if (told := _told(event))]


def _told(event: Event) -> tuple[str, str] | None:
    match event:
        case happenings.Hit(target="player"):
            return "hurt", f"{event.attack} hurts for {event.damage}"
        case happenings.Hit():
            return "hit", f"{event.attack} deals {event.damage}"
        case happenings.Parried():
            return "parry", f"{event.kind} parry of {event.attack}"
        case happenings.PlayerDied():
            return "death", "the player dies"
        case happenings.BossDied():
            return "death", f"{event.boss} dies"
        case happenings.EnemyDied():
            return "death", f"a {event.kind} dies"
        case happenings.SkillStarted() | happenings.SkillCast():
            return "skill", event.skill
        case happenings.RoomEntered():
            return "room", event.level
    return None
