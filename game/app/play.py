"""The `play` command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.command import Arguments, CliCommand, Parser
from game.app.display import DEFAULT_SIZE, NO_OPENGL, has_display
from game.app.launch import Launch, add_game_arguments, launched
from game.loading.catalogs import languages_of
from game.loading.problems import BadInput, suggest

if TYPE_CHECKING:
    from game.app.window import GameWindow
    from game.app.window_layers import Overlay

# What the command line said of one project does not hold for the next that the editor opens.
FRESH_START: dict[str, object] = {
    "preset": [],
    "set": [],
    **dict.fromkeys(("level", "script", "trace", "record", "language")),
}


def open_window(launch: Launch, size: tuple[int, int] = DEFAULT_SIZE) -> "GameWindow":
    if not has_display():
        raise BadInput("There is no display. Set ARCADE_HEADLESS=1 to draw off-screen.")
    try:
        import arcade  # noqa: F401
    except ImportError as error:  # It loads the system's OpenGL library.
        raise BadInput(f"{NO_OPENGL} The system said: {error}") from None
    from game.app.window import GameWindow

    return GameWindow(launch, size)


def _arguments(parser: Parser) -> None:
    add_game_arguments(parser)
    parser.add_argument("--no-editor", action="store_true", help="the game alone, from its title, as a player gets it")
    parser.add_argument("--language", metavar="CODE", help="such as en or zh_CN, over the setting")
    parser.add_argument("--script", type=Path, metavar="FILE", help="play an input script in real time, and exit")
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="save the last frame as a PNG")


def play_command(editor: Callable[["GameWindow"], "Overlay"] | None = None) -> CliCommand:
    """`editor` makes the overlay, in a program that has one."""

    def run(args: Arguments) -> int:
        with launched(args, args.screenshot) as launch:
            if args.language and args.language not in (offered := languages_of(launch.project.root)):
                raise BadInput(f"There is no language {args.language!r}. {suggest(args.language, offered)}")
            launch.language = args.language or ""
            window = open_window(launch)
            from game.app.front_end import FrontEnd

            if editor and not args.no_editor:
                window.attach(editor(window))
            front_end = FrontEnd(window)
            if not (window.overlay or args.level or args.script):
                front_end.show_title()
            window.play(args.screenshot)
        if not window.next_project or launch.stop.is_set():
            return launch.verdict()
        project = window.next_project
        return run(
            Arguments(**vars(args) | FRESH_START | {"project": project.root, "no_plugins": not project.loads_plugins})
        )

    return CliCommand("play", "Open the game in a window.", run, _arguments)
