"""`trisoul tune`."""

from dataclasses import replace

from editor.cli.lab import add_lab_arguments, executor_of, number, report_result, with_progress
from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, project_of
from game.app.outputs import check_outputs


def _arguments(parser: Parser) -> None:
    parser.add_argument("boss", metavar="BOSS", help="the boss's id")
    parser.add_argument(
        "--vary", action="append", required=True, metavar="KEY=FROM:TO", help="a number that may change; repeatable"
    )
    parser.add_argument(
        "--goal",
        action="append",
        required=True,
        metavar="[BOT:]NAME=VALUE",
        help="win_rate (met within 0.1), win_seconds (within a tenth) or damage_share.SKILL (within 0.05);"
        " VALUE may be FROM:TO; repeatable",
    )
    parser.add_argument("--bot", default="average", metavar="NAME", help="for goals that name none (default: average)")
    parser.add_argument("--save-preset", metavar="NAME", help="write the answer as a new preset")
    parser.add_argument(
        "--runs", type=number(int, 1, 100_000), metavar="N", help="fights that confirm an answer (default: 40)"
    )
    parser.add_argument("--trials", type=number(int, 1, 300), metavar="N", help="the most tunings tried (default: 30)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="that of the first fight; the rest count up")
    parser.add_argument(
        "--limit", type=number(int, 1, 3600), metavar="SECONDS", help="a longer fight is a time-out (default: 600)"
    )
    add_lab_arguments(parser)


def _run(args: Arguments) -> int:
    from editor.analysis.fights.fight import TIME_LIMIT, FightSetup
    from editor.analysis.summaries.of_tuning import summary_of
    from editor.analysis.tuning.goals import parse_goal
    from editor.analysis.tuning.json_report import to_json
    from editor.analysis.tuning.preset_file import check_preset_name, write_preset
    from editor.analysis.tuning.ranges import parse_vary
    from editor.analysis.tuning.search import RUNS, TRIALS, TuningSearch

    setup = FightSetup(args.boss, args.bot, args.seed, args.limit or TIME_LIMIT)
    ranges, goals = [*map(parse_vary, args.vary)], [*map(parse_goal, args.goal)]
    project = project_of(args)
    search = TuningSearch(project.load(), setup, ranges, goals, args.runs or RUNS, args.trials or TRIALS)
    check_outputs(project, [args.html])
    if args.save_preset is not None:
        check_preset_name(project, args.save_preset)
    with executor_of(args, search.size) as executor:
        for _ in with_progress(search.run(executor), search.size, "Tuning"):
            pass
        summary = summary_of(search)
        preset = None
        try:
            if args.save_preset and (search.best_values or search.is_met):
                wanted = ", ".join(
                    f"{goal.name} from {goal.bounds[0]:g} to {goal.bounds[1]:g}" for goal in search.goals
                )
                comments = [f"A tuning of {args.boss} for {wanted}.", *summary.lines]
                preset = write_preset(project, args.save_preset, search.best_values, comments)
        finally:  # A preset that cannot be written must not lose the answer.
            if args.save_preset:
                saved = f"It is saved. Play it with --preset {preset}." if preset else "No preset was written."
                summary = replace(summary, lines=[*summary.lines, saved])
            report_result(args, summary, to_json(search) | {"preset": preset})
    return FINE if search.is_met else FAILED


COMMAND = CliCommand("tune", "Search for values of some settings that meet goals.", _run, _arguments, json=True)
