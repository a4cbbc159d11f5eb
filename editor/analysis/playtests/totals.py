"""The totals of many play sessions: time in each room, deaths and attempts at bosses."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from editor.analysis.fights.scores import AttackScore
from editor.analysis.playtests.session_stats import BossAttempt, DeathRecord, SessionStats
from game.schema import content_keys
from game.schema.content import Content
from game.schema.rules import DifficultyScalers


class PlayTotals:
    """Adds up what was played on one difficulty, or with None on any."""

    def __init__(self, content: Content, difficulty: DifficultyScalers | None = None) -> None:
        self.content = content
        self.difficulty = difficulty
        self.testers: dict[str, None] = {}
        self.rooms: dict[str, Counter[str]] = {}  # Ticks, by level and then by tester.
        self.deaths: list[tuple[str, DeathRecord]] = []
        self.attempts: dict[str, dict[str, list[BossAttempt]]] = {}  # By boss and then by tester, in order.

    def add(self, stats: SessionStats) -> None:
        self.deaths += [(stats.tester, death) for death in stats.deaths if self._counts(death.difficulty)]
        for (difficulty, level), ticks in stats.rooms.items():
            if self._counts(difficulty):
                self.testers[stats.tester] = None
                self.rooms.setdefault(level, Counter())[stats.tester] += ticks
        for attempt in stats.attempts:
            if self._counts(attempt.difficulty):
                self.attempts.setdefault(attempt.boss, {}).setdefault(stats.tester, []).append(attempt)

    def _counts(self, difficulty: DifficultyScalers) -> bool:
        return self.difficulty in (None, difficulty)

    def scores(self, boss: str) -> dict[str, list[AttackScore]]:
        """For each skill that was used: its scores in everybody's first attempt, in their second, and so on."""
        by_tester = self.attempts[boss].values()
        most_attempts = max(map(len, by_tester))
        found = dict[str, list[AttackScore]]()
        for attempts in by_tester:
            for index, attempt in enumerate(attempts):
                for skill, score in attempt.scorecard.scores.items():
                    found.setdefault(skill, [AttackScore() for _ in range(most_attempts)])[index].add(score)
        return {skill: found[skill] for skill in sorted(found) if any(score.uses for score in found[skill])}

    def balance(self, skill: str) -> dict[str, Any]:
        """A skill's balance notes in the present content. Empty if the skill has none or no longer exists."""
        table = self.content.tables.get(content_keys.boss_skill(skill))
        return asdict(table.balance) if table and table.balance else {}

    def to_json(self) -> dict[str, Any]:
        return {
            **({"scalers": asdict(self.difficulty)} if self.difficulty else {}),
            "testers": list(self.testers),
            "rooms": {level: dict(ticks) for level, ticks in self.rooms.items()},
            "deaths": [
                {
                    "tester": tester,
                    "level": death.level,
                    "x": round(death.x, 2),
                    "y": round(death.y, 2),
                    "cause": death.cause,
                    "file": str(death.when.path),
                    "tick": death.when.tick,
                }
                for tester, death in self.deaths
            ],
            "bosses": {boss: self._boss_json(boss) for boss in self.attempts},
        }

    def _boss_json(self, boss: str) -> dict[str, Any]:
        attempts = {
            tester: [{"ending": attempt.ending, "ticks": attempt.ticks} for attempt in tester_attempts]
            for tester, tester_attempts in self.attempts[boss].items()
        }
        skills = {
            skill: {"balance": self.balance(skill), "by_attempt": [asdict(score) for score in scores]}
            for skill, scores in self.scores(boss).items()
        }
        return {"attempts": attempts, "skills": skills}
