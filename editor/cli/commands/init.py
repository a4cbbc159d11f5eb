"""`trisoul init`."""

from pathlib import Path

from game.app.command import FINE, Arguments, CliCommand, Parser


def _arguments(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where the project goes")
    parser.add_argument("--starter", action="store_true", help="a small game to begin your own from")


def _run(args: Arguments) -> int:
    from editor.documents.new_project import make_project

    make_project(args.folder, args.starter)
    print(f'Made a project. Open it with: trisoul --project "{args.folder}"')
    return FINE


COMMAND = CliCommand("init", "Make a project: a copy of the bundled game, or a small starter.", _run, _arguments)
