"""Counts what each of a boss's skills and the player's moves did, from the events of a bot's fight or a recording."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.sim.boss.counters import BACKFIRE
from game.sim.events import Countered, Event, Hit, SkillCast, SkillStarted, Swung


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
class BossDamage:
    """The hits that bosses took, with each tick of a poison as one."""

    hits: int = 0
    total: int = 0
    from_counters: int = 0  # Weak points, reflected shots, backfires, and the first hit after each counter.


@dataclass
class Scorecard:
    """One fight's scores, by a skill's attack id or the name of whatever else hurt the player."""

    scores: dict[str, AttackScore] = field(default_factory=dict)
    moves: dict[str, AttackScore] = field(default_factory=dict)  # The player's.
    last_hit: str = ""
    countered: set[int] = field(default_factory=set)
    boss_damage: BossDamage = field(default_factory=BossDamage)
    _follows_counter: bool = False

    def record(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, SkillStarted):
                self.score_of(event.skill).uses += 1
            elif isinstance(event, Countered) and event.use not in self.countered:
                self.countered.add(event.use)
                self._follows_counter = True
                self.score_of(event.skill).counters += 1
            elif isinstance(event, Hit) and event.target == "player":
                self.score_of(event.attack).add(AttackScore(hits=1, damage=event.damage))
                self.last_hit = event.attack
            elif isinstance(event, Hit):
                self.moves.setdefault(event.attack, AttackScore()).add(AttackScore(hits=1, damage=event.damage))
                if event.target == "boss":
                    self._record_boss_hit(event)
            elif isinstance(event, Swung | SkillCast):
                self.moves.setdefault(
                    event.attack if isinstance(event, Swung) else event.skill, AttackScore()
                ).uses += 1

    def _record_boss_hit(self, hit: Hit) -> None:
        is_turned_back = hit.attack == BACKFIRE or hit.attack in self.scores
        self.boss_damage.hits += 1
        self.boss_damage.total += hit.damage
        if hit.weak_point or is_turned_back or self._follows_counter:
            self.boss_damage.from_counters += hit.damage
        self._follows_counter = False

    def score_of(self, name: str) -> AttackScore:
        return self.scores.setdefault(name, AttackScore())
