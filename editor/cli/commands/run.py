"""`trisoul run`."""

from pathlib import Path

from game.app.command import Arguments, CliCommand, Parser
from game.app.launch import add_game_arguments, launched


def _arguments(parser: Parser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="the input script")
    add_game_arguments(parser)


def _run(args: Arguments) -> int:
    with launched(args) as launch:
        for intent in launch.playback or ():
            launch.step(intent)
            if launch.stop.is_set():
                break
        print(f"Ran to tick {launch.game.state.tick}, with hash {launch.game.hash()}.")
        return launch.verdict()


COMMAND = CliCommand("run", "Play an input script with no window, at full speed.", _run, _arguments)
