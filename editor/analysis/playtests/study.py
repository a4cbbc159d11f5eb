"""Adds up the statistics of a folder of playtest recordings."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fights.scores import AttackScore
from editor.analysis.playtests.play_sessions import group_into_sessions, recordings_in
from editor.analysis.playtests.session_stats import BossAttempt, DeathRecord, replay_session
from game.loading.problems import BadInput
from game.schema import content_keys
from game.schema.content import Content
from game.session.recordings import file


class PlaytestStudy:
    """The totals of a folder of recordings.

    Each recording plays under the content that it holds. `content` gives the maps and the balance notes.
    """

    def __init__(self, content: Content, folder: Path) -> None:
        self.content = content
        self.folder = folder
        self.paths = recordings_in(folder)
        self.warnings: list[str] = []
        self.sessions = group_into_sessions(folder, self.paths, self.warnings)
        self.done = 0
        if not self.sessions:
            raise BadInput("\n".join(self.warnings))
        self.testers: dict[str, None] = {}
        self.rooms: dict[str, Counter[str]] = {}  # Ticks, by level and then by tester.
        self.deaths: list[tuple[str, DeathRecord]] = []
        self.attempts: dict[str, dict[str, list[BossAttempt]]] = {}  # By boss and then by tester, in order.

    def run(self, executor: Executor) -> Iterator[None]:
        """Replays the sessions, and yields after each has been added to the totals."""
        packed = PackedContent.whole(self.content)
        jobs = ((packed, session, [file.load(span.path) for span in session.spans]) for session in self.sessions)
        for stats in executor.map(replay_session, jobs):
            self.done += 1
            self.warnings += stats.warnings
            self.deaths += [(stats.tester, death) for death in stats.deaths]
            for level, ticks in stats.rooms.items():
                self.testers[stats.tester] = None
                self.rooms.setdefault(level, Counter())[stats.tester] += ticks
            for attempt in stats.attempts:
                self.attempts.setdefault(attempt.boss, {}).setdefault(stats.tester, []).append(attempt)
            yield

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
            "version": 1,
            "complete": self.done == len(self.sessions),
            "recordings": len(self.paths),
            "testers": list(self.testers),
            "warnings": self.warnings,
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
