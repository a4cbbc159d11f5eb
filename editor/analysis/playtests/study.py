"""A folder of recordings, added up."""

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
from game.schema.content import Content
from game.session.recordings import file


class PlaytestStudy:
    """Each recording plays under the content that it holds. `content` gives the maps and the balance notes."""

    def __init__(self, content: Content, folder: Path) -> None:
        self.content, self.folder, self.paths = content, folder, recordings_in(folder)
        self.warnings: list[str] = []
        self.sessions, self.done = group_into_sessions(folder, self.paths, self.warnings), 0
        if not self.sessions:
            raise BadInput("\n".join(self.warnings))
        self.testers: dict[str, None] = {}
        self.rooms: dict[str, Counter[str]] = {}  # Ticks, by level and then by tester.
        self.deaths: list[tuple[str, DeathRecord]] = []
        self.attempts: dict[str, dict[str, list[BossAttempt]]] = {}  # By boss and then by tester, in order.

    def run(self, executor: Executor) -> Iterator[None]:
        """Yields as each sitting is added."""
        parcel = PackedContent.whole(self.content)
        jobs = ((parcel, each, [file.load(span.path) for span in each.spans]) for each in self.sessions)
        for notes in executor.map(replay_session, jobs):
            self.done += 1
            self.warnings += notes.warnings
            self.deaths += [(notes.tester, death) for death in notes.deaths]
            for level, ticks in notes.rooms.items():
                self.testers[notes.tester] = None
                self.rooms.setdefault(level, Counter())[notes.tester] += ticks
            for attempt in notes.attempts:
                self.attempts.setdefault(attempt.boss, {}).setdefault(notes.tester, []).append(attempt)
            yield

    def scores(self, boss: str) -> dict[str, list[AttackScore]]:
        """For each skill that was used: its scores in everybody's first attempt, in their second, and so on."""
        theirs, found = self.attempts[boss].values(), dict[str, list[AttackScore]]()
        for attempts in theirs:
            for index, attempt in enumerate(attempts):
                for skill, score in attempt.card.scores.items():
                    found.setdefault(skill, [AttackScore() for _ in range(max(map(len, theirs)))])[index].add(score)
        return {skill: found[skill] for skill in sorted(found) if any(score.uses for score in found[skill])}

    def balance(self, skill: str) -> dict[str, Any]:
        """Today's notes. A skill may have none, or be gone."""
        table = self.content.tables.get("bosses." + skill.replace(".", ".skills.", 1))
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
                {"tester": tester, "level": it.level, "x": round(it.x, 2), "y": round(it.y, 2), "cause": it.cause}
                | {"file": str(it.when.path), "tick": it.when.tick}
                for tester, it in self.deaths
            ],
            "bosses": {boss: self._plain(boss) for boss in self.attempts},
        }

    def _plain(self, boss: str) -> dict[str, Any]:
        attempts = {
            tester: [{"ending": each.ending, "ticks": each.ticks} for each in theirs]
            for tester, theirs in self.attempts[boss].items()
        }
        skills = {
            skill: {"balance": self.balance(skill), "by_attempt": [asdict(score) for score in scores]}
            for skill, scores in self.scores(boss).items()
        }
        return {"attempts": attempts, "skills": skills}
