"""`trisoul playtests`."""

from pathlib import Path

from editor.cli.lab import add_lab_arguments, executor_of, report_result, with_progress
from game.app.command import FINE, Arguments, CliCommand, Parser, project_of
from game.app.outputs import check_outputs


def _arguments(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="recordings, in a subfolder for each tester")
    add_lab_arguments(parser)


def _run(args: Arguments) -> int:
    from editor.analysis.playtests.difficulties import difficulties_of
    from editor.analysis.playtests.play_sessions import recordings_in
    from editor.analysis.playtests.study import PlaytestStudy
    from editor.analysis.summaries.of_playtests import summary_of

    project = project_of(args)
    study = PlaytestStudy(project.load(), args.folder, difficulties_of(project.sources))
    check_outputs(project, [args.html], dict.fromkeys(recordings_in(args.folder), "a recording"))
    with executor_of(args, len(study.sessions)) as executor:
        for _ in with_progress(study.run(executor), len(study.sessions), "Replaying"):
            pass
        report_result(args, summary_of(study), study.to_json())
    return FINE


COMMAND = CliCommand("playtests", "Add up a folder of people's recordings.", _run, _arguments, json=True)
