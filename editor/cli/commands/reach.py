"""`trisoul reach`."""

from typing import TYPE_CHECKING, Any

from editor.cli.lab import add_worker_arguments, executor_of, with_progress
from game.app.command import FAILED, FINE, Arguments, Command, Parser, print_json, project_of

if TYPE_CHECKING:
    from editor.analysis.reach.reachability import Destination, ReachReport


def _arguments(parser: Parser) -> None:
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="an id or a map file (default: all with a door)")
    parser.add_argument("--strict", action="store_true", help="exit with 1 if there is a warning")
    add_worker_arguments(parser)


def _plain(target: "Destination") -> dict[str, Any]:
    routes = [{"abilities": sorted(kit), "script": lines} for kit, lines in target.routes.items()]
    return {"kind": target.kind, "name": target.name, "needs": sorted(target.needs or ()), "routes": routes}


def _report(found: list["ReachReport"], as_json: bool) -> None:
    if as_json:
        print_json({s.level: {"targets": [*map(_plain, s.targets)], "warnings": [*s.warnings()]} for s in found})
    else:
        for each in found:
            lines = [f"{target.kind} {target.name}: {target.verdict}" for target in each.targets]
            print(each.level, *lines, *(f"warning: {warning}" for warning in each.warnings()), sep="\n  ")


def _run(args: Arguments) -> int:
    from editor.analysis.reach.reachability import check_levels

    project = project_of(args)
    names = [project.shelf.include(level) for level in args.levels]
    content = project.load()
    names = names or [name for name, level in content.levels.items() if level.all("door")]
    with executor_of(args, len(names)) as executor:
        found = list(with_progress(check_levels(content, names, executor), len(names), "Searching"))
        _report(found, args.json)
    return FAILED if args.strict and any(any(each.warnings()) for each in found) else FINE


COMMAND = Command(
    "reach", "Find what can be reached from a level's spawn, and with which abilities.", _run, _arguments, json=True
)
