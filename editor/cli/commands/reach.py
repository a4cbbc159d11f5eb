"""`trisoul reach`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from editor.cli.lab import add_worker_arguments, executor_of, with_progress
from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, print_json, project_of
from game.loading.problems import BadInput
from game.schema.content import Content
from game.session.saves import SaveSlot, progress_of
from game.session.user_files import user_folder
from game.sim.state.player import Progress

if TYPE_CHECKING:
    from editor.analysis.reach.reachability import Destination, ReachReport
    from editor.analysis.reach.world import WorldReport


def _arguments(parser: Parser) -> None:
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help="an id or a map file (default: all with a door)")
    parser.add_argument("--strict", action="store_true", help="exit with 1 if there is a warning")
    parser.add_argument("--world", action="store_true", help="follow the whole game from its start to its ending")
    parser.add_argument("--save", type=Path, metavar="FILE", help="as --world, but from this saved game")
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


def _world_lines(report: "WorldReport") -> Iterator[str]:
    yield f"The ending, {report.ending}, {'can be reached' if report.reaches_ending else 'was not reached'}."
    yield f"Rooms reached: {', '.join(report.levels)}."
    if report.unreached_levels:
        yield f"Rooms not reached: {', '.join(report.unreached_levels)}."
    for each in report.items:
        yield f"  {each.item}, in {each.place}: {'reached' if each.is_reached else 'not reached'}"
    yield from (f"stranded: {place}" for place in report.stranded)
    yield from (f"warning: {warning}" for warning in report.warnings)
    if report.reaches_ending and not (report.stranded or report.warnings):
        yield "No place was found where the player is stranded."


def _saved_progress(path: Path, content: Content) -> Progress:
    contents = SaveSlot(path.parent, path.name.removesuffix(".json")).read()
    if contents.save is None:
        raise BadInput(contents.warning or f"There is no saved game at {path}.")
    if contents.warning:  # Such as that its backup is used.
        print(contents.warning, file=sys.stderr)
    return progress_of(contents.save, content)[0]


def _run_world(args: Arguments) -> int:
    from editor.analysis.reach.world import WorldSearch

    if args.levels:
        raise BadInput("--world follows every level from the start of the game. Leave out the levels, or --world.")
    content = project_of(args).load()
    search = WorldSearch(content, user_folder() / "cache" / "reach")
    with executor_of(args, len(content.levels)) as executor:
        for name in search.run(executor, args.save and _saved_progress(args.save, content)):
            print(f"Searched {name}.", file=sys.stderr)
    report = search.report()
    print_json(asdict(report)) if args.json else print(*_world_lines(report), sep="\n")
    is_missing_some = report.warnings or report.unreached_levels or not all(each.is_reached for each in report.items)
    return FAILED if report.stranded or not report.reaches_ending or (args.strict and is_missing_some) else FINE


def _run(args: Arguments) -> int:
    from editor.analysis.reach.reachability import check_levels

    if args.world or args.save:
        return _run_world(args)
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
