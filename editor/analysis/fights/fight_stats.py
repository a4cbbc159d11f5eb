"""The statistics of many fights. They are only counts, so they are the same in any order and never grow."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from math import sqrt
from typing import Any

from editor.analysis.fights.fight import FightResult, TileCoord
from editor.analysis.fights.scores import AttackScore
from game.schema.declare import TICK_RATE

WORST_KEPT = 3
Z_95 = 1.96
RUN_FIELDS = ("seed", "ending", "ticks", "boss_hp", "damage", "killer")


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which holds for few runs and for rates near 0 and 1."""
    if not runs:
        return 0.0, 1.0
    middle = wins + Z_95 * Z_95 / 2
    half = Z_95 * sqrt(wins * (runs - wins) / runs + Z_95 * Z_95 / 4)
    return max(0.0, (middle - half) / (runs + Z_95 * Z_95)), min(1.0, (middle + half) / (runs + Z_95 * Z_95))


def _quantile(counts: Counter[int], share: float) -> int | None:
    """The least value that this share of those counted do not exceed."""
    left = share * counts.total()
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            return value
    return None


@dataclass
class FightStats:
    skills: dict[str, AttackScore]
    others: dict[str, AttackScore] = field(default_factory=dict)  # Summons, touches and the level.
    moves: dict[str, AttackScore] = field(default_factory=dict)  # The player's.
    endings: Counter[str] = field(default_factory=Counter)
    ticks: int = 0
    unhurt: int = 0  # Wins without a hit taken.
    win_lengths: Counter[int] = field(default_factory=Counter)  # By whole seconds.
    win_hit_counts: Counter[int] = field(default_factory=Counter)  # By the hits that bosses took.
    boss_damage: int = 0
    counter_damage: int = 0  # The part of it that came from counters and weak points.
    deaths: Counter[TileCoord] = field(default_factory=Counter)
    worst: list[FightResult] = field(default_factory=list)

    def add(self, result: FightResult) -> None:
        self.endings[result.ending] += 1
        self.ticks += result.ticks
        self.boss_damage += result.boss_damage.total
        self.counter_damage += result.boss_damage.from_counters
        if result.ending == "win":
            self.win_hit_counts[result.boss_damage.hits] += 1
            self.unhurt += not result.damage
            self.win_lengths[round(result.ticks / TICK_RATE)] += 1
        elif result.ending == "loss":
            self.deaths[result.end_tile] += 1
        for name, score in result.scores.items():
            (self.skills if name in self.skills else self.others).setdefault(name, AttackScore()).add(score)
        for name, score in result.moves.items():
            self.moves.setdefault(name, AttackScore()).add(score)
        self.worst = sorted([*self.worst, result], key=lambda fight: fight.badness, reverse=True)[:WORST_KEPT]

    @property
    def runs(self) -> int:
        return self.endings.total()

    @property
    def wins(self) -> int:
        return self.endings["win"]

    @property
    def win_rate(self) -> float:
        return self.wins / max(1, self.runs)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.runs)

    @property
    def damage(self) -> float:
        """The mean damage that the player took in a fight."""
        return sum(score.damage for score in (self.skills | self.others).values()) / max(1, self.runs)

    @property
    def damage_dealt(self) -> float:
        """The mean damage that foes took in a fight."""
        return sum(score.damage for score in self.moves.values()) / max(1, self.runs)

    @property
    def damage_rate(self) -> float:
        """The damage that foes took in a second."""
        return self.damage_dealt * self.runs * TICK_RATE / max(1, self.ticks)

    def win_seconds(self, share: float = 0.5) -> int | None:
        """The time within which this share of the wins ended."""
        return _quantile(self.win_lengths, share)

    def win_hits(self, share: float = 0.5) -> int | None:
        """The number of hits on bosses within which this share of the wins came."""
        return _quantile(self.win_hit_counts, share)

    @property
    def counter_share(self) -> float:
        """The share of the damage to bosses that came from counters and weak points."""
        return self.counter_damage / max(1, self.boss_damage)

    def to_json(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "wins": self.wins,
            "losses": self.endings["loss"],
            "timeouts": self.endings["timeout"],
            "unhurt_wins": self.unhurt,
            "win_rate": round(self.win_rate, 4),
            "interval": [round(end, 4) for end in self.interval],
            "ticks": self.ticks,
            "win_seconds": {"p10": self.win_seconds(0.1), "median": self.win_seconds(), "p90": self.win_seconds(0.9)},
            "win_hits": {"p10": self.win_hits(0.1), "median": self.win_hits(), "p90": self.win_hits(0.9)},
            "counter_share": round(self.counter_share, 4),
            "mean_damage": round(self.damage, 2),
            "skills": {name: asdict(score) for name, score in self.skills.items()},
            "others": {name: asdict(self.others[name]) for name in sorted(self.others)},
            "moves": {
                name: {"uses": it.uses, "hits": it.hits, "damage": it.damage} for name, it in sorted(self.moves.items())
            },
        }


def run_row(result: FightResult) -> dict[str, Any]:
    return {name: getattr(result, name) for name in RUN_FIELDS}
