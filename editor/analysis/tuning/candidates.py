"""A tuning that is tried, and what its fights showed."""

from dataclasses import dataclass, field

from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.tuning.goals import Goal
from editor.analysis.tuning.ranges import Values
from game.schema.content import Content

UNMEASURED_MISS = 20.0  # The miss of a goal that the fights say nothing of.


@dataclass(eq=False)
class Candidate:
    values: Values
    content: Content
    seeds: range = range(0)
    stats: dict[str, FightStats] = field(default_factory=dict)  # By bot.

    def stats_of(self, bot: str) -> FightStats:
        return self.stats.get(bot) or FightStats({})

    def value_of(self, goal: Goal) -> float | None:
        return goal.value_in(self.stats_of(goal.bot))

    def meets(self, goals: list[Goal]) -> bool:
        return all(goal.is_met_by(self.value_of(goal)) for goal in goals)

    def misses(self, goals: list[Goal]) -> list[float]:
        return [UNMEASURED_MISS if (value := self.value_of(goal)) is None else goal.miss_of(value) for goal in goals]
