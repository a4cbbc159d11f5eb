"""A game as a command line asks for it, with the files that it writes as it goes. `play` and `run` share this."""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from game.app.command import FAILED, FINE, Arguments, Parser, project_of
from game.app.outputs import check_outputs
from game.app.signals import deferring_interrupts
from game.loading.plugins.errors import PluginError
from game.loading.project import Project
from game.session import trace
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import read_script
from game.sim.events import Event
from game.sim.intent import NO_INPUT, Intent


def add_game_arguments(parser: Parser) -> None:
    parser.add_argument("--level", metavar="ID_OR_PATH", help="the level to open (default: gym, or the story's start)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of its random numbers")
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write a line of JSON for each tick")
    parser.add_argument("--record", type=Path, metavar="FILE", help="save a recording when the game ends")


@dataclass
class Launch:
    project: Project
    game: Game
    playback: ScriptPlayback | None = None
    trace_file: TextIO | None = None
    seed: int = 0
    stop: threading.Event = field(default_factory=threading.Event)  # Set by a signal. The game ends between ticks.
    language: str = ""  # Its code, if the command line has chosen one over the settings.

    def step(self, intent: Intent) -> list[Event]:
        return self._traced(self.game.step(intent))

    def replay_tick(self) -> list[Event]:
        return self._traced(self.game.replay_tick())

    def run_live_tick(self, by_hand: Intent) -> list[Event]:
        """A tick of live play. A game that is behind follows its log, until a button or a command takes over."""
        game = self.game
        return (
            self.replay_tick() if game.is_behind and by_hand == NO_INPUT and not game.commands else self.step(by_hand)
        )

    def _traced(self, events: list[Event]) -> list[Event]:
        if self.trace_file:
            print(json.dumps(trace.row(self.game)), file=self.trace_file, flush=True)
        return events

    def verdict(self) -> int:
        """Reports the script's failed expectations, and gives the exit status."""
        failures = self.playback.failures if self.playback else []
        for failure in failures:
            print(failure, file=sys.stderr)
        return FAILED if failures else FINE


@contextmanager
def launched(args: Arguments, screenshot: Path | None = None) -> Iterator[Launch]:
    """The recording is written when the block ends, however it ends."""
    project = project_of(args)
    level = args.level and project.level_cache.include(args.level)
    game, playback = Game.new(project.load(), level, args.seed), None
    if args.script:
        playback = ScriptPlayback(read_script(args.script, game.content), game)
    check_outputs(project, [args.trace, args.record, screenshot], {args.script: "the script"} if args.script else {})
    with ExitStack() as files:
        trace_file = files.enter_context(args.trace.open("w", encoding="utf-8")) if args.trace else None
        launch = Launch(project, game, playback, trace_file, args.seed)
        files.enter_context(deferring_interrupts(launch.stop))
        if args.record:
            files.push(lambda kind, error, trace: _record(args.record, launch, error))
        yield launch


def _record(path: Path, launch: Launch, error: BaseException | None) -> None:
    from game.session.recordings.writing import write_recording

    write_recording(path, launch.game, crash=str(error) if isinstance(error, PluginError) else "")
