"""`trisoul fairness`."""

from pathlib import Path

from editor.cli.lab import add_lab_arguments, executor_of, number, tell, with_progress
from game.app.command import FAILED, FINE, INTERRUPTED, Arguments, Command, Parser, project_of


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

    content, reaction = project_of(args).load(), REACTION if args.reaction is None else args.reaction
    skills = resolve_skills(content, args.boss, args.skill)
    if args.witnesses:
        args.witnesses.mkdir(parents=True, exist_ok=True)
    with executor_of(args, len(skills)) as executor:
        verdicts = list(with_progress(judge_all(content, skills, reaction, executor), len(skills), "Searching"))
        for verdict in verdicts if args.witnesses else ():
            if verdict.word == "fair":
                finding = verdict.hardest_position
                head = f"# Gets through {verdict.skill} unhurt. Run it with --level {args.boss} and the same tuning.\n"
                (args.witnesses / f"{verdict.skill}.txt").write_text(head + finding.script, encoding="utf-8")
        document = {"version": 1, "boss": args.boss, "reaction": reaction, "complete": len(verdicts) == len(skills)}
        document["skills"] = {verdict.skill: verdict.to_json() for verdict in verdicts}
        tell(args, summary_of(content, args.boss, verdicts, len(skills), reaction), document)
    if executor.stop.is_set():
        return INTERRUPTED
    return FAILED if any(verdict.word == "unfair" for verdict in verdicts) else FINE


COMMAND = Command("fairness", "Search for the answers to each of a boss's skills.", _run, _arguments, json=True)
