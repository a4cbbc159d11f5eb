"""A game as a command line asks for it, with the files that it writes as it goes. `play` and `run` share this."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from game.app.command import FAILED, FINE, Arguments, Parser, project_of
from game.loading.project import Project
from game.session import trace
from game.session.game import Game
from game.session.playback import Playback
from game.session.script import read_script
from game.sim.events import Event
from game.sim.intent import Intent


def add_game_arguments(parser: Parser) -> None:
    parser.add_argument("--level", metavar="ID_OR_PATH", help="the level to open (default: gym)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of its random numbers")
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write a line of JSON for each tick")


@dataclass
class Launch:
    project: Project
    game: Game
    playback: Playback | None = None
    trace_file: TextIO | None = None

    def step(self, intent: Intent) -> list[Event]:
        events = self.game.step(intent)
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
def launched(args: Arguments) -> Iterator[Launch]:
    project = project_of(args)
    level = project.shelf.include(args.level or "gym")
    game = Game.new(project.load(), level, args.seed)
    playback = Playback(read_script(args.script, game.content), game) if args.script else None
    with ExitStack() as files:
        trace_file = files.enter_context(args.trace.open("w", encoding="utf-8")) if args.trace else None
        yield Launch(project, game, playback, trace_file)
