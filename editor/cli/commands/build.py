"""`trisoul build`."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.cli.commands.check import problems_of
from game.app.command import FAILED, FINE, Arguments, CliCommand, Parser, print_json, project_of
from game.loading.problems import BadInput, errors_in
from game.schema.story import Story


def _arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("--out", type=Path, default=Path("dist"), metavar="DIR", help="where it goes (default: %(default)s)")
    add("--name", help="of the executable and its folder (default: `program` in content/story.toml)")
    add("--with-editor", action="store_true", help="a designer's build, with the editor and editable content")


def _run(args: Arguments) -> int:
    from editor.building.build import build
    from editor.building.config import BuildConfig, BuildError

    if getattr(sys, "frozen", False):
        raise BadInput("A build cannot make another. Run `trisoul build --project DIR` where Trisoul is installed.")
    # A bad name is refused before any work.
    config = BuildConfig("trisoul" if args.name is None else args.name, args.with_editor)
    project = project_of(args)
    report = partial(print, file=sys.stderr)
    problems = problems_of(project)
    for problem in problems:
        report(problem)
    try:
        if errors_in(problems):
            raise BuildError("The project does not pass `trisoul check`.")
        config = replace(config, name=args.name or project.load().one("story", Story).program)
        folder, archive = build(project, config, args.out, report)
    except BuildError as failure:
        report(f"{failure}\nNothing was built, and any earlier build is as it was.")
        return FAILED
    size = sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir())
    program = folder / config.executable
    if args.json:
        print_json({"executable": str(program.resolve()), "archive": str(archive.resolve()), "bytes": size})
    else:
        print(f"Built {program} ({size / 1e6:.0f} MB) and {archive} ({archive.stat().st_size / 1e6:.0f} MB).")
    return FINE


COMMAND = CliCommand("build", "Make a desktop build: a folder and an archive of it.", _run, _arguments, json=True)
