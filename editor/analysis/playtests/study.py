"""Adds up the statistics of a folder of playtest recordings."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.playtests.difficulties import Difficulties, name_of
from editor.analysis.playtests.play_sessions import group_into_sessions, recordings_in
from editor.analysis.playtests.session_stats import replay_session
from editor.analysis.playtests.totals import PlayTotals
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.rules import DifficultyScalers
from game.session.recordings import file


class PlaytestStudy:
    """The totals of a folder of recordings, for each difficulty and for all of them together.

    Each recording plays under the content that it holds. `content` gives the maps and the balance notes, and
    `difficulties` the names.
    """

    def __init__(self, content: Content, folder: Path, difficulties: Difficulties | None = None) -> None:
        self.content = content
        self.folder = folder
        self.paths = recordings_in(folder)
        self.warnings: list[str] = []
        self.sessions = group_into_sessions(folder, self.paths, self.warnings)
        self.done = 0
        if not self.sessions:
            raise BadInput("\n".join(self.warnings))
        self.total = PlayTotals(content)
        self._difficulties = difficulties or {}
        self._by_scalers: dict[DifficultyScalers, PlayTotals] = {}

    @property
    def by_difficulty(self) -> Mapping[str, PlayTotals]:
        """The totals of each difficulty that was played, by name, the gentlest first."""
        in_order = sorted(self._by_scalers, key=lambda scalers: (scalers.damage, -scalers.telegraph))
        return {name_of(scalers, self._difficulties): self._by_scalers[scalers] for scalers in in_order}

    def run(self, executor: Executor) -> Iterator[None]:
        """Replays the sessions, and yields after each has been added to the totals."""
        packed = PackedContent.whole(self.content)
        jobs = ((packed, session, [file.load(span.path) for span in session.spans]) for session in self.sessions)
        for stats in executor.map(replay_session, jobs):
            self.done += 1
            self.warnings += stats.warnings
            self.total.add(stats)
            for scalers in dict.fromkeys(scalers for scalers, _ in stats.rooms):
                self._by_scalers.setdefault(scalers, PlayTotals(self.content, scalers)).add(stats)
            yield

    def to_json(self) -> dict[str, Any]:
        return {
            "version": 1,
            "complete": self.done == len(self.sessions),
            "recordings": len(self.paths),
            "warnings": self.warnings,
            **self.total.to_json(),
            "difficulties": {name: totals.to_json() for name, totals in self.by_difficulty.items()},
        }
