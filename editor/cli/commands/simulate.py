"""`trisoul simulate`."""

from contextlib import ExitStack
from pathlib import Path

from editor.cli.lab import add_lab_arguments, executor_of, number, tell, with_progress
from game.app.command import FINE, Arguments, Command, Parser, project_of
from game.app.outputs import check_outputs


def _arguments(parser: Parser) -> None:
    parser.add_argument("boss", metavar="BOSS", help="the boss's id")
    parser.add_argument("--bot", default="average", metavar="NAME", help="a file of content/bots (default: average)")
    parser.add_argument(
        "--runs", type=number(int, 1, 1_000_000), default=50, metavar="N", help="fights for each value (default: 50)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="that of the first fight; the rest count up")
    parser.add_argument("--sweep", metavar="KEY=FROM:TO:STEPS", help="fight under evenly spaced values of one key")
    parser.add_argument(
        "--limit", type=number(int, 1, 3600), metavar="SECONDS", help="a longer fight is a time-out (default: 600)"
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each fight")
    parser.add_argument("--worst", type=Path, metavar="DIR", help="keep the worst runs there, as recordings")
    add_lab_arguments(parser)


def _run(args: Arguments) -> int:
    from editor.analysis.fights.csv_writer import FightCsvWriter
    from editor.analysis.fights.fight import TIME_LIMIT, FightSetup
    from editor.analysis.fights.fight_batch import FightBatch, Sweep
    from editor.analysis.summaries.of_fights import summary_of

    match = FightSetup(args.boss, args.bot, args.seed, args.limit or TIME_LIMIT)
    sweep = None if args.sweep is None else Sweep.parse(args.sweep)
    project = project_of(args)
    simulation = FightBatch(project.load(), match, args.runs, sweep)
    check_outputs(project, [args.csv, args.html])
    if args.worst:
        args.worst.mkdir(parents=True, exist_ok=True)
    with executor_of(args, simulation.size) as executor, ExitStack() as files:
        # With a BOM, Excel reads names that are not ASCII.
        file = args.csv and files.enter_context(args.csv.open("w", 1, encoding="utf-8-sig", newline=""))
        sheet = FightCsvWriter(file, simulation) if file else None
        for point, result in with_progress(simulation.run(executor), simulation.size, "Fighting"):
            if sheet:
                sheet.add(point, result)
        tell(args, summary_of(simulation), simulation.to_json())
        if args.worst:
            simulation.save_worst(args.worst)
    return FINE


COMMAND = Command("simulate", "Have a bot fight a boss many times.", _run, _arguments, json=True)
