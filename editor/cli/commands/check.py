"""`trisoul check`."""

from dataclasses import asdict

from game.app.command import FAILED, FINE, Arguments, CliCommand, print_json, project_of
from game.loading.checks.art import file_problems
from game.loading.problems import Problem, errors_in
from game.loading.project import Project
from game.loading.shown_text import text_problems


def problems_of(project: Project) -> list[Problem]:
    from editor.analysis.plugin_checks import plugin_problems

    project.read()
    project.overrides()  # An unknown preset is a bad argument, and no fault of the content.
    content, problems = project.build()
    if content:
        problems += project.preset_problems(content)
        problems += map(project.locate, file_problems(project.root, content))
        problems += map(project.locate, text_problems(project.root, content))
        problems += plugin_problems(content)
    return problems


def _run(args: Arguments) -> int:
    problems = problems_of(project_of(args))
    errors = len(errors_in(problems))
    if args.json:
        print_json({"problems": [asdict(problem) for problem in problems]})
    else:
        print(*problems, f"Errors: {errors}. Warnings: {len(problems) - errors}.", sep="\n")
    return FAILED if errors else FINE


COMMAND = CliCommand("check", "Validate all content and levels, and try the plug-ins.", _run, json=True)
