"""`trisoul new`."""

from pathlib import Path

from editor.documents.new_things import KINDS, NewThing, make_new
from game.app.command import FINE, Arguments, CliCommand, Parser, project_of


def _arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=KINDS)
    add("name", metavar="NAME", help="its id; for a skill, BOSS.NAME")
    add("--from", type=Path, dest="source", metavar="FILE", help="a rig's .aseprite, .json or .png")
    add("--grid", default="", metavar="WIDTHxHEIGHT", help="the size in pixels of each frame of a plain image")
    add("--rig", default="", metavar="NAME", help="a boss's or an enemy's rig (default: it borrows another foe's)")


def _run(args: Arguments) -> int:
    made = make_new(project_of(args), NewThing(args.kind, args.name, args.source, args.grid, args.rig))
    print(*(f"Wrote {file}" for file in made.files), made.advice, sep="\n")
    return FINE


COMMAND = CliCommand(
    "new", "Write the files of a new boss, level, weapon or other thing, ready to play.", _run, _arguments
)
