"""`trisoul fairness`."""

from pathlib import Path

from editor.cli.lab import add_lab_arguments, executor_of, number, report_result, with_progress
from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, project_of
from game.app.outputs import check_outputs
from game.loading.files import write_atomically


def _arguments(parser: Parser) -> None:
    parser.add_argument("boss", metavar="BOSS", help="the boss's id")
    parser.add_argument("--skill", action="append", default=[], metavar="ID", help="judge only this one; repeatable")
    parser.add_argument(
        "--reaction", type=number(float, 0, 5), metavar="SECONDS", help="the wait before any input (default: 0.25)"
    )
    parser.add_argument("--witnesses", type=Path, metavar="DIR", help="write a script there for each fair skill")
    add_lab_arguments(parser)


def _run(args: Arguments) -> int:
    from editor.analysis.fairness.verdicts import REACTION, judge_all, resolve_skills
    from editor.analysis.summaries.of_fairness import summary_of

    project = project_of(args)
    content = project.load()
    check_outputs(project, [args.html])
    reaction = REACTION if args.reaction is None else args.reaction
    skills = resolve_skills(content, args.boss, args.skill)
    if args.witnesses:
        args.witnesses.mkdir(parents=True, exist_ok=True)
    with executor_of(args, len(skills)) as executor:
        verdicts = list(with_progress(judge_all(content, skills, reaction, executor), len(skills), "Searching"))
        for verdict in verdicts if args.witnesses else ():
            if verdict.word == "fair":
                finding = verdict.hardest_position
                head = f"# Gets through {verdict.skill} unhurt. Run it with --level {args.boss} and the same tuning.\n"
                write_atomically(args.witnesses / f"{verdict.skill}.txt", head + finding.script)
        document = {"version": 1, "boss": args.boss, "reaction": reaction, "complete": len(verdicts) == len(skills)}
        document["skills"] = {verdict.skill: verdict.to_json() for verdict in verdicts}
        report_result(args, summary_of(content, args.boss, verdicts, len(skills), reaction), document)
    return FAILED if any(verdict.word == "unfair" for verdict in verdicts) else FINE


COMMAND = CliCommand("fairness", "Search for the answers to each of a boss's skills.", _run, _arguments, json=True)
