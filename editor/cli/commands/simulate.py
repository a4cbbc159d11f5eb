"""`trisoul simulate`."""

from contextlib import ExitStack
from pathlib import Path

from editor.cli.lab import add_lab_arguments, executor_of, number, report_result, with_progress
from game.app.command import FINE, Arguments, CliCommand, Parser, project_of
from game.app.outputs import check_outputs


def _arguments(parser: Parser) -> None:
    parser.add_argument("boss", metavar="BOSS", help="the boss's id")
    parser.add_argument("--bot", default="average", metavar="NAME", help="a file of content/bots (default: average)")
    parser.add_argument(
        "--runs", type=number(int, 1, 1_000_000), default=50, metavar="N", help="fights for each value (default: 50)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="that of the first fight; the rest count up")
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--compare",
        action="append",
        default=[],
        choices=("forms", "moves", "charms"),
        help="also fight with and without each",
    )
    group.add_argument("--sweep", metavar="KEY=FROM:TO:STEPS", help="fight under evenly spaced values of one key")
    parser.add_argument(
        "--limit", type=number(int, 1, 3600), metavar="SECONDS", help="a longer fight is a time-out (default: 600)"
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each fight")
    parser.add_argument("--worst", type=Path, metavar="DIR", help="keep the worst runs there, as recordings")
    add_lab_arguments(parser)


def _run(args: Arguments) -> int:
    from editor.analysis.fights.comparison import Comparison
    from editor.analysis.fights.csv_writer import FightCsvWriter
    from editor.analysis.fights.fight import TIME_LIMIT, FightSetup
    from editor.analysis.fights.fight_batch import FightBatch, Sweep
    from editor.analysis.summaries.of_comparison import with_comparison
    from editor.analysis.summaries.of_fights import summary_of

    setup = FightSetup(args.boss, args.bot, args.seed, args.limit or TIME_LIMIT)
    sweep = None if args.sweep is None else Sweep.parse(args.sweep)
    project = project_of(args)
    batch = FightBatch(project.load(), setup, args.runs, sweep)
    comparison = Comparison(batch.points[0].content, setup, args.runs, args.compare, batch.total)
    check_outputs(project, [args.csv, args.html])
    if args.worst:
        args.worst.mkdir(parents=True, exist_ok=True)
    with executor_of(args, batch.size + comparison.size) as executor, executor, ExitStack() as files:
        # With a BOM, Excel reads names that are not ASCII.
        file = args.csv and files.enter_context(args.csv.open("w", 1, encoding="utf-8-sig", newline=""))
        csv_writer = FightCsvWriter(file, batch) if file else None
        for point, result in with_progress(batch.run(executor), batch.size, "Fighting"):
            if csv_writer:
                csv_writer.add(point, result)
        done = sum(1 for _ in with_progress(comparison.run(executor), comparison.size, "Comparing"))
        document = batch.to_json()
        if args.compare:
            document |= {
                "comparison": comparison.to_json(),
                "complete": document["complete"] and done == comparison.size,
            }
        report_result(args, with_comparison(summary_of(batch), comparison), document)
        if args.worst:
            batch.save_worst(args.worst)
    return FINE


COMMAND = CliCommand("simulate", "Have a bot fight a boss many times.", _run, _arguments, json=True)
