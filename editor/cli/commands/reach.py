"""`trisoul reach`."""

from typing import TYPE_CHECKING, Any

from editor.cli.lab import add_worker_arguments, executor_of, with_progress
from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, print_json, project_of

if TYPE_CHECKING:
    from editor.analysis.reach.reachability import Destination, ReachReport


def _arguments(parser: Parser) -> None:
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="an id or a map file (default: all with a door)")
    parser.add_argument("--strict", action="store_true", help="exit with 1 if there is a warning")
    add_worker_arguments(parser)


def _to_json(target: "Destination") -> dict[str, Any]:
    routes = [{"abilities": sorted(abilities), "script": lines} for abilities, lines in target.routes.items()]
    return {"kind": target.kind, "name": target.name, "needs": sorted(target.needs or ()), "routes": routes}


def _report(reports: list["ReachReport"], as_json: bool) -> None:
    if as_json:
        print_json(
            {
                report.level: {"targets": [*map(_to_json, report.targets)], "warnings": [*report.warnings()]}
                for report in reports
            }
        )
    else:
        for each in reports:
            lines = [f"{target.kind} {target.name}: {target.verdict}" for target in each.targets]
            print(each.level, *lines, *(f"warning: {warning}" for warning in each.warnings()), sep="\n  ")


def _run(args: Arguments) -> int:
    from editor.analysis.reach.reachability import check_levels

    project = project_of(args)
    names = [project.level_cache.include(level) for level in args.levels]
    content = project.load()
    names = names or [name for name, level in content.levels.items() if level.all("door")]
    with executor_of(args, len(names)) as executor:
        reports = list(with_progress(check_levels(content, names, executor), len(names), "Searching"))
        _report(reports, args.json)
    return FAILED if args.strict and any(any(each.warnings()) for each in reports) else FINE


COMMAND = CliCommand(
    "reach", "Find what can be reached from a level's spawn, and with which abilities.", _run, _arguments, json=True
)
