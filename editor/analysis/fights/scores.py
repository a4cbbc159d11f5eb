"""What each of a boss's skills did, counted from events. Bots' fights and people's recordings share this."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.sim.events import Countered, Event, Hit, SkillStarted


@dataclass
class AttackScore:
    uses: int = 0
    hits: int = 0
    damage: int = 0
    counters: int = 0  # Uses that were countered, in however many ways.
    kills: int = 0

    def add(self, other: "AttackScore") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    @property
    def counter_rate(self) -> float | None:
        return self.counters / self.uses if self.uses else None


@dataclass
class Scorecard:
    """One fight's scores, by a skill's full id or the name of whatever else hurt the player."""

    scores: dict[str, AttackScore] = field(default_factory=dict)
    last_hit: str = ""
    countered: set[int] = field(default_factory=set)

    def note(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, SkillStarted):
                self.of(event.skill).uses += 1
            elif isinstance(event, Countered) and event.use not in self.countered:
                self.countered.add(event.use)
                self.of(event.skill).counters += 1
            elif isinstance(event, Hit) and event.target == "player":
                self.of(event.attack).add(AttackScore(hits=1, damage=event.damage))
                self.last_hit = event.attack

    def of(self, name: str) -> AttackScore:
        return self.scores.setdefault(name, AttackScore())
