"""The `play` command."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.command import Arguments, Command, Parser
from game.app.launch import add_game_arguments, launched
from game.loading.problems import BadInput

if TYPE_CHECKING:
    from game.app.overlay import Overlay
    from game.app.window import GameWindow


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("ARCADE_HEADLESS"))


def _arguments(parser: Parser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--no-editor", action="store_true", help="the game alone, as a player gets it")
    parser.add_argument("--script", type=Path, metavar="FILE", help="play an input script in real time, and exit")
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save the last frame as a PNG")


def play_command(editor: Callable[["GameWindow"], "Overlay"] | None = None) -> Command:
    """`editor` makes the overlay, in a program that has one."""

    def run(args: Arguments) -> int:
        with launched(args) as launch:
            if not has_display():
                raise BadInput("There is no display. Use `trisoul run`, or set ARCADE_HEADLESS=1 to draw off-screen.")
            from game.app.window import GameWindow

            window = GameWindow(launch)
            if editor and not args.no_editor:
                window.attach(editor(window))
            window.play(args.screenshot)
            return launch.verdict()

    return Command("play", "Open the game in a window.", run, _arguments)
