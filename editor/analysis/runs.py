"""The runs that a summary's rows link to. Each holds what it takes to open the run on the timeline."""

from dataclasses import dataclass, replace
from pathlib import Path

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fights.fight import FightSetup, run_fight
from game.schema.content import Content
from game.schema.registry import Registry
from game.session.game import Game
from game.session.log import GameLog
from game.session.playback import ScriptPlayback
from game.session.script import parse_script


@dataclass(frozen=True)
class BotRun:
    content: Content
    setup: FightSetup
    caption: str

    def played(self) -> Game:
        return run_fight(self.content, self.setup)[1]

    def log(self, executor: Executor) -> GameLog | None:
        """Plays the fight again, and returns its log. None if the executor is stopped first."""
        logs = executor.map(_log_of_fight, [(PackedContent.for_boss(self.content, self.setup.boss), self.setup)])
        return next((replace(log, content=self.content, caption=self.caption) for log in [*logs]), None)


@dataclass(frozen=True)
class ScriptedRun:
    content: Content
    level: str
    script: str
    caption: str

    def played(self) -> Game:
        game = Game.new(self.content, self.level)
        for intent in ScriptPlayback(parse_script(self.script, self.caption, self.content), game):
            game.step(intent)
        return game

    def log(self) -> GameLog:
        return replace(self.played().log, caption=self.caption)


@dataclass(frozen=True)
class RecordedRun:
    path: Path
    tick: int


OpenableRun = BotRun | ScriptedRun | RecordedRun


def _log_of_fight(job: tuple[PackedContent, FightSetup]) -> GameLog:
    packed, setup = job
    log = run_fight(packed.open(), setup)[1].log
    return replace(log, content=Content({}, {}, {}, Registry(())))  # The caller has the content.
