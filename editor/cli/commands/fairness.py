"""`trisoul fairness`."""

import re
from pathlib import Path

from editor.cli.lab import add_lab_arguments, executor_of, number, report_result, with_progress
from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, project_of
from game.app.outputs import check_outputs
from game.loading.files import write_atomically

MAX_NAME = 200  # Characters in the name of a witness.


def _arguments(parser: Parser) -> None:
    parser.add_argument("boss", metavar="BOSS", help="the boss's id")
    parser.add_argument(
        "--skill", action="append", default=[], metavar="ID", help="judge only this one, alone; repeatable"
    )
    parser.add_argument(
        "--reaction", type=number(float, 0, 5), metavar="SECONDS", help="the wait before any input (default: 0.25)"
    )
    parser.add_argument("--witnesses", type=Path, metavar="DIR", help="write a script there for each fair skill")
    add_lab_arguments(parser)


def _run(args: Arguments) -> int:
    from editor.analysis.fairness.check import FairnessCheck
    from editor.analysis.fairness.verdicts import REACTION
    from editor.analysis.summaries.of_fairness import summary_of_check

    project = project_of(args)
    content = project.load()
    check_outputs(project, [args.html])
    check = FairnessCheck(content, args.boss, args.skill, REACTION if args.reaction is None else args.reaction)
    if args.witnesses:
        args.witnesses.mkdir(parents=True, exist_ok=True)
    with executor_of(args, check.size) as executor:
        for _ in with_progress(check.run(executor), check.size, "Searching"):
            pass
        folders = {"": check.skills, "sequences": check.sequences, "overlaps": check.overlaps}
        for folder, verdicts in folders.items() if args.witnesses else ():
            for verdict in (verdict for verdict in verdicts if verdict.word == "fair"):
                name = re.sub(r":? [>+]? ?", "+", verdict.skill)[:MAX_NAME] if folder else verdict.skill
                head = (
                    f"# Gets through {verdict.skill} unhurt. Run it with --level {verdict.level} and the same tuning."
                )
                (args.witnesses / folder).mkdir(exist_ok=True)
                write_atomically(args.witnesses / folder / f"{name}.txt", f"{head}\n{verdict.hardest_position.script}")
        report_result(args, summary_of_check(check), check.to_json())
    return FAILED if any(verdict.word == "unfair" for verdict in check.verdicts) else FINE


COMMAND = CliCommand("fairness", "Search for the answers to each of a boss's skills.", _run, _arguments, json=True)
